"""One mod of a translation's texts, pictures and voices."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from core.analysis.translation.media.importing import Imported, import_media
from core.analysis.translation.rows import Row
from core.analysis.translation.translating import Translator
from core.edit.change import Change
from core.formats.text import CodePage
from core.game.mods.model import ModInfo
from core.game.mods.writing import write_mod


class Made(NamedTuple):
    """How many rows and files were used."""

    texts: int
    files: int
    problems: list[str]


def make_translation_mod(
    translator: Translator,
    rows: Sequence[Row],
    code_page: CodePage | None,
    media: Path,
    path: Path,
    report: Callable[[str], object],
) -> Made:
    """The folder `media` need not exist. Its problems come first, as the table marks those of the rows.

    `report` is told what is going on, and may raise to put an end to it before anything is written.
    """
    report("Putting in the texts…")
    texts = translator.translate(rows, code_page or translator.code_page(rows))
    game = translator.game.changed(texts.change)
    files = import_media(game, media, report) if media.is_dir() else Imported(Change(), [], [])
    write_mod(translator.game, texts.change + files.change, path, ModInfo(path.stem), report=report)
    return Made(texts.used, len(files.used), [str(each) for each in (*files.problems, *texts.problems)])
