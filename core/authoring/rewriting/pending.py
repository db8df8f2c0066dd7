"""Changes to a source folder's files, gathered to be made as one step of a save."""

import codecs
import re
from pathlib import Path

from core.authoring.sources.transaction import Transaction, present_bytes
from core.game.new_files import is_windows_device


class Pending:
    def __init__(self, transaction: Transaction) -> None:
        self._transaction, self._start = transaction, transaction.steps
        self._wanted: dict[Path, bytes | None] = {}

    def put(self, path: Path, data: bytes | None) -> None:
        """`None` deletes."""
        self._wanted[path] = data

    def put_text(self, path: Path, text: str) -> None:
        """With the line ends and the encoding that the file has now."""
        old = present_bytes(path) or b""
        is_wide = old.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        encoding = "utf-16" if is_wide else "utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8"
        has_returns = "\r\n" in old.decode(encoding, "replace")
        self.put(path, (text.replace("\n", "\r\n") if has_returns else text).encode(encoding))

    def free_path(self, folder: Path, stem: str, ending: str) -> Path:
        """A name like `stem` that nothing has yet, in any letter case."""
        taken = {path.name.lower() for path in (*folder.glob("*"), *self._wanted) if path.parent == folder}
        plain = re.sub(r"[^\w-]+", "-", stem).strip("-") or "unnamed"
        plain += "-file" * is_windows_device(plain)
        names = (f"{plain}{f'-{count}' * (count > 1)}{ending}" for count in range(1, len(taken) + 2))
        return folder / next(name for name in names if name.lower() not in taken)

    def write(self) -> None:
        """What names a file is written after that file, and deletions come last."""
        ordered = sorted(self._wanted.items(), key=lambda each: (each[1] is None, each[0].suffix == ".toml"))
        self._transaction.store(dict(ordered))
        self._wanted.clear()

    def take_back(self) -> None:
        """With every step that has been made since this one was begun."""
        self._transaction.back_to(self._start)
