"""One source folder: what can be written back to it, and doing so."""

import io
from collections.abc import Mapping, Set
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image

from core.authoring.rewriting import moving
from core.authoring.rewriting.authored import Rewriter
from core.authoring.rewriting.comparing import outline_of, require_expressible
from core.authoring.rewriting.outline import Thing
from core.authoring.rewriting.pending import Pending
from core.authoring.rewriting.toml.text import TomlText
from core.authoring.rewriting.trials import Trials
from core.authoring.rewriting.unpacked import rewrite_unpacked, unpack_afresh
from core.authoring.sources.colours import INTERFACE
from core.authoring.sources.finding import MANIFEST
from core.authoring.sources.folder import SourceFolder
from core.authoring.sources.kinds import is_authored
from core.authoring.sources.lock import LOCK, labelled_numbers, lock_text, read_lock
from core.authoring.sources.problems import BuildError
from core.authoring.sources.table import Document
from core.authoring.sources.transaction import Transaction, present_bytes
from core.edit.change import Created, Deleted, FileChange
from core.edit.revision import Overlay
from core.formats.codecs.palette import decode_palette, stored_colours
from core.formats.contents import list_contents
from core.formats.errors import FileError, LimitError, Origin
from core.formats.kinds import Kind, kind_by_name, open_reader
from core.formats.names import base_name
from core.game.game import Game
from core.game.moves import former_key, inner_name, move_files, moves_between
from core.game.stored import file_bytes
from core.textfiles import read_text

SET_ASIDE = ".unused"


class SourceWriter:
    def __init__(self, trials: Trials) -> None:
        self._trials, self._root = trials, trials.root
        self._saving = Transaction(trials.root)

    def check(self, key: str, saved: Game, edited: Game, moves: Mapping[str, str]) -> None:
        """A `LimitError` says what the sources of the edited game's file have no way to say."""
        former = former_key(key, moves)
        edited = edited.changed(move_files(edited, {key: former})) if former != key else edited
        document, change = self._trials.source_of(former), edited.since(saved).files.get(former)
        if document and change and is_authored(document) and saved.has(former) and edited.has(former):
            require_expressible(*_outlines(document, former, key, saved, edited, change))

    def write(self, saved: Game, edited: Game) -> list[str]:
        """All, or nothing if that would break the build. Gives a sentence for each file that was unpacked."""
        # A renamed file is edited under its former key, and gets the new one last.
        moves, notes = moves_between(saved, edited), []
        unmoved = edited.changed(move_files(edited, {new: old for old, new in moves.items()}))
        files = unmoved.since(saved).files
        with self._saving.under_way():
            for key in {*files, *edited.since(saved).files}:
                self._require_current(key, saved)
            known = {problem.cause for problem in self._trials.problems()}
            for key, file in files.items():
                pending = Pending(self._saving)
                if reason := self._write_file(key, moves.get(key, key), file, saved, unmoved, pending):
                    pending.take_back()
                    notes.append(f"{self._unpack(key, moves.get(key, key), unmoved)}, because {reason}.")
            self._rename(moves, edited)
            self._require_building(known)
            for old, new in reversed(moves.items()):
                self._rename_folder(old, new, edited, known)
        return notes

    def _write_file(
        self, key: str, new_key: str, change: FileChange, saved: Game, edited: Game, pending: Pending
    ) -> str | None:
        """Gives the reason, if the sources cannot hold the edit."""
        document = self._trials.source_of(key)
        if isinstance(change, Deleted) and document:
            _set_aside(document, pending)
            pending.write()
            return None
        if document is None or isinstance(change, Created):
            return "it is new"
        if not is_authored(document):
            added = read_lock(Document(document.folder, LOCK)).get(key, {})
            rewrite_unpacked(
                document, file_bytes(saved, key), file_bytes(edited, key), added, edited.code_page, pending
            )
            self._lock(key, {}, pending)
            pending.write()
            self._require_equal(key, edited)
            return None
        name = document.folder.relative(document.path)
        try:
            old, new = _outlines(document, key, new_key, saved, edited, change)
            require_expressible(old, new)
            Rewriter(document, pending).rewrite(old, new)
            self._lock(
                key, labelled_numbers(list_contents(edited.containers(key), edited.code_page)), pending
            )
            pending.write()
            if not self._trials.builds(key, edited):
                raise LimitError("it would not build the file as it was edited")
        except LimitError as error:
            return f"of {name}: {error}"
        except BuildError as error:
            if any(problem.file.endswith(".dfs") for problem in error.problems):
                raise
            return f"of {error.problems[0]}"
        return None

    def _rename(self, moves: Mapping[str, str], edited: Game) -> None:
        if not moves:
            return
        pending = Pending(self._saving)
        for old, new in moves.items():
            if document := self._trials.source_of(old):
                moving.name_file(document, new, pending)
        moving.move_numbers(SourceFolder(self._root), moves, pending)
        pending.write()
        for key in moves.values():
            self._require_equal(key, edited)

    def _rename_folder(self, old: str, new: str, edited: Game, known: Set[str]) -> None:
        """If something cannot follow, such as a path inside a model, the folder keeps its name."""
        document, pending = self._trials.source_of(new), Pending(self._saving)
        if document and (place := moving.folder_for(document, old)):
            try:
                moving.follow_folder(document, place, pending)
                pending.write()
                self._saving.move_folder(document.path.parent, place)
                self._require_building(known)
                self._require_equal(new, edited)
            except FileError:
                pending.take_back()

    def _unpack(self, key: str, new_key: str, edited: Game) -> str:
        document, pending = self._trials.source_of(key), Pending(self._saving)
        if document:
            _set_aside(document, pending)
        folder = pending.free_path(self._root, base_name(new_key).partition(".")[0], Path(key).suffix)
        unpack_afresh(folder, edited.spelt_path(key), file_bytes(edited, key), edited.code_page, pending)
        self._lock(key, {}, pending)
        self._pin_colours(key, edited, pending)
        pending.write()
        self._require_equal(key, edited)
        return f"{new_key} is now kept as the unpacked folder {folder.name}"

    def _pin_colours(self, key: str, game: Game, pending: Pending) -> None:
        """An unpacked file's pictures are indexes, so the shared colours must no longer change."""
        manifest = Document(SourceFolder(self._root), MANIFEST)
        toml = TomlText(read_text(manifest.path))
        if kind_by_name(key) in (Kind.BOOT, Kind.TRACK) or toml.get(("palette", "copy")):
            return
        for other in game.keys():  # noqa: SIM118
            if (
                kind_by_name(other) in (Kind.SET, Kind.STAGE, Kind.SHOP, Kind.CAST)
                and (source := self._trials.source_of(other))
                and is_authored(source)
            ):
                colours = np.zeros((256, 3), np.uint8)
                block = getattr(open_reader(game.containers(other)).header, "palette")  # noqa: B009
                colours[INTERFACE] = stored_colours(decode_palette(block))[INTERFACE]
                PIL.Image.fromarray(colours.reshape(16, 16, 3)).save(out := io.BytesIO(), "PNG")
                pending.put(path := pending.free_path(self._root, "shared-colours", ".png"), out.getvalue())
                toml.delete(("palette", "pictures"))
                toml.set(("palette", "copy"), path.name)
                pending.put_text(manifest.path, toml.text())
                return

    def _lock(self, key: str, numbers: dict[str, int], pending: Pending) -> None:
        """The build then gives each thing the number that it has in the editor, even if it was renamed."""
        document = Document(SourceFolder(self._root), LOCK)
        locked = read_lock(document)
        if document.problems:
            raise FileError(Origin(str(self._root)), str(document.problems[0]))
        gone = {label: n for label, n in locked.pop(key, {}).items() if n not in numbers.values()}
        pending.put_text(document.path, lock_text(locked | ({key: gone | numbers} if numbers else {})))

    def _require_current(self, key: str, saved: Game) -> None:
        has_source = self._trials.source_of(key) is not None
        if has_source != saved.has(key) or (has_source and not self._trials.builds(key, saved)):
            cause = "another program has changed its sources since they were read; build them again first"
            raise FileError(Origin(key), cause)

    def _require_building(self, known: Set[str]) -> None:
        """Problems that it had before do not count."""
        if problems := [problem for problem in self._trials.problems() if problem.cause not in known]:
            raise BuildError(self._root, problems)

    def _require_equal(self, key: str, game: Game) -> None:
        if not self._trials.builds(key, game):
            raise FileError(
                Origin(key), "it could not be written to the sources as it is, so nothing was saved"
            )


def _outlines(
    document: Document, key: str, new_key: str, saved: Game, edited: Game, change: FileChange
) -> tuple[Thing, Thing]:
    """A build names a file after its key, so a renamed one is compared as if it had always had that name."""
    old, new = saved.containers(key), edited.containers(key)
    was, now = base_name(key).encode(), base_name(new_key).encode()
    names = {was: now, was.partition(b".")[0]: now.partition(b".")[0]}
    if key != new_key and (expected := names.get((inner_name(old) or b"").lower())):
        given = inner_name(new) or b""
        header: Any = type(open_reader(old).header)(bytearray(old.read(0)))
        header.name = given if given.lower() == expected else expected
        old = Overlay(old, {0: bytes(header.data)})
    return outline_of(document, old, change), outline_of(document, new, change)


def _set_aside(document: Document, pending: Pending) -> None:
    path = document.path
    pending.put(pending.free_path(path.parent, path.stem, path.suffix + SET_ASIDE), present_bytes(path))
    pending.put(path, None)
