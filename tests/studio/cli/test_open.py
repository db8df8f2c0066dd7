import pytest

import studio.cli.open
from core.edit.change import Change, Created
from core.game.game import open_game
from studio.cli import main
from tests.support.editing import write_mod


def test_the_mods_given_reach_the_window_in_order(monkeypatch, tmp_path):
    asked, mods = [], [tmp_path / "b.dfmod", tmp_path / "a.dfmod"]
    monkeypatch.setattr(studio.cli.open, "launch", lambda path, **options: asked.extend(options["mods"]) or 0)
    for mod in mods:
        mod.touch()
    with pytest.raises(SystemExit, match="0"):
        main(["--mod", str(mods[0]), "demo", "--mod", str(mods[1])])
    assert asked == mods


@pytest.mark.parametrize("options", [[], ["--play"]])
def test_a_bare_path_opens_as_it_does_through_the_parser(monkeypatch, tmp_path, options):
    asked = []

    def launch(path, *, play_only, seed, start=None, mods=()):
        asked.append((path, play_only, seed, start, mods))
        return 0

    for module in (studio.cli, studio.cli.open):
        monkeypatch.setattr(module, "launch", launch)
    for command in ([], ["open"]):
        with pytest.raises(SystemExit, match="0"):
            main([*command, str(tmp_path), *options])
    assert asked == [(tmp_path, bool(options), None, None, ())] * 2


def test_a_missing_mod_is_refused_before_the_window_opens(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["demo", "--mod", "none.dfmod"])
    assert "none.dfmod: there is no such file" in capsys.readouterr().err


def test_the_game_starts_with_its_mods_on(user, small_game, tmp_path):
    game = open_game(small_game)
    mod = write_mod(tmp_path / "more.dfmod", game, Change({"more.set": Created([b"more"])}))
    user.window.opener.open(small_game, [mod])
    user.wait(lambda: user.window.player.game is not None)
    assert user.window.player.game.has("more.set")
