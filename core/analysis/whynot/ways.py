"""Every line that would bring something about, with the conditions on the way."""

import re
from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple

from core.analysis.index.answers import answer_to
from core.analysis.index.index import Index
from core.analysis.index.search import Hit, hit_at, name_in
from core.analysis.index.sites import Caller, Mention, Site
from core.analysis.scripts.conditions import condition_of, conjuncts, unless, written
from core.analysis.scripts.namings import Role
from core.analysis.scripts.routines import Branch, Step
from core.analysis.whynot.judging import Judge
from core.debug.values import literal, value_or_none
from core.engine.engine import Engine
from core.engine.script.calls import EVENT_NAMES
from core.engine.script.syntax import Node, Use
from core.formats.errors import LimitError

_QUESTION = re.compile(r'\s*(?:(\w+)\s*\(\s*"([^"]*)"\s*\)|([^=()]+?))\s*(?:=\s*(.+?)\s*)?')
_CALLER_LEVELS, _MOST_CALLERS = 3, 6


class Condition(NamedTuple):
    """`holds` is None if that cannot be told. `facts` are the values that it rests on, by expression."""

    hit: Hit
    holds: bool | None
    facts: dict[str, str]


class Way(NamedTuple):
    """`callers` are the lines that start this line's handler, unless the engine or the player does."""

    hit: Hit
    conditions: list[Condition]
    callers: list["Way"]

    @property
    def is_open(self) -> bool | None:
        verdicts = {each.holds for each in self.conditions}
        if started := {each.is_open for each in self.callers}:
            verdicts.add(True if True in started else None if None in started else False)
        return False if False in verdicts else None if None in verdicts else True


def ways_to(index: Index, engine: Engine, question: str) -> Iterator[Way | None]:
    """For a global, a property such as `propowner ("key")`, a prop, an actor or a room; `= value` may follow.

    Each is judged when it is taken, and a None between them is a chance to pause.
    A `LimitError` says that the question names nothing.
    """
    asked = _QUESTION.fullmatch(question)
    if asked is None:
        raise LimitError('ask for a name, or for something like propowner ("key") = "player"')
    command, name = (asked[1] or "").lower(), name_in(index, asked[2] or asked[3] or "")
    if asked[4] and value_or_none(engine, asked[4]) is None:
        raise LimitError(f"{asked[4]} is not a value; text goes between double quotes")
    wanted = literal(value_or_none(engine, asked[4]), index.game.code_page).lower() if asked[4] else None
    return _ways(index, engine, _setters(index, command, name), wanted)


def open_first(ways: Iterable[Way | None]) -> list[Way]:
    return sorted(filter(None, ways), key=lambda way: (True, None, False).index(way.is_open))


def _ways(index: Index, engine: Engine, setters: list[Mention], wanted: str | None) -> Iterator[Way | None]:
    seen: set[tuple[Site, int]] = set()
    for mention in setters:
        yield None
        judges = _judges(index, engine, mention)
        fresh = (mention.site, mention.line) not in seen and mention.naming.spot.is_reachable
        if fresh and (not wanted or _given(judges[-1]) in (None, wanted)):
            conditions = [condition for judge in judges for condition in _conditions(judge)]
            seen.add((mention.site, mention.line))
            callers = yield from _callers(judges[0], (mention.site,))
            yield Way(hit_at(index, mention.site, mention.line), conditions, callers)


def _setters(index: Index, command: str, name: bytes) -> list[Mention]:
    kinds = [kind for kind in ("global", "prop", "actor") if index.defines(kind, name)]
    room = name.removesuffix(b".set") + b".set"
    if kinds and not command and kinds[0] == "global":
        return index.mentions_of("global", name, Role.SET)
    if kinds:
        commands = (command,) if command else ("propowner", "actorowner")
        found = [each for kind in kinds for each in index.mentions_of(kind, name, Role.SET)]
        return [each for each in found if each.naming.command in commands]
    for file in (room, name):
        if index.defines("file", file) and not command:
            return index.mentions_of("file", file, Role.USED)
    raise LimitError(
        f"the game has no global, prop, actor or room called {index.game.code_page.decode(name)!r}"
    )


def _judges(index: Index, engine: Engine, mention: Mention) -> list[Judge]:
    """One for the line itself, then one for each handler that the name is handed through."""
    judges = [Judge(index, engine, mention.site, mention.site.step(mention.naming.spot))]
    while mention.through and mention.caller:
        call, mention = mention.site.call(mention.caller.sending), mention.through
        judges.append(judges[-1].entering(mention.site, mention.site.step(mention.naming.spot), call))
    return judges


def _given(judge: Judge) -> str | None:
    node, judge.line = judge.step.statement.values[0], judge.step.statement.line
    if not judge.step.statement.word:
        if not isinstance(node, Use) or len(node.arguments) != 2:
            return None
        node = node.arguments[1]
    value = judge.value(node)
    return None if value is None else literal(value, judge.index.game.code_page).lower()


def _callers(judge: Judge, below: tuple[Site, ...]) -> Generator[None, None, list[Way]]:
    if judge.site.name.lower() in EVENT_NAMES or len(below) > _CALLER_LEVELS:
        return []
    callers = []
    for caller in judge.index.calls.callers(judge.site):
        yield None
        if caller.site not in below and _fits(caller, judge, below[0]):
            callers.append(caller)
        # A part of them could all be shut while one left out is open.
        if len(callers) > _MOST_CALLERS:
            return []
    ways = []
    for site, sending in callers:
        outer = Judge(judge.index, judge.engine, site, site.step(sending.spot))
        hit = hit_at(judge.index, site, sending.spot.line)
        above = yield from _callers(outer, (*below, site))
        ways.append(Way(hit, list(_conditions(outer)), above))
    return sorted(ways, key=lambda way: sum(each.holds is None for each in way.conditions))


def _fits(caller: Caller, judge: Judge, goal: Site) -> bool:
    """Not if its arguments lead elsewhere, or open another puppet than the goal's."""
    call, step = caller.site.call(caller.sending), caller.site.step(caller.sending.spot)
    inner = Judge(judge.index, judge.engine, caller.site, step).entering(judge.site, judge.step, call)
    puppets = {
        each.lower() for each in inner.arguments if isinstance(each, bytes) and each.lower().endswith(b".pup")
    }
    if goal.file.endswith(".pup") and puppets and judge.index.files[goal.file].name not in puppets:
        return False
    pairs = zip(_conditions(judge), _conditions(inner), strict=True)
    return step.reachable and not any(a.holds is None and b.holds is False and not b.facts for a, b in pairs)


def _conditions(judge: Judge) -> Iterator[Condition]:
    for escape in judge.site.routine.escapes(judge.step):
        if not any(answer_to(judge.index, judge.site, branch) for branch in escape):
            yield from _judged(judge, unless(escape), escape[0].line)
    yield from _taken(judge, judge.step.path)


def _taken(judge: Judge, branches: tuple[Branch, ...]) -> Iterator[Condition]:
    for branch in branches:
        if offer := answer_to(judge.index, judge.site, branch):
            yield from _taken(judge, _beyond(offer.step, judge.step))
            text = f"the answer “{judge.index.game.code_page.decode(offer.text)}” is chosen"
            hit = hit_at(judge.index, judge.site, offer.step.statement.line)
            yield Condition(hit._replace(text=text), None, {})
        else:
            yield from _judged(judge, condition_of(branch), branch.line)


def _beyond(offer: Step, step: Step) -> tuple[Branch, ...]:
    """What the offer of an answer needs, besides what the step does."""
    return tuple(branch for branch in offer.path if branch not in step.path)


def _judged(judge: Judge, test: Node, line: int) -> Iterator[Condition]:
    page = judge.index.game.code_page
    for part in conjuncts(test):
        judge.seen.clear()
        judge.line = line
        value = judge.value(part)
        facts = {text: literal(seen, page) for text, seen in judge.seen.items()}
        hit = hit_at(judge.index, judge.site, line)._replace(text=written(part, page))
        yield Condition(hit, value if isinstance(value, bool) else None, facts)
