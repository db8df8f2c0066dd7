"""The list of findings that a game's author has seen and accepts."""

import os
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from core.analysis.checks.findings import Finding
from core.analysis.scripts.codes import Code
from core.atomic import write_atomically
from core.formats.errors import FileError, Origin
from core.formats.names import base_name
from core.game.game import Game
from core.game.settings import settings_path
from core.textfiles import read_text

_FORMAT = 1
_HEADING = f"# Findings that are not shown, one a line: CODE [FILE [HANDLER]]\nformat {_FORMAT}\n"


class Silence(NamedTuple):
    code: Code
    file: str = "*"
    handler: str = "*"

    def covers(self, finding: Finding) -> bool:
        names = (finding.file, base_name(finding.file))
        in_file = any(name == self.file or fnmatchcase(name, self.file) for name in names)
        return finding.code is self.code and in_file and fnmatchcase(finding.handler.lower(), self.handler)


def silence_path(game: Game) -> Path:
    """A source folder carries its list; a finished game's folder is never written."""
    return (
        game.path / "silenced.txt"
        if game.sources
        else settings_path(game.identity).with_suffix(".silenced.txt")
    )


def read_silences(game: Game) -> list[Silence]:
    path, silences = silence_path(game), []
    for number, line in enumerate(read_text(path).split("\n") if os.path.lexists(path) else (), 1):
        words = line.partition("#")[0].lower().replace("\\", "/").split()
        if words[:1] == ["format"]:
            if words[1:] != [str(_FORMAT)]:
                raise FileError(
                    Origin(str(path)), f"line {number}: this dfstudio reads only format {_FORMAT}"
                )
        elif words:
            if words[0] not in {code.value for code in Code}:
                raise FileError(Origin(str(path)), f"line {number}: no finding has the code {words[0]!r}")
            if len(words) > len(Silence._fields):
                raise FileError(Origin(str(path)), f"line {number}: write CODE, FILE and HANDLER at most")
            silences.append(Silence(Code(words[0]), *words[1:]))
    return silences


def silence(game: Game, finding: Finding) -> None:
    """Adds a line for that code in that handler."""
    path = silence_path(game)
    text = read_text(path).rstrip("\n") + "\n" if os.path.lexists(path) else _HEADING
    words = (
        "".join("?" if c.isspace() or c in "#[" else c for c in word)
        for word in (finding.file, finding.handler)
    )
    write_atomically(path, f"{text}{' '.join((finding.code.value, *words)).strip()}\n".encode())


def unsilenced(findings: list[Finding], silences: list[Silence]) -> list[Finding]:
    return [finding for finding in findings if not any(each.covers(finding) for each in silences)]
