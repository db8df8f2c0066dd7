"""What earlier builds of one source folder made, kept in the cache folder."""

import hashlib
import json
import os
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path

from core.atomic import write_atomically
from core.authoring.building.digests import holds_digest
from core.authoring.building.jobs import FileJob, Outcome, PaletteJob
from core.authoring.building.tidying import forget_unused_beside
from core.authoring.sources.boot import BUILT_IN_LIBRARY
from core.authoring.sources.folder import SourceFolder
from core.authoring.sources.unit import Mention
from core.digests import code_digest, file_digest
from core.folders import builds_folder

_KEPT_SECONDS = 3600


class Memory:
    def __init__(self, folder: SourceFolder) -> None:
        self._folder = folder
        self.home = builds_folder() / "sources" / hashlib.sha256(os.fsencode(folder.root)).hexdigest()[:16]
        self.store = self.home / "store"

    def recall(self, job: PaletteJob | FileJob) -> Outcome | None:
        """What the job gave last time, if it would give the same again."""
        try:
            record = json.loads(self._record(job).read_bytes())
            if record.pop("seal") != _seal(job, record):
                return None
            outcome = Outcome(**record)
            outcome.defined = [(kind, name) for kind, name in outcome.defined]
            outcome.mentions = [Mention(*mention) for mention in outcome.mentions]
        except (OSError, ValueError, TypeError, KeyError, AttributeError):
            return None
        if (
            isinstance(job, FileJob)
            and outcome.numbers
            and job.locked.get(outcome.file.lower()) != outcome.numbers
        ):
            return None
        is_stored = holds_digest(self.store / outcome.digest, outcome.digest)
        return outcome if is_stored and self._folder.is_unchanged(outcome.trace) else None

    def keep(self, job: PaletteJob | FileJob, outcome: Outcome) -> None:
        if not outcome.problems:
            record = asdict(outcome)
            write_atomically(self._record(job), json.dumps({"seal": _seal(job, record), **record}).encode())

    def forget_all_but(self, digests: Collection[str]) -> None:
        """Another build may be under way, so what is new stays."""
        with suppress(OSError):
            for path in self.store.iterdir():
                if path.name not in digests and time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                    path.unlink()
        forget_unused_beside(self.home)

    def _record(self, job: PaletteJob | FileJob) -> Path:
        name = job.source if isinstance(job, FileJob) else ""
        return self.home / "jobs" / f"{hashlib.sha256(os.fsencode(name)).hexdigest()[:24]}.json"


def _seal(job: PaletteJob | FileJob, record: object) -> str:
    """Covers the record too, so that one that is damaged is not believed."""
    return hashlib.sha256(ascii((job, _tools(), json.dumps(record))).encode()).hexdigest()


@cache
def _tools() -> str:
    """What a build depends on outside the source folder."""
    return code_digest() + "".join(map(file_digest, sorted(BUILT_IN_LIBRARY.glob("*.dfs"))))
