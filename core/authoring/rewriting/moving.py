"""Makes the sources of a game file say its new name."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from core.authoring.rewriting.pending import Pending
from core.authoring.rewriting.toml.text import TomlText
from core.authoring.sources.finding import MANIFEST
from core.authoring.sources.folder import SourceFolder
from core.authoring.sources.kinds import built_path, is_authored, is_source, usual_path
from core.authoring.sources.lock import LOCK, lock_text, read_lock
from core.authoring.sources.table import Document
from core.authoring.sources.toml_lines import key_name, quoted, tokens_of
from core.formats.errors import LimitError
from core.formats.names import base_name
from core.textfiles import read_text


def name_file(document: Document, key: str, pending: Pending) -> None:
    """With the key `file`, which works wherever the source lies."""
    old, toml = built_path(document), TomlText(read_text(document.path))
    toml.set(("file",), old.removesuffix(base_name(old)) + _cased_like(base_name(key), base_name(old)))
    pending.put_text(document.path, _without_needless_key(toml.text(), document.path))


def move_numbers(folder: SourceFolder, moves: Mapping[str, str], pending: Pending) -> None:
    locked = read_lock(lock := Document(folder, LOCK))
    others = {key: numbers for key, numbers in locked.items() if key not in (*moves, *moves.values())}
    moved = {new: locked[old] for old, new in moves.items() if old in locked}
    pending.put_text(lock.path, lock_text(others | moved))


def folder_for(document: Document, old_key: str) -> Path | None:
    """Where its folder should go, if that was named after the file and makes no other."""
    home, was, now = document.path.parent, base_name(old_key), base_name(built_path(document)).lower()
    name = {was: now, was.partition(".")[0]: now.partition(".")[0]}.get(home.name.lower())
    if name is None or home == document.folder.root or sum(map(is_source, home.glob("*"))) > 1:
        return None
    is_taken = any(entry.name.lower() == name for entry in home.parent.glob("*"))
    return None if is_taken else home.with_name(_cased_like(name, home.name))


def follow_folder(document: Document, place: Path, pending: Pending) -> None:
    """Edits the TOML files for when the document's folder has gone to `place`."""
    folder, home = document.folder, document.path.parent
    for name in (MANIFEST, *map(folder.relative, filter(is_source, folder.walk()))):
        other = Document(folder, name)
        if is_authored(other) and not other.problems:
            text = read_text(other.path)
            new = "".join(_followed(token, other, home, place.name) for token in tokens_of(text))
            if other.path == document.path:
                new = _without_needless_key(new, place / document.path.name)
            if new != text:
                pending.put_text(other.path, new)


def _without_needless_key(text: str, source: Path) -> str:
    toml = TomlText(text)
    if str(toml.get(("file",))).lower() != usual_path(source):
        return text
    toml.delete(("file",))
    return toml.text()


def _followed(token: str, document: Document, home: Path, name: str) -> str:
    """Only a text that finds a file is taken for a path."""
    if token[0] not in "\"'" or not _finds_a_file(document, key_name(token)):
        return token
    parts, at = re.split(r"([/\\])", key_name(token)), document.path.parent
    for index in range(0, len(parts) - 1, 2):
        at = at.parent if parts[index] == ".." else at / parts[index]
        if parts[index] not in ("..", ".", "") and str(at).casefold() == str(home).casefold():
            parts[index] = name
    return token if "".join(parts) == key_name(token) else quoted("".join(parts))


def _finds_a_file(document: Document, text: str) -> bool:
    with suppress(LimitError):
        return bool(re.search(r"[/\\]", text) and document.folder.find(document.path.parent, text))
    return False


def _cased_like(name: str, model: str) -> str:
    return name.upper() if model.isupper() else name
