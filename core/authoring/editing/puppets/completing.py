"""Giving a puppet of the browser port the tables and parts that the original needs."""

from core.authoring.editing.puppets.draft import PuppetDraft, records_of
from core.edit.change import Change
from core.formats.contents import list_contents
from core.formats.errors import LimitError
from core.formats.header import VERSION_4
from core.formats.puppets.builder import black_band, silence
from core.formats.puppets.layout import (
    PLAYER_VOICE_TABLE,
    SCRIPT_TABLE,
    STANCE_DIRECTORY,
    PlayerVoiceTable,
    ScriptTable,
    StanceDirectory,
)
from core.formats.survey import Role
from core.game.game import Game


class CompleteDraft(PuppetDraft):
    """For edits to the tables that the browser port leaves out. Its change completes the puppet first."""

    def __init__(self, game: Game, key: str) -> None:
        self._completion = _completion(game, key)
        super().__init__(game.changed(self._completion) if self._completion else game, key)

    def change(self) -> Change:
        return self._completion + super().change()


def _completion(game: Game, key: str) -> Change:
    edit = PuppetDraft(game, key)
    puppet, file = edit.puppet, edit.file
    if puppet.header.version != 0:
        return Change()
    header = puppet.header.editable()
    header.version = VERSION_4
    header.band = puppet.band or file.add(black_band(header.picture_area.width))
    file.put(0, header)
    _vacate_voice_table(edit)
    file.put(PLAYER_VOICE_TABLE, PlayerVoiceTable.new())
    file.put(STANCE_DIRECTORY, StanceDirectory.new(stances=puppet.stance_numbers))
    for index, line in enumerate(edit.lines):
        edit.set_animation(line, records_of(puppet, index))
        line.voice = line.voice or file.add(silence(line.record_count))
    edit.draft.warn("The browser port wrote this puppet. It now has the tables that the original needs.")
    return edit.change()


def _vacate_voice_table(edit: PuppetDraft) -> None:
    """The port keeps a script there."""
    uses = [use for use in list_contents(edit.before).uses if use.number == PLAYER_VOICE_TABLE]
    if other := next(
        (u for u in uses if u.role is not Role.SCRIPT and u.layout is not PlayerVoiceTable), None
    ):
        raise LimitError(f"the container for the player's voices is taken: {other.label}")
    with edit.file.editing(ScriptTable, SCRIPT_TABLE) as table:
        for row in table.scripts:
            if row.script == PLAYER_VOICE_TABLE:
                row.script = edit.copy_script(row.script)
