"""A puppet's table of scripts, and the script lines that start a conversation."""

import re
from collections.abc import Sequence

from core.authoring.editing.puppets.draft import PuppetDraft
from core.authoring.editing.tables import checked_name, reordered, unused_name
from core.edit.change import Change
from core.formats.boot.layout import POST_SCRIPT
from core.formats.errors import LimitError
from core.formats.names import base_name
from core.formats.puppets.layout import SCRIPT_TABLE, ScriptEntry, ScriptTable
from core.formats.puppets.reader import PuppetFile
from core.formats.scripts.text import script_text
from core.game.game import Game

_NEW_FIRST = "The first script is the one that is sent openpuppet and closepuppet, so that has changed."


def add_script(game: Game, key: str, like: int | None = None) -> Change:
    """It goes last: an empty one, or a copy."""
    edit = PuppetDraft(game, key)
    rows = _rows(edit)
    row = ScriptEntry.new(name=b"script") if like is None else rows[like].editable()
    row.name = unused_name(row.name, rows, game.code_page, ScriptEntry.name.size - 1)
    row.script = edit.copy_script(row.script)
    return _with_rows(edit, [*rows, row])


def rename_script(game: Game, key: str, script: int, name: bytes) -> Change:
    edit = PuppetDraft(game, key)
    rows = _rows(edit)
    rows[script].name = checked_name(name, rows, script, "script")
    return _with_rows(edit, rows)


def move_script(game: Game, key: str, script: int, place: int) -> Change:
    edit = PuppetDraft(game, key)
    if 0 in (script, place):
        edit.draft.warn(_NEW_FIRST)
    return _with_rows(edit, reordered(_rows(edit), script, place))


def delete_script(game: Game, key: str, script: int) -> Change:
    edit = PuppetDraft(game, key)
    rows = _rows(edit)
    if len(rows) == 1:
        raise LimitError("a puppet needs at least one script")
    edit.dropped.append(rows.pop(script).script)
    if script == 0:
        edit.draft.warn(_NEW_FIRST)
    return _with_rows(edit, rows)


def has_boot_library(game: Game) -> bool:
    boot = game.containers(game.boot_key)
    text = script_text(boot.read(POST_SCRIPT), game.code_page) if boot.has(POST_SCRIPT) else ""
    return all(re.search(rf"(?im)^\s*code {name}\b", text) for name in ("talk", "routeclick", "fadein"))


def openings(game: Game, key: str) -> list[tuple[int, str]]:
    """The handlers that could start a conversation, each with its script's place. `converse` comes alone."""
    file = game.containers(key)
    found = [
        (index, name)
        for index, entry in enumerate(PuppetFile(file).scripts)
        if entry.script
        for name in re.findall(
            r"(?im)^\s*code\s+(\w+)\s*\(\s*\)", script_text(file.read(entry.script), game.code_page)
        )
        if name.lower() not in ("openpuppet", "closepuppet")
    ]
    return [(0, "converse")] if (0, "converse") in found else found


def lines_to_talk(game: Game, key: str, script: int, call: str, palette: str = "set") -> list[str]:
    """They show the puppet, send `call` to a script of it, and come back in that palette."""
    if (script, call) == (0, "converse ()") and has_boot_library(game):
        return [f'talk ("{base_name(key)}")']
    return [
        'screentoblack ("current", 10)',
        f'openpuppetfile ("{base_name(key)}")',
        "visualeffect (plain, 0)",
        'blacktoscreen ("puppet", 10)',
        f"sendtopuppet (indextopuppet ({script + 1}), {call})",
        'screentoblack ("current", 10)',
        "closepuppetfile ()",
        "visualeffect (plain, 0)",
        f'blacktoscreen ("{palette}", 10)',
    ]


def _rows(edit: PuppetDraft) -> list[ScriptEntry]:
    return [row.detached() for row in edit.puppet.scripts]


def _with_rows(edit: PuppetDraft, rows: Sequence[ScriptEntry]) -> Change:
    with edit.file.editing(ScriptTable, SCRIPT_TABLE) as table:
        table.scripts = rows
    return edit.change()
