"""Writes a file into an unpacked folder, whose hidden original it becomes."""

import hashlib
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from core.authoring.rewriting.pending import Pending
from core.authoring.rewriting.toml.text import TomlText
from core.authoring.sources.kinds import UNPACKED
from core.authoring.sources.table import Document
from core.authoring.sources.toml_lines import quoted
from core.authoring.sources.transaction import present_bytes
from core.authoring.unpacking.naming import name_containers
from core.authoring.unpacking.original import INDEX, STORED, Original, read_original
from core.authoring.unpacking.writer import asset_files, table_texts
from core.formats.text import CodePage
from core.textfiles import read_text


def unpack_afresh(folder: Path, name: str, data: bytes, code_page: CodePage, pending: Pending) -> None:
    """`name` is the file's path inside the game."""
    new = Original(name, data, code_page, {}, {})
    new = replace(new, names=name_containers(new.contents))
    files = dict(asset_files(new, []))
    for path, content in files.items():
        pending.put(folder / path, content)
    _put_original(folder, new, files, pending)
    pending.put(folder / UNPACKED, f"file = {quoted(name)}\n{''.join(table_texts(new))}".encode())


def rewrite_unpacked(
    document: Document,
    before: bytes,
    after: bytes,
    added: Mapping[str, int],
    code_page: CodePage,
    pending: Pending,
) -> None:
    """`before` is what the folder builds now, and `added` has the numbers of what its user has added.

    Things keep their names, and files and keys that the edit does not concern stay as the user wrote them.
    """
    folder, toml = document.path.parent, TomlText(read_text(document.path))
    stored = read_original(document, document.top.text("file"))
    spelt = {name.lower(): name for name in toml.get(())}
    names = {**stored.names, **{number: spelt.get(name, name) for name, number in added.items()}}
    old = _named(Original(stored.name, before, code_page, {}, {}), names)
    new = _named(Original(stored.name, after, code_page, {}, {}), old.names)
    old_files, files = dict(asset_files(old, [])), dict(asset_files(new, []))
    for name in old_files.keys() | files.keys():
        path = next(iter(document.folder.find(folder, name)), folder / name)
        if old_files.get(name) == files.get(name) and (present := present_bytes(path)) is not None:
            files[name] = present
        elif name.endswith(".dfs") and name in files:
            pending.put_text(path, files[name].decode())
        else:
            pending.put(path, files.get(name))
    _put_original(folder, new, files, pending)
    old_tables, tables = (tomllib.loads("".join(table_texts(each))) for each in (old, new))
    for name in old_tables.keys() - tables.keys():
        toml.delete((name,))
    for name, values in tables.items():
        if name not in old_tables:
            toml.set((name,), values)
        for key in values.keys() & old_tables.get(name, {}).keys():
            if values[key] != old_tables[name][key]:
                toml.set((name, key), values[key])
    pending.put_text(document.path, toml.text())


def _named(original: Original, known: Mapping[int, str]) -> Original:
    usual = name_containers(original.contents)
    names = {n: known[n] for n, name in usual.items() if n in known and ("/" in known[n]) == ("/" in name)}
    taken = {name.lower() for name in known.values()}
    for number, name in usual.items():
        path = PurePosixPath(name)
        names.setdefault(number, str(path.with_stem(f"{path.stem}--{number}")) if name in taken else name)
    return replace(original, names=names)


def _put_original(folder: Path, original: Original, files: Mapping[str, bytes], pending: Pending) -> None:
    digests = {name: hashlib.sha256(data).hexdigest() for name, data in sorted(files.items())}
    pending.put(folder / STORED, original.data)
    pending.put(folder / INDEX, replace(original, digests=digests).index())
