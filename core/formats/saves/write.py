"""Writing a saved game from nothing, so that the original can load it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from core.formats.container import SAVE_TAGS, StoreHeader, write_containers
from core.formats.errors import LimitError
from core.formats.layout import Record, joined
from core.formats.saves import layout, model
from core.formats.saves.faults import fatal_faults, quoted
from core.formats.saves.layout import SoundState, VariableType

R = TypeVar("R", bound=Record)

VARIABLES_STEP = 20
HEAP_STEP = 2048
_LONGEST_TEXT = 255


def write_save(saved: model.SavedGame) -> bytes:
    """A `LimitError` names the first value that the format cannot hold or the original would not load."""
    if fault := next(fatal_faults(saved), None) or next(_unwritable(saved), None):
        raise LimitError(fault)
    return write_containers(list(_Writer(saved).containers()), header=StoreHeader.new(tags=SAVE_TAGS))


def _unwritable(saved: model.SavedGame) -> Iterator[str]:
    if not saved.paths or not saved.paths[0].endswith(b":"):
        yield "path 0 must end in a colon"
    files = [saved.key_of(file) for file in saved.open_files()]
    for file in saved.open_files():
        if files.count(saved.key_of(file)) > 1:
            yield f"the file {quoted(file.file)} is open twice"
    for each in (*saved.actors, *saved.props):
        if each.step >= max(1, each.step_count):
            yield f"{quoted(each.name)} is at step {each.step} of an animation of {each.step_count}"
    for track in saved.tracks:
        if saved.theme and saved.key_of(track) == saved.theme.lower() and not track.order_length:
            yield f"the playing theme is that of {quoted(track.file)}, which has none"
    if saved.sound and not any(_is_playing(saved, t, sound) for t in saved.tracks for sound in t.sounds):
        yield f"the playing sound is not one of the sounds of {quoted(saved.sound.file)}"
    if len({name.lower() for name in saved.globals}) < len(saved.globals):
        yield "two globals have names that differ only in letter case"


def _is_playing(saved: model.SavedGame, track: model.SavedTrack, sound: model.SavedSound) -> bool:
    playing = saved.sound
    if playing is None or playing.container != sound.container:
        return False
    return playing.file.lower() == saved.key_of(track)


def _copied(row: type[R], source: object, **values: object) -> R:
    """A new record whose other fields are the source's attributes of the same names."""
    shared = {f.name: getattr(source, f.name) for f in row.fields() if hasattr(source, f.name)}
    try:
        return row.new(**(shared | values))
    except LimitError as error:
        name = getattr(source, "name", None)
        raise LimitError(f"{quoted(name)}: {error}" if name else str(error)) from None


def _table(row: type[Record], slots: int, records: Mapping[int, Record], what: str) -> bytes:
    for slot in records:
        if not 0 <= slot < slots:
            raise LimitError(f"{what} go in slots 0 to {slots - 1}, not {slot}")
    return joined(records.get(slot) or row(b"") for slot in range(slots))


class _Writer:
    def __init__(self, saved: model.SavedGame) -> None:
        self.saved = saved
        self.keys = {saved.key_of(file): key for key, file in enumerate(saved.open_files(), 1)}

    def key(self, file: model.OpenFile | bytes | None) -> int:
        if isinstance(file, model.OpenFile):
            return self.keys[self.saved.key_of(file)]
        return 0 if file is None else self.keys[file.lower()]

    def containers(self) -> Iterator[bytes]:
        saved = self.saved
        yield bytes(self.directory().data)
        yield bytes(self.state().data)
        yield self.objects(layout.ActorRecord, saved.actors)
        yield self.groups(saved.casts)
        yield self.objects(layout.PropRecord, saved.props)
        yield self.groups(saved.shops)
        yield joined(map(self.track, saved.tracks))
        for index, track in enumerate(saved.tracks):
            yield from self.track_contents(index, track)
        yield from _globals(saved.globals)
        loops = {slot: _copied(layout.LoopRecord, loop) for slot, loop in saved.loops.items()}
        yield _table(layout.LoopRecord, layout.LOOP_SLOTS, loops, "loops")
        crickets = {slot: _copied(layout.CricketRecord, each) for slot, each in saved.crickets.items()}
        yield _table(layout.CricketRecord, layout.CRICKET_SLOTS, crickets, "crickets")
        walks = {slot: self.walk(walk) for slot, walk in saved.walks.items()}
        yield _table(layout.WalkRecord, layout.WALK_SLOTS, walks, "walks")
        for slot in sorted(saved.walks):
            if path := saved.walks[slot].path:
                points = [_copied(layout.PathPointRecord, point) for point in path.points]
                yield bytes(layout.PathRecord.new(length=path.length, points=points).data)

    def objects(self, row: type[Record], items: Sequence[model.SavedObject]) -> bytes:
        return joined(_copied(row, item, key=self.key(item.file)) for item in items)

    def groups(self, items: Sequence[model.SavedGroup]) -> bytes:
        return joined(_copied(layout.GroupRecord, item, key=self.key(item)) for item in items)

    def directory(self) -> layout.Directory:
        saved = self.saved
        return layout.Directory.new(
            title=saved.title,
            disc=saved.disc,
            paths=[layout.PathSlot.new(path=path) for path in saved.paths],
            theme_key=self.key(saved.theme),
            sound_key=self.key(saved.sound.file if saved.sound else None),
            sound_container=saved.sound.container if saved.sound else 0,
            palette=[layout.Colour.new(number=number, rgb=rgb) for number, rgb in enumerate(saved.palette)],
            files=[
                layout.FileEntry.new(key=self.key(file), path=file.folder + file.file)
                for file in saved.open_files()
            ],
        )

    def state(self) -> layout.State:
        saved = self.saved
        state = _copied(
            layout.State,
            saved,
            actor_count=len(saved.actors),
            cast_count=len(saved.casts),
            prop_count=len(saved.props),
            shop_count=len(saved.shops),
            track_count=len(saved.tracks),
        )
        if stage := saved.stage:
            state.stage_open, state.stage_key, state.stage_name = 1, self.key(stage), stage.name
            state.stage_visible, state.stage_params = stage.visible, stage.params
            state.stage_script, state.flat = stage.script, stage.flat
        if room := saved.set:
            state.set_open, state.set_key, state.set_name = 1, self.key(room), room.name
            state.set_visible, state.set_params, state.set_script = room.visible, room.params, room.script
            for field in layout.State.fields():
                if hasattr(room, field.name):
                    setattr(state, field.name, getattr(room, field.name))
        return state

    def sound_state(self, track: model.SavedTrack, sound: model.SavedSound) -> SoundState:
        if not sound.on_demand:
            return SoundState.RESIDENT
        return SoundState.LOADED_ON_DEMAND if _is_playing(self.saved, track, sound) else SoundState.NOT_LOADED

    def track(self, track: model.SavedTrack) -> layout.TrackRecord:
        states = [self.sound_state(track, sound) for sound in track.sounds]
        return _copied(
            layout.TrackRecord,
            track,
            key=self.key(track),
            sound_count=len(track.sounds),
            chunk_count=len(track.chunks),
            loaded_on_demand=states.count(SoundState.LOADED_ON_DEMAND),
        )

    def track_contents(self, index: int, track: model.SavedTrack) -> Iterator[bytes]:
        yield joined(
            _copied(layout.SoundRecord, sound, number=at, track=index, state=self.sound_state(track, sound))
            for at, sound in enumerate(track.sounds, 1)
        )
        yield joined(
            _copied(layout.SoundRecord, each, number=each.container & 0xFFFF) for each in track.chunks
        )
        yield bytes(layout.SoundRecord.SIZE * track.order_length)

    def walk(self, walk: model.SavedWalk) -> layout.WalkRecord:
        names = [actor.name.lower() for actor in self.saved.actors]
        first, second, *_ = *walk.arguments, b"", b""
        return _copied(
            layout.WalkRecord,
            walk,
            has_path=walk.path is not None,
            actor_hint=names.index(walk.actor.lower()) if walk.actor.lower() in names else 0,
            first_argument=first,
            second_argument=second,
        )


def _globals(values: Mapping[bytes, int | bytes | bool]) -> Iterator[bytes]:
    heap = bytearray()
    entries = []
    for name, value in values.items():
        kind = VariableType.LOGIC if isinstance(value, bool) else VariableType.NUMBER
        try:
            if isinstance(value, bytes):
                if len(value) > _LONGEST_TEXT:
                    raise LimitError(f"its text is {len(value)} bytes long; the limit is {_LONGEST_TEXT}")
                entries.append(layout.Variable.new(type=VariableType.TEXT, value=len(heap), name=name))
                heap += bytes([len(value)]) + value
            else:
                entries.append(layout.Variable.new(type=kind, value=value, name=name))
        except LimitError as error:
            raise LimitError(f"the global {quoted(name)}: {error}") from None
    table = layout.Variables.new(
        capacity=(len(entries) // VARIABLES_STEP + 1) * VARIABLES_STEP,
        used_bytes=len(heap),
        heap_size=(len(heap) // HEAP_STEP + 1) * HEAP_STEP,
        entries=entries,
    )
    # The original writes into both without checking their real length.
    yield bytes(table.data).ljust(table.SIZE + layout.Variable.SIZE * table.capacity, b"\0")
    yield bytes(heap).ljust(table.heap_size, b"\0")
