"""pytest-qt fails a test on any exception in the window."""

from tests.support.debugging import small_game
from tools.monkey.monkey import Monkey

_OF_A_RUN = ("Session", "Debugger", "Run", "ModProject", "Page", "QDialog", "QFileDialog", "CommandPalette")


def test_random_actions_raise_nothing_and_leave_nothing_of_the_game_behind(user, tmp_path):
    monkey = Monkey(user.window, small_game(tmp_path / "game").path, tmp_path / "files", seed=1)
    before = monkey.play_round(0)
    grown = monkey.play_round(150) - before
    assert user.window.debugging.holders["events"].count() == 2
    assert [name for name in _OF_A_RUN if grown[name]] == []
