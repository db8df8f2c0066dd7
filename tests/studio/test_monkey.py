"""pytest-qt fails a test on any exception in the window."""

from studio.docks import Layout
from tests.support.debugging import small_game
from tools.monkey.monkey import Monkey

_OF_A_RUN = ("Session", "Debugger", "Run", "ModProject", "Page", "QDialog", "QFileDialog", "CommandPalette")


def test_random_actions_raise_nothing_and_leave_nothing_of_the_game_behind(user, tmp_path):
    game = small_game(tmp_path / "game").path
    # The log of events holds on to a run, so it must be there whatever the monkey chooses.
    user.window.docks.choose(Layout.DEBUG)
    user.window.opener.open(game)
    user.wait(lambda: user.window.debugging.holders["events"].count() == 2)
    user.window.opener.close()
    monkey = Monkey(user.window, game, tmp_path / "files", seed=1)
    before = monkey.play_round(0)
    left = monkey.play_round(150)
    assert [name for name in _OF_A_RUN if left[name] > before[name]] == []
