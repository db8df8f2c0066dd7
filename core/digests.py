"""SHA-256 digests that caches and stores are keyed by."""

import hashlib
from functools import cache
from pathlib import Path


def file_digest(path: Path) -> str:
    """An `OSError` if it cannot be read."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def code_digest() -> str:
    """Changes whenever the code that reads or builds a game may have."""
    paths = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()
