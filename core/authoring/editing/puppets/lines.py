"""A puppet's lines: their words, voices and animations."""

import numpy as np

from core.authoring.editing.puppets.draft import (
    PICTURE,
    PuppetDraft,
    Records,
    placements,
    records_of,
    resting_record,
)
from core.authoring.editing.puppets.mouths import shut_to_open, talking_layer
from core.authoring.editing.tables import checked_name, reordered, unused_name
from core.authoring.importers.mouths import mouth_levels, mouthed_levels
from core.edit.change import Change
from core.engine.puppets.subtitles import is_speech
from core.formats.codecs.sound import Samples, decode_sound
from core.formats.errors import LimitError
from core.formats.puppets.builder import silence
from core.formats.puppets.layout import HIDDEN, Line, PuppetHeader
from core.formats.puppets.reader import PuppetFile
from core.game.game import Game

_NAME_LIMIT = Line.name.size - 1
_NEW_REST = "The first line is the resting pose, so that has changed."


def voice_of(puppet: PuppetFile, line: int) -> Samples | None:
    number, file = puppet.voice(line), puppet.containers
    return None if number is None else decode_sound(file.read(number), file.origin(number))


def add_line(game: Game, key: str, stance: int, text: bytes = b"") -> Change:
    """It goes last, and is silent for as long as its text takes to read."""
    edit = PuppetDraft(game, key)
    line = Line.new(
        name=unused_name(b"line", edit.lines, game.code_page, _NAME_LIMIT), text=text, stance=stance
    )
    _fit(edit, line, resting_record(edit.puppet, stance), None, talking_layer(edit.puppet, stance))
    edit.lines.append(line)
    return edit.change()


def duplicate_line(game: Game, key: str, line: int) -> Change:
    """The copy goes after its original, and shares its voice and animation until either changes."""
    edit = PuppetDraft(game, key)
    copy = edit.lines[line].editable()
    copy.name = unused_name(copy.name or b"line", edit.lines, game.code_page, _NAME_LIMIT)
    edit.lines.insert(line + 1, copy)
    return edit.change()


def rename_line(game: Game, key: str, line: int, name: bytes) -> Change:
    edit = PuppetDraft(game, key)
    edit.lines[line].name = checked_name(name, edit.lines, line, "line")
    if any(other.text.lower() == name.lower() for other in edit.lines[:line]):
        raise LimitError("an earlier line has that as its subtitle, and scripts would find that one")
    edit.draft.warn("Scripts that speak the line by its old name will show that name as a subtitle.")
    return edit.change()


def set_subtitle(game: Game, key: str, line: int, text: bytes) -> Change:
    """A silent line that was timed to its old words, or not at all, is timed to the new."""
    edit = PuppetDraft(game, key)
    row = edit.lines[line]
    if row.text == text:
        return Change()
    timed = row.record_count in (1, len(mouthed_levels(game.code_page.decode(row.text), 1)))
    old, row.text = row.text, text
    if timed and is_speech(row) and _heard(edit.puppet, line) is None:
        _fit(edit, row, records_of(edit.puppet, line), None, talking_layer(edit.puppet, row.stance))
    scripts = (
        edit.before.read(entry.script) for entry in edit.puppet.scripts if edit.before.has(entry.script)
    )
    if old and old.lower() != row.name.lower() and any(bytes([len(old)]) + old in each for each in scripts):
        edit.draft.warn(
            "A script holds the old subtitle. If it speaks the line by those words, change it too."
        )
    return edit.change()


def move_line(game: Game, key: str, line: int, place: int) -> Change:
    edit = PuppetDraft(game, key)
    edit.lines = reordered(edit.lines, line, place)
    if 0 in (line, place):
        edit.draft.warn(_NEW_REST)
    return edit.change()


def delete_line(game: Game, key: str, line: int) -> Change:
    edit = PuppetDraft(game, key)
    if len(edit.lines) == 1:
        raise LimitError("a puppet needs at least one line")
    gone = edit.lines.pop(line)
    edit.dropped += [gone.voice, gone.animation]
    if line == 0:
        edit.draft.warn(_NEW_REST)
    return edit.change()


def set_stance(game: Game, key: str, line: int, stance: int) -> Change:
    """An animation makes sense only in its own stance, so the line is animated afresh."""
    edit = PuppetDraft(game, key)
    row = edit.lines[line]
    if row.stance != stance:
        row.stance, rest = stance, resting_record(edit.puppet, stance)
        mouth = talking_layer(edit.puppet, stance)
        if is_speech(row):
            _fit(edit, row, rest, _heard(edit.puppet, line), mouth)
        else:
            edit.set_animation(row, rest.repeat(max(1, row.record_count), axis=0))
    return edit.change()


def replace_voice(game: Game, key: str, line: int, sound: bytes) -> Change:
    """The mouth is timed to it. The other layers keep what they do, as far as it lasts."""
    edit = PuppetDraft(game, key)
    row = edit.lines[line]
    row.voice = edit.write(row.voice, sound)
    mouth = talking_layer(edit.puppet, row.stance)
    _fit(edit, row, records_of(edit.puppet, line), decode_sound(sound), mouth)
    return edit.change()


def time_layer(game: Game, key: str, line: int, layer: int) -> Change:
    """Makes the layer follow the voice's loudness, or in a silent line the letters."""
    edit = PuppetDraft(game, key)
    row = edit.lines[line]
    if edit.puppet.layers(row.stance)[layer].count < 2:
        raise LimitError("a layer needs at least two pictures to talk")
    _fit(edit, row, records_of(edit.puppet, line), _heard(edit.puppet, line), layer)
    return edit.change()


def show_picture(game: Game, key: str, line: int, layer: int, span: range, picture: int) -> Change:
    """For those records, the layer shows the picture, or is `HIDDEN`."""
    edit = PuppetDraft(game, key)
    row, records = edit.lines[line], records_of(edit.puppet, line)
    if not HIDDEN <= picture < edit.puppet.layers(row.stance)[layer].count:
        raise LimitError(f"the layer has no picture {picture + 1}")
    records = _lasting(records, max(len(records), span.stop))
    placements(records)[span.start : span.stop, layer, PICTURE] = picture
    if not np.array_equal(records, records_of(edit.puppet, line)):
        edit.set_animation(row, records)
    return edit.change()


def set_pause(game: Game, key: str, fidget: int, ticks: int, *, longest: bool) -> Change:
    """The least or the most time between two plays of a fidget. The other of the two gives way."""
    edit = PuppetDraft(game, key)
    with edit.file.editing(PuppetHeader, 0) as header:
        least, most = list(header.shortest_fidgets), list(header.longest_fidgets)
        least[fidget] = min(least[fidget], ticks) if longest else ticks
        most[fidget] = ticks if longest else max(most[fidget], ticks)
        header.shortest_fidgets, header.longest_fidgets = tuple(least), tuple(most)
    return edit.change()


def _heard(puppet: PuppetFile, line: int) -> Samples | None:
    voice = voice_of(puppet, line)
    return voice if voice and voice.pcm.any() else None


def _lasting(records: Records, count: int) -> Records:
    return records[np.minimum(np.arange(count), len(records) - 1)]


def _fit(edit: PuppetDraft, line: Line, records: Records, voice: Samples | None, mouth: int | None) -> None:
    """Without a voice, the line gets a silence as long as its words."""
    pictures = [0] if mouth is None else shut_to_open(edit.puppet, line.stance, mouth)
    if voice:
        levels = mouth_levels(voice, len(pictures))
    else:
        levels = mouthed_levels(edit.draft.game.code_page.decode(line.text), len(pictures))
        line.voice = edit.write(line.voice, silence(len(levels)))
    records = _lasting(records, len(levels))
    if mouth is not None:
        placements(records)[:, mouth, PICTURE] = np.take(pictures, levels)
    edit.set_animation(line, records)
