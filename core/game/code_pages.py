"""A game does not say which code page it is in, but its subtitles show it."""

import contextlib
from collections.abc import Callable, Iterable

from core.formats.container import Containers
from core.formats.errors import FileError
from core.formats.puppets.reader import PuppetFile
from core.formats.text import CodePage, guess_code_page

_SAMPLE_BYTES = 20_000


def code_page_of_puppets(openers: Iterable[Callable[[], Containers]]) -> CodePage:
    """Only as many are opened as the guess needs. One that cannot be read is passed over."""
    subtitles: list[bytes] = []
    for opener in openers:
        if sum(map(len, subtitles)) >= _SAMPLE_BYTES:
            break
        with contextlib.suppress(FileError):
            subtitles += [line.text for line in PuppetFile(opener()).lines]
    return guess_code_page(subtitles)
