"""unpacked.toml: builds the file again, changing only what was edited."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.authoring.sources.lock import Numbers
from core.authoring.sources.problems import suggestion
from core.authoring.sources.unit import Unit
from core.authoring.unpacking import assets
from core.authoring.unpacking.chains import repair_chains
from core.authoring.unpacking.copies import align_copies
from core.authoring.unpacking.naming import depth_name, palette_name, values_in
from core.authoring.unpacking.original import Original, read_original
from core.authoring.unpacking.patching import Patcher
from core.authoring.unpacking.values import is_shown
from core.formats.codecs.depth import encode_depth
from core.formats.codecs.frame import depth_layer, encode_frame
from core.formats.codecs.palette import decode_palette
from core.formats.codecs.sound import decode_sound
from core.formats.codecs.sprite import Sprite, encode_sprite
from core.formats.container import ContainerList
from core.formats.contents import Contents, list_contents
from core.formats.errors import FileError, LimitError
from core.formats.layout import Field, Record
from core.formats.movies.layout import FrameLogic
from core.formats.pictures import PictureDecoder
from core.formats.scripts.text import script_text
from core.formats.sets.layout import PaintingTable, ShotList, StarPath, ViewTable
from core.formats.stages.layout import ButtonTable
from core.formats.survey import Content, Role
from core.formats.troupes.layout import MemberRecord, PoseRecord
from core.game.references import records_of

# What a field refers to, by its name.
_ROLES = {
    "script": Role.SCRIPT,
    "picture": Role.FRAME,
    **dict.fromkeys(("sound", "voice"), Role.SOUND),
    **dict.fromkeys(("sprite", "band", "slots"), Role.SPRITE),
}
_LAYOUTS: dict[str, type[Record]] = {
    "painting_table": PaintingTable,
    "view_table": ViewTable,
    "path": StarPath,
    "button_table": ButtonTable,
    "member": MemberRecord,
    "pose": PoseRecord,
    "logic": FrameLogic,
    **dict.fromkeys(("right_ring", "left_ring", "road"), ShotList),
}


def read_unpacked(unit: Unit, locked: Numbers) -> tuple[bytes, Numbers]:
    """The file, and the numbers given to the containers that were added to it."""
    original = read_original(unit.document, unit.file)
    if not original.names:
        return original.data, {}
    rebuilder = _Rebuilder(unit, original, locked)
    return rebuilder.build(), rebuilder.added


class _Rebuilder:
    def __init__(self, unit: Unit, original: Original, locked: Numbers) -> None:
        self.added = {name: number for name, number in locked.items() if number >= original.file.count}
        self._unit = unit
        self._original = original
        self._parts = {n: part for n, part in original.contents.by_number.items() if n in original.names}
        self._by_name = {original.names[number].lower(): part for number, part in self._parts.items()}
        self._decoder = PictureDecoder(original.file)
        self._changes: dict[int, bytes] = {}
        self._drawn: dict[int, NDArray[np.uint8]] = {}

    def build(self) -> bytes:
        original = self._original
        for number, part in self._parts.items():
            name = original.names[number]
            if is_shown(part) and self._unit.top.has(name):
                self._read_table(part, name, original.bases[number])
            elif part.layout is None and "/" in name:
                self._read_asset(part, name)
            if part.role is Role.HEADER:
                self._read_palette(part)
        if self._unit.failed or all(self._stored(n) == data for n, data in self._changes.items()):
            self._check(original.contents)
            return original.data
        count = max(original.file.count, max(self._changes) + 1)
        items = [self._changes[n] if n in self._changes else self._stored(n) for n in range(count)]
        align_copies(original, items)
        self._check(list_contents(ContainerList(original.name, items), original.code_page))
        if not self._unit.failed:
            repair_chains(original, items, self._drawn)
        return original.file.rewritten(dict(enumerate(items)))

    def _check(self, contents: Contents) -> None:
        original, document = self._original, self._unit.document
        known = {str(fault) for fault in original.contents.faults}
        for fault in contents.faults:
            if str(fault) not in known:
                document.top.problem(f"as edited, the file is not whole: {fault.cause}")
        for name in {original.names.get(use.number, "") for use in contents.uses}:
            if name in original.digests and not self._find(name):
                document.note(document.path.parent / name, 0, "this file is missing, and is still in use")

    def _stored(self, number: int) -> bytes | None:
        return self._original.file.read(number) if self._original.file.has(number) else None

    def _read_table(self, part: Content, name: str, base: int) -> None:
        table, stored = self._unit.top.table(name), self._stored(part.number)
        patcher = Patcher(
            values_in(self._original, base), self._unit.manifest.code_page, partial(self._resolve, base)
        )
        if part.layout is None:
            return
        with table.part():
            data = part.layout.new().data if stored is None else bytearray(stored)
            records = records_of(part, data)
            if part.rows is None:
                patcher.patch(records[0], table)
            elif table.has("rows"):
                rows = b"".join(
                    row.own_bytes() for row in patcher.patched_rows(part.layout, records, table.rows("rows"))
                )
                data = data if rows == b"".join(row.own_bytes() for row in records) else rows
            self._changes[part.number] = bytes(data)

    def _resolve(self, base: int, field: Field[Any], name: str) -> int:
        role, layout = _ROLES.get(field.name), _LAYOUTS.get(field.name)
        part = self._by_name.get(name.lower()) or self._add(base, name, role, layout)
        if (
            (role and part.role is not role)
            or (not role and part.layout is None)
            or layout not in (None, part.layout)
        ):
            raise LimitError(f"{name!r} is not the kind of thing that {field.name!r} names")
        return part.number - base

    def _add(self, base: int, name: str, role: Role | None, layout: type[Record] | None) -> Content:
        if not (self._find(name) if role else layout and self._unit.top.has(name)):
            raise LimitError(
                f"there is no {'file' if role else 'table'} {name!r}{suggestion(name, self._by_name)}"
            )
        number = self.added.setdefault(
            name.lower(), max([self._original.file.count - 1, *self.added.values()]) + 1
        )
        alike = (
            each for n, each in self._parts.items() if each.role is role and self._original.bases[n] == base
        )
        canvas = next((each.canvas for each in alike), None)
        part = self._by_name[name.lower()] = Content(number, role or Role.TABLE, name, layout, canvas=canvas)
        if role:
            self._read_asset(part, name)
        else:
            self._read_table(part, name, base)
        return part

    def _find(self, name: str) -> Path | None:
        document = self._unit.document
        return next(iter(document.folder.find(document.path.parent, name)), None)

    def _edited(self, name: str) -> Path | None:
        """The file, unless it is as it was unpacked."""
        path, digest = self._find(name), self._original.digests.get(name)
        return path if path and self._unit.document.folder.digest(path) != digest else None

    @contextmanager
    def _about(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (LimitError, FileError) as error:
            self._unit.document.note(path, 0, error.cause if isinstance(error, FileError) else str(error))

    def _read_asset(self, part: Content, name: str) -> None:
        path = self._edited(name)
        depth = self._edited(depth_name(name)) if part.canvas and part.canvas.has_depth else None
        if not (blamed := path or depth):
            return
        stored = self._stored(part.number)
        # What could not be unpacked can be replaced, though not compared.
        before = stored if name in self._original.digests else None
        with self._about(blamed):
            if part.role is Role.FRAME:
                data = self._frame(part, path, depth, before)
            elif part.role is Role.SPRITE:
                data = self._sprite(part, blamed, before)
            elif part.role is Role.SOUND:
                data = assets.edited_sound(blamed, decode_sound(before) if before else None)
            else:
                text = script_text(before, self._original.code_page) if before else None
                data = assets.edited_script(self._unit, blamed, text)
            if data is not None:
                self._changes[part.number] = data

    def _frame(
        self, part: Content, path: Path | None, depth: Path | None, stored: bytes | None
    ) -> bytes | None:
        before = self._decoder.decode(part) if stored else None
        if part.canvas is None or not (path or before):
            raise LimitError("the file has no picture that it could be modelled on")
        picture = assets.edited_picture(path, decode_palette(part.canvas.palette), before) if path else before
        assert picture
        shape = before.pixels.shape if before else (part.canvas.size or picture.pixels.shape[::-1])[::-1]
        if picture.pixels.shape != shape:
            raise LimitError(f"it must be {shape[1]} x {shape[0]} pixels")
        layer = depth_layer(stored) if stored else b""
        colours = stored[: len(stored) - len(layer)] if stored else b""
        if depth:
            levels = assets.edited_depth(depth, shape, picture.depth)
            layer = (
                layer
                if picture.depth is not None and np.array_equal(levels, picture.depth)
                else encode_depth(levels)
            )
        if before is None or not np.array_equal(picture.pixels, before.pixels):
            self._drawn[part.number], colours = picture.pixels, encode_frame(picture.pixels)
        return colours + layer

    def _sprite(self, part: Content, path: Path, stored: bytes | None) -> bytes | None:
        before = self._decoder.decode(part) if stored else None
        if part.canvas is None:
            raise LimitError("the file has no picture that it could be modelled on")
        picture = assets.edited_picture(path, decode_palette(part.canvas.palette), before)
        mask = np.asarray(picture.mask)
        if (
            before
            and np.array_equal(mask, np.asarray(before.mask))
            and (picture.pixels == before.pixels)[mask].all()
        ):
            return None
        return encode_sprite(Sprite(picture.pixels, mask, *(picture.anchor or (0, 0))))

    def _read_palette(self, header: Content) -> None:
        if palette_name(header.number) in self._original.digests and (
            path := self._edited(palette_name(header.number))
        ):
            with self._about(path):
                data = bytearray(self._changes.get(header.number) or self._original.file.read(header.number))
                record: Any = records_of(header, data)[0]
                record.palette = assets.edited_palette(path, record.palette, decode_palette(record.palette))
                self._changes[header.number] = bytes(data)
