"""Writing an edited save over the one it came from, so that what was not edited keeps its bytes."""

import contextlib
from collections.abc import Iterator, Mapping

from core.formats.container import ContainerFile, write_containers
from core.formats.errors import FileError
from core.formats.saves import layout
from core.formats.saves.layout import VariableType
from core.formats.saves.model import SavedGame
from core.formats.saves.read import read_save
from core.formats.saves.write import HEAP_STEP, VARIABLES_STEP, write_save
from core.formats.source import MemorySource

_Values = Mapping[bytes, int | bytes | bool]


def save_file(data: bytes, name: str = "the saved game") -> ContainerFile:
    return ContainerFile(MemorySource(name, data))


def patched_save(original: bytes, edited: SavedGame) -> bytes:
    """Where the edit changes what is open, the save is written afresh. Raises `LimitError`."""
    file = save_file(original)
    before, fresh = read_save(file), write_save(edited)
    # The bytes in which two fresh writings differ are the edit, and lie at the same places in the original.
    old, new = save_file(write_save(before)), save_file(fresh)
    if len(before.tracks) != len(edited.tracks):
        return fresh
    table = layout.FIRST_TRACK + layout.CONTAINERS_PER_TRACK * len(before.tracks)
    first_path = table + layout.FIRST_PATH
    changes = _patched_globals(file, table, before.globals, edited.globals)
    for number in set(range(first_path)) - changes.keys():
        changes[number] = _carried_over(file.read(number), old.read(number), new.read(number))
    for offset, size, slots in _new_slots(before, edited):
        records, written = bytearray(changes[table + offset]), new.read(table + offset)
        for place in (slice(slot * size, (slot + 1) * size) for slot in slots):
            records[place] = written[place]
        changes[table + offset] = bytes(records)
    # A path's container is known by its place among the walks that have one.
    stored = {slot: number for number, slot in enumerate(_slots_with_paths(before), first_path)}
    for number, slot in enumerate(_slots_with_paths(edited), first_path):
        was, path = stored.get(slot), new.read(number)
        changes[number] = path if was is None else _carried_over(file.read(was), old.read(was), path)
    if old.count == new.count:
        patched = file.overwritten(changes)
    else:
        patched = write_containers([changes[number] for number in range(new.count)], header=file.header)
    with contextlib.suppress(FileError):
        if write_save(read_save(save_file(patched))) == fresh:
            return patched
    return fresh


def _new_slots(before: SavedGame, edited: SavedGame) -> Iterator[tuple[int, int, set[int]]]:
    """By table and size of record. A slot keeps what it last held, which must not show in a new entry."""
    yield layout.LOOPS, layout.LoopRecord.SIZE, edited.loops.keys() - before.loops.keys()
    yield layout.CRICKETS, layout.CricketRecord.SIZE, edited.crickets.keys() - before.crickets.keys()
    # The fields that a kind of walk does not use hold junk too.
    was, now = ({(slot, w.kind, w.deferred) for slot, w in each.walks.items()} for each in (before, edited))
    yield layout.WALKS, layout.WalkRecord.SIZE, {slot for slot, _, _ in now - was}


def _slots_with_paths(saved: SavedGame) -> list[int]:
    return sorted(slot for slot, walk in saved.walks.items() if walk.path)


def _carried_over(stored: bytes, old: bytes, new: bytes) -> bytes:
    if len(old) != len(new) or len(stored) < len(old):
        return stored if old == new else new
    return bytes(a if b == c else c for a, b, c in zip(stored, old, new, strict=False)) + stored[len(old) :]


def _patched_globals(file: ContainerFile, number: int, old: _Values, new: _Values) -> dict[int, bytes]:
    """As the original does it: a new text goes at the end of the heap, and the old one counts as dead."""
    table, heap = file.record(layout.Variables, number).editable(), bytearray(file.read(number + 1))
    stored = {entry.name: entry.own_bytes() for entry in table.entries}

    def kept(name: bytes) -> bool:
        return name in old and name in new and (type(old[name]), old[name]) == (type(new[name]), new[name])

    table.dead_bytes += sum(
        len(text) + 1 for name, text in old.items() if isinstance(text, bytes) and not kept(name)
    )
    table.count = len(new)
    while table.capacity < len(new):
        table.capacity += VARIABLES_STEP
    data = bytearray(table.data).ljust(table.SIZE + layout.Variable.SIZE * table.capacity, b"\0")
    table = layout.Variables(data)
    for index, (name, value) in enumerate(new.items()):
        entry = layout.Variable(bytearray(stored[name])) if name in stored else layout.Variable.new(name=name)
        if kept(name):
            pass
        elif isinstance(value, bytes):
            entry.type, entry.value = VariableType.TEXT, table.used_bytes
            table.used_bytes += len(value) + 1
            if table.used_bytes >= table.heap_size:
                table.heap_size = table.used_bytes + HEAP_STEP
            heap = heap.ljust(table.heap_size, b"\0")
            heap[entry.value : table.used_bytes] = bytes([len(value)]) + value
        else:
            entry.type = VariableType.LOGIC if isinstance(value, bool) else VariableType.NUMBER
            entry.value = value
        start = table.SIZE + index * entry.SIZE
        data[start : start + entry.SIZE] = entry.data
    return {number: bytes(data), number + 1: bytes(heap)}
