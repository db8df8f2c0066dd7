"""The sources of one game file, and what every kind's reader needs to read them."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

import numpy as np

from core.atomic import write_atomically
from core.authoring.building.tidying import read_and_mark, trim
from core.authoring.importers.pictures import Rgba, fit_picture, load_picture
from core.authoring.importers.sounds import fit_blocks, fit_loudness, load_sound
from core.authoring.sources.manifest import Manifest
from core.authoring.sources.models.pictures import is_rendered, rendered_pictures
from core.authoring.sources.table import Document, Table
from core.digests import code_digest
from core.folders import builds_folder
from core.formats.codecs.palette import Palette
from core.formats.codecs.sound import Samples
from core.formats.errors import FileError
from core.formats.names import NAME_LIMIT

T = TypeVar("T")

_SEAL_SIZE = hashlib.sha256().digest_size

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".tga")
SOUND_ENDINGS = (".wav", ".flac", ".ogg", ".mp3")


class Mention(NamedTuple):
    """A name that some other part of the game must define."""

    kind: str
    name: str
    file: str
    line: int


class Unit:
    """`file` is the game file's name. `interface` holds the game-wide colours, once they are chosen.

    Get every path from `Table.file` or `Table.files`: only then is it known to be inside the source folder,
    and only then does a change to it cause a rebuild.
    """

    def __init__(self, document: Document, manifest: Manifest, file: str, interface: Palette) -> None:
        self.document = document
        self.top = document.top
        self.manifest = manifest
        self.file = file
        self.interface = interface
        self.defined: set[tuple[str, str]] = set()
        self.mentions: list[Mention] = []

    @property
    def failed(self) -> bool:
        """Slow work can be left out from then on, since nothing will be written."""
        return bool(self.document.problems)

    def define(self, kind: str, name: str) -> None:
        self.defined.add((kind, name.lower()))

    def mention(self, kind: str, table: Table, key: str) -> bytes:
        """The name at `key`, if any, which is looked for once all files are read."""
        name = table.text(key, "")
        if name:
            file = self.document.folder.relative(self.document.path)
            self.mentions.append(Mention(kind, name, file, table.line(key)))
        return self.encoded(table, name, key)

    def name(self, table: Table, kind: str = "", limit: int = NAME_LIMIT) -> bytes:
        """The table's id as the game stores it. With `kind`, scripts may then name it."""
        if '"' in table.id or not table.id:
            table.problem("a name cannot be empty or hold a double quote")
        if kind:
            self.define(kind, table.id)
        return self.encoded(table, table.id, limit=limit)

    def encoded(self, table: Table, text: str, key: str = "", limit: int = NAME_LIMIT) -> bytes:
        data = b""
        with table.part(key or table.id):
            data = self.manifest.code_page.encode(text)
        if len(data) > limit:
            table.problem(f"{text!r} is {len(data)} bytes long; the limit is {limit}", key)
        return data

    def path(self, table: Table, key: str, stems: tuple[str, ...], endings: tuple[str, ...]) -> Path | None:
        """The file at `key`, or else the first that has one of the stems and endings."""
        if table.has(key):
            return table.file(key)
        names = (stem + ending for stem in stems for ending in endings)
        return next(filter(None, (table.file(key, name) for name in names)), None)

    def picture(self, table: Table, key: str, stem: str, size: tuple[int, int]) -> Rgba:
        """The picture at `key`, or else the one named `stem`, fitted to `size`. Black after a problem."""
        if is_rendered(table, key):
            rendered = [picture for _, picture in rendered_pictures(table, key, size)]
            return rendered[0] if rendered else np.zeros((size[1], size[0], 4), np.uint8)
        path = self.path(table, key, (stem,), PICTURE_ENDINGS)
        if path is None and not table.has(key):
            missing = self.document.folder.why_missing(self.document.path.parent, f"{stem}.png")
            table.problem(f"{table.id!r} has no {key!r}, and {missing}")
        if path:
            with table.part(key):
                return fit_picture(load_picture(path), size)
        return np.zeros((size[1], size[0], 4), np.uint8)

    def sound(self, table: Table, key: str, path: Path, *, loops: bool = False) -> Samples:
        """Silence after a problem."""
        rate = self.top.whole("rate", 22050, (11025, 22050))
        if rate not in (11025, 22050):
            self.top.problem("'rate' must be 11025 or 22050", "rate")
            rate = 22050
        with table.part(key):
            samples = load_sound(path, rate)
            return fit_loudness(fit_blocks(samples) if loops else samples)
        return Samples(np.zeros(1, np.int16), rate)

    def cached(self, ingredients: object, make: Callable[[], T]) -> T:
        """Keeps slow work, such as rendering, from one build to the next.

        The `repr` of `ingredients` must cover all that the result depends on. Use digests for files.
        """
        recipe = repr((code_digest(), ingredients)).encode()
        path = builds_folder() / "work" / hashlib.sha256(recipe).hexdigest()
        with suppress(OSError, AttributeError, ImportError):
            kept = read_and_mark(path)
            if hashlib.sha256(kept[_SEAL_SIZE:]).digest() == kept[:_SEAL_SIZE]:
                return cast(T, pickle.loads(kept[_SEAL_SIZE:]))
        data = pickle.dumps(result := make())
        with suppress(FileError):
            write_atomically(path, hashlib.sha256(data).digest() + data)
        trim(path.parent)
        return result
