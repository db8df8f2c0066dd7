"""Finds the source of one game file, and tries what that builds now."""

import os
from collections.abc import Iterator
from pathlib import Path

from core.authoring.building.build import build_sources
from core.authoring.building.jobs import FileJob, PaletteJob
from core.authoring.building.memory import Memory
from core.authoring.rewriting.comparing import outline_of
from core.authoring.rewriting.outline import is_alike
from core.authoring.sources.folder import SourceFolder
from core.authoring.sources.kinds import built_path, is_authored, is_source
from core.authoring.sources.lock import LOCK, read_lock
from core.authoring.sources.manifest import read_manifest
from core.authoring.sources.problems import BuildError, Problem
from core.authoring.sources.table import Document
from core.authoring.sources.transaction import present_bytes
from core.formats.container import ContainerFile, Containers
from core.formats.errors import FileError, Origin
from core.formats.names import base_name
from core.formats.source import MemorySource
from core.game.game import Game
from core.game.mods.making import readable_part


class Trials:
    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.realpath(root))
        self._known: dict[str, str] = {}

    def source_of(self, key: str) -> Document | None:
        """The TOML file that makes a game file."""
        folder, stem = SourceFolder(self.root), base_name(key).partition(".")[0]
        for name in self._candidates(folder, key, stem):
            if built_path(document := Document(folder, name)).lower() == key:
                self._known[key] = name
                return document
        return None

    def problems(self) -> list[Problem]:
        try:
            build_sources(self.root)
        except BuildError as error:
            return error.problems
        return []

    def builds(self, key: str, game: Game) -> bool:
        """Whether it builds that game's file: exactly, or as nearly as importing again allows."""
        built, file, document = self._built(key), game.containers(key), self.source_of(key)
        if _items(built) == _items(file):
            return True
        if document is None or not is_authored(document):
            return False
        return is_alike(outline_of(document, built), outline_of(document, file))

    def _built(self, key: str) -> Containers:
        """This file alone, so that a name which another file lacks does not stand in the way."""
        folder, source = SourceFolder(self.root), self.source_of(key)
        if source is None:
            raise FileError(Origin(key), "no source makes a file of this name")
        manifest, memory = read_manifest(folder)[0], Memory(folder)
        colours = PaletteJob(self.root, memory.store, manifest, tuple(_sources(folder)))
        if (palette := memory.recall(colours)) is None:
            memory.keep(colours, palette := colours.run())
        locked = read_lock(Document(folder, LOCK))
        job = FileJob(self.root, memory.store, manifest, folder.relative(source.path), palette.digest, locked)
        if (outcome := memory.recall(job)) is None:
            memory.keep(job, outcome := job.run())
        if outcome.problems:
            raise BuildError(self.root, outcome.problems)
        return ContainerFile(MemorySource(key, present_bytes(memory.store / outcome.digest) or b""))

    def _candidates(self, folder: SourceFolder, key: str, stem: str) -> Iterator[str]:
        if key in self._known and (self.root / self._known[key]).is_file():
            yield self._known[key]
        yield from sorted(
            _sources(folder), key=lambda name: (key not in name.lower(), stem not in name.lower())
        )


def _sources(folder: SourceFolder) -> list[str]:
    return [folder.relative(path) for path in folder.walk() if is_source(path)]


def _items(file: Containers) -> dict[int, bytes]:
    return {number: readable_part(file, number) for number in range(file.count) if file.has(number)}
