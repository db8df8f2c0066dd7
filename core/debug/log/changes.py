"""Finds what has changed in the state since it last looked."""

from itertools import compress
from operator import attrgetter, is_not

from core.debug.values import same
from core.engine.script.values import Value
from core.engine.state.figures import Figure
from core.engine.state.session import State

Difference = tuple[bytes, object, object]
"""What changed, from what, to what. None is a thing that does not exist."""

_FIELDS = "visibility pose set star screen_x screen_y position degree scale value owner".split()
_read_fields = attrgetter(*_FIELDS)
_PLACES = (b"set", b"scene", b"view", b"stage", b"flat number", b"puppet")


class Changes:
    def __init__(self, state: State) -> None:
        self._names: list[bytes] = list(state.globals.values)
        self._values: list[Value] = list(state.globals.values.values())
        self._figures: list[Figure] = []
        self._fields: list[tuple[object, ...]] = []
        self._place = _place(state)

    def of_globals(self, state: State) -> list[Difference]:
        table, known = state.globals.values, self._values
        names, values = list(table), list(table.values())
        self._values = values
        if names == self._names:
            # By identity, since 0 equals false.
            touched = compress(range(len(names)), map(is_not, known, values))
            return [(names[n], known[n], values[n]) for n in touched if not same(known[n], values[n])]
        old, self._names = dict(zip(self._names, known, strict=True)), names
        pairs = ((name, old.get(name), table.get(name)) for name in old | table)
        return [each for each in pairs if not same(each[1], each[2])]

    def of_world(self, state: State) -> list[Difference]:
        """The place, and the fields of the props and actors that were there both times."""
        figures = state.props.figures + state.actors.figures
        fields, place = list(map(_read_fields, figures)), _place(state)
        found: list[Difference] = []
        if place != self._place:
            found += [each for each in zip(_PLACES, self._place, place, strict=True) if each[1] != each[2]]
        if fields != self._fields:
            known = dict(zip(self._figures, self._fields, strict=True))
            for figure, now in zip(figures, fields, strict=True):
                if (before := known.get(figure, now)) != now:
                    subject = b"%s %s: " % (figure.sort.figure.encode(), figure.name)
                    triples = zip(_FIELDS, before, now, strict=True)
                    found += [(subject + name.encode(), old, new) for name, old, new in triples if old != new]
        self._figures, self._fields, self._place = figures, fields, place
        return found


def _place(state: State) -> tuple[object, ...]:
    room, stage, puppet = state.set, state.stage, state.puppet
    return (
        *((room.file.key, room.scene, room.view) if room else (None, None, None)),
        *((stage.file.key, stage.flat + 1) if stage else (None, None)),
        puppet and puppet.file.key,
    )
