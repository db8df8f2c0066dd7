from core.engine.saves.saving import save_game
from core.engine.snapshot import state_hash
from studio.player.driver import Hold
from tests.support.analysis import played
from tests.support.reading import item_with, items, reading


def test_a_save_is_judged_and_the_running_game_is_left_alone(user, tmp_path):
    (tmp_path / "open.ti").write_bytes(save_game(played("unlocked = true").engine, b"Open"))
    (tmp_path / "torn.ti").write_bytes((tmp_path / "open.ti").read_bytes()[:900])
    reading(user).press("Ctrl+Shift+A", *"store", "Return")
    panel, session = user.window.analysing.panel("why_not"), user.driver.session
    item_with(user, panel.tree, "now unlocked is false")
    told = []
    user.window.analysing.tell = told.append
    user.driver.hold(Hold.PAUSE)
    before = state_hash(session.state)

    def texts():
        return [item.text(0) for item in items(panel.tree)]

    for name, complaints in (("open.ti", 0), ("torn.ti", 1)):
        user.activate()
        panel.against.setFocus()
        user.press("End")
        user.pick(tmp_path / name)
        user.wait(lambda n=complaints: (panel.against.currentText(), len(told)) == ("open.ti", n))
        user.wait(lambda: "unlocked" in texts())
        assert not any("now unlocked is false" in text for text in texts())
    [complaint] = told
    assert complaint.startswith("Cannot judge against torn.ti: ")
    assert (user.driver.session, state_hash(session.state)) == (session, before)

    user.activate()
    panel.against.setFocus()
    user.press("Home")
    item_with(user, panel.tree, "now unlocked is false")
