import pytest

from core.analysis.explore.expedition import Plan, explore
from core.folders import DEMO
from core.formats.boot.builder import BootPlan
from core.formats.geometry import Rect
from core.formats.puppets.builder import LinePlan, PuppetPlan
from core.formats.stages.builder import ButtonPlan, FlatPlan, StagePlan
from core.game.game import open_game
from studio.cli import main
from tests.support.rig import code, write_game

BOOT = """
    code boot () ; global key, told, beat ; key = false ; told = false ; openstagefile ("main.stg") ; endcode
    code idle () ; beat = calcmod (beat + 1, 4) ; forceupdate () ; endcode
    code mousedown (p)
        local name ; name = hittest (p)
        if result () = "button" ; sendtobutton (currentflat (), name, mousedown (p)) ; endif
    endcode
"""
TALK = """openpuppetfile ("a.pup") ; puppetbevel ("Bye", 1) ; puppetbevel ("More", 2)
    if puppetevent (-1) = 2 ; puppetbevel ("The key?", 3) ; told = puppetevent (-1) = 3 ; endif
    closepuppetfile ()"""
DOOR = """if key
    if questiondialog ("Leave?") ; message ("left") ; else ; message ("stayed") ; endif ; quit ()
    endif"""
SOUND = {
    "hall": {"on": 'gotoflat ("study")', "door": DOOR, "save": 'savegame ("T")'},
    "study": {"back": 'gotoflat ("hall")', "ann": TALK, "desk": "key = told"},
}


def flat(name, buttons):
    plans = [
        ButtonPlan(
            label.encode(), Rect(0, 20 * n, 20, 20 * n + 20), code(f"code mousedown (p) ; {lines} ; endcode")
        )
        for n, (label, lines) in enumerate(buttons.items())
    ]
    return FlatPlan(name.encode(), buttons=plans)


@pytest.fixture
def dfstudio(tmp_path, capsys):
    def run(command, *options, planted=None):
        flats = {"pit": {}, **SOUND, "study": SOUND["study"] | (planted or {})}
        stage = StagePlan(b"main", [flat(name, flats[name]) for name in ("hall", "study", "pit")])
        puppet = PuppetPlan(b"a", [LinePlan(b"rest")])
        write_game(tmp_path / "game", {"BOOTFILE": BootPlan(code(BOOT)), "MAIN.STG": stage, "A.PUP": puppet})
        if command == "explore":
            options = ("--jobs", 1, "--moves", 300, "--walks", tmp_path, *options)
        with pytest.raises(SystemExit) as stop:
            main([command, str(tmp_path / "game"), *map(str, options)])
        return stop.value.code, "".join(capsys.readouterr())

    return run


def test_both_endings_are_found_each_with_a_shortest_walk(dfstudio, tmp_path):
    status, report = dfstudio("explore")
    assert (status, report.count("ending:"), report.count(" 7 moves:")) == (0, 2, 2)
    assert "which is all there are" in report and "9 of 9 handlers" in report
    played = {dfstudio("run", "--walk", tmp_path / f"ending-{n}.walk") for n in (1, 2)}
    assert played == {(0, "left\n"), (0, "stayed\n")}


def test_a_planted_crash_is_found_and_its_walk_repeats_it(dfstudio, tmp_path):
    planted = {"lamp": "if key ; beat = 1 / 0 ; endif"}
    status, report = dfstudio("explore", planted=planted)
    assert (status, "script error 55" in report, "6 moves" in report) == (1, True, True)
    status, output = dfstudio("run", "--walk", tmp_path / "error-1.walk", planted=planted)
    assert (status, "script error 55" in output) == (1, True)


def test_ctrl_c_ends_the_search_and_keeps_what_it_has_found():
    def press_ctrl_c(moves):
        if moves > 3:
            raise KeyboardInterrupt

    report = explore(lambda: open_game(DEMO), Plan(moves=10**9), progress=press_ctrl_c)
    assert (report.interrupted, report.moves > 3, bool(report.handlers)) == (True, True, True)


def test_a_hang_and_a_dead_end_are_reported(dfstudio):
    status, report = dfstudio(
        "explore", planted={"clock": "while true ; delay (600) ; endwhile", "hole": "gotoflat (3)"}
    )
    assert status == 1
    assert "hang: a script keeps control [main.stg" in report
    assert "dead-end: no way on was found from main.stg / pit" in report


def test_a_goal_is_searched_for_from_a_save(dfstudio, tmp_path):
    assert dfstudio("explore", "--until", "key", "--jobs", 2)[0] == 0
    walk = tmp_path / "goal-1.walk"
    walk.write_text(walk.read_text() + "click back\nanswer a\nclick save\nwait 20\n")
    assert dfstudio("run", "--walk", walk, "--saves", tmp_path) == (0, "")
    status, report = dfstudio(
        "explore", "--load", tmp_path / "a.ti", "--until", 'key & currentflat () = "study"'
    )
    assert (status, "2 moves:" in report) == (0, True)
    assert dfstudio("run", "--walk", walk) == (0, "")


def test_a_mistyped_global_in_a_goal_is_noted(dfstudio):
    report = dfstudio("explore", "--until", "Key & tolld", "--moves", 1)[1]
    assert [line for line in report.splitlines() if "declares" in line] == [
        "dfstudio: note: no script declares the global tolld of --until; did you mean told?"
    ]


def test_an_impossible_or_bad_goal(dfstudio):
    status, report = dfstudio("explore", "--until", "key & not told & false")
    assert (status, "no way was found to make" in report) == (1, True)
    status, report = dfstudio("explore", "--until", "random (2) = 1")
    assert (status, "would change the run" in report) == (2, True)
