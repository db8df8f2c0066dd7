import wave

import numpy as np
import pytest
from PySide6.QtWidgets import QLineEdit

from core.formats.banks.reader import BankFile
from core.formats.codecs.sound import decode_sound
from tests.support.timelines import drag_in_time, listen, write_cinema

KEY = "noise.trk"
BLOCK = 1024 / 22050


@pytest.fixture
def small_game(tmp_path):
    return write_cinema(tmp_path / "Cinema")


@pytest.fixture
def editor(author):
    return author.open("NOISE.TRK")


def bank(author, key=KEY):
    return BankFile(author.project.game.containers(key))


def samples(author, row=0, key=KEY):
    return decode_sound(bank(author, key).containers.read(bank(author, key).sounds[row].sound)).pcm


def test_an_edited_sound_comes_from_the_games_mixer_and_again_after_a_restart(
    author, editor, open_window, small_game, tmp_path
):
    user, pane = author.user, editor.desk.sound
    y = pane.waveform.area.center().y()
    drag_in_time(author, pane.waveform, y, 1 * BLOCK, 4.9 * BLOCK)
    author.tool("Trim to the Selection")
    assert len(samples(author)) == 4096
    drag_in_time(author, pane.waveform, y, 1 * BLOCK, 2 * BLOCK)
    author.click(pane.gain.findChild(QLineEdit))
    author.type("-6")
    author.tool("Apply the Gain")
    heard = listen(user.driver)
    user.click(400, 100)
    user.wait(lambda: heard == [40, 20, 40])

    user.choose("File", "Save Edits")
    user.pick(tmp_path / "quiet.dfmod")
    assert user.window.close()
    again = open_window()
    again.play(small_game)
    heard = listen(again.driver)
    again.click(400, 100)
    again.wait(lambda: heard == [40, 20, 40])


def test_a_sound_plays_to_its_end_and_a_gain_that_would_clip_is_refused(author, editor):
    pane = editor.desk.sound
    heard = listen(pane.audition.driver)
    author.tool("Listen")
    author.user.wait(lambda: heard == [40] and not pane.audition.playing)
    pane.gain.setValue(12)
    author.tool("Apply the Gain")
    assert "+3.9 dB" in author.message


def test_a_theme_is_arranged_and_its_seam_heard(author, editor):
    theme = editor.desk.theme
    drag_in_time(author, theme.plot, theme.plot.area.center().y(), 10 * BLOCK, 4 * BLOCK)
    author.tool("Loop Back to the Entry")
    assert (bank(author).theme.order, bank(author).theme.loop_index) == ((1, 3, 2), 1)
    heard = listen(theme.audition.driver)
    author.tool("Hear the Seam")
    author.user.wait(lambda: heard[:5] == [1, 3, 2, 3, 2])
    author.tool("Repeat the Entry")
    assert bank(author).theme.order == (1, 3, 3, 2)
    assert "cannot load a save" in author.message
    assert not theme.audition.playing


def test_sounds_are_duplicated_renamed_reordered_and_deleted_in_the_outline(author, editor):
    author.click_item(editor.outline.tree, "hum")
    author.tool("Duplicate")
    assert "number of sounds" in author.message
    author.user.press("F2")
    author.type("drone")
    author.tool("Move Up")
    assert [row.name for row in bank(author).sounds] == [b"drone", b"hum"]
    author.tool("Delete")
    assert [row.name for row in bank(author).sounds] == [b"hum"]


def test_an_exported_sound_goes_into_a_new_bank_unchanged(author, editor, tmp_path):
    author.tool("Export the Sound…")
    author.user.pick(tmp_path / "kept.wav")
    with wave.open(str(tmp_path / "kept.wav")) as file:
        assert file.getnframes() == 8192
    author.user.choose("File", "New File in the Game…")
    author.user.activate()
    author.type("new.trk")
    author.tool("Add a Sound…")
    author.user.pick(tmp_path / "kept.wav")
    assert bank(author, "new.trk").sounds[0].name == b"kept"
    assert np.array_equal(samples(author, key="new.trk"), samples(author))


def test_a_sound_is_cut_and_a_theme_arranged_by_keys(author, editor):
    author.user.press("End", *["Left"] * 25, "Shift+End", "Del")
    assert len(samples(author)) == 4096
    editor.desk.theme.plot.setFocus()
    author.user.press("End", "Alt+Left", "Alt+Left")
    assert bank(author).theme.order == (3, 1, 2)
