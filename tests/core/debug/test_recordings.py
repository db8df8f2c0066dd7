import gzip
import json

import pytest

from core.debug.debugger import Debugger
from core.debug.moments import Moment
from core.debug.recordings.files import read_recording, write_recording
from core.debug.recordings.journal import journals
from core.debug.recordings.replay import replay
from core.debug.recordings.walks import export_walk
from core.edit.change import Change, Created, Deleted, Patched
from core.engine.inputs import ButtonDown, ButtonUp, Comfort, KeyDown, KeyUp, LoadSave, PointerMove, TakeSave
from core.engine.outputs import Remark, SaveTaken
from core.engine.snapshot import state_hash
from core.folders import data_folder
from core.formats.errors import FileError, LimitError
from core.game.game import open_game
from core.game.moves import move_files
from studio.cli import main
from tests.support.debugging import Bench
from tests.support.rig import code


def play_plainly(bench):
    bench.key("r")
    bench.play(7, [PointerMove(13, 2), ButtonDown()])
    bench.play(9, [ButtonUp(), KeyDown(b"a")])
    bench.play(40, [KeyUp(b"a")])
    bench.key("q", answer=True)
    return bench


@pytest.fixture
def path(bench, tmp_path):
    write_recording(tmp_path / "run.dfrec", play_plainly(bench).debugger.recording())
    return tmp_path / "run.dfrec"


@pytest.fixture
def run(capsys):
    def invoke(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["run", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return invoke


def test_a_recording_with_edits_and_a_loaded_save_replays_in_a_fresh_copy_of_the_game(bench, tmp_path):
    debugger, listing = bench.debugger, bench.listing("add")
    bench.game.changed(Change())
    bench.play(30, [TakeSave("quick", b"Test")])
    debugger.reload(listing.id, listing.text.replace("n * 2", "n * 7"))
    bench.play(30, [LoadSave("quick", bench.take(SaveTaken)[0].data)])
    shop = bench.game.containers("kit.shp")
    copy = Created([shop.read(number) for number in range(shop.count)])
    debugger.use(debugger.game.changed(Change({"new.shp": copy, "attic.set": Deleted()})))
    debugger.console('openshopfile ("new.shp")')
    debugger.timeline.mark("here é", debugger.moment)
    write_recording(tmp_path / "run.dfrec", play_plainly(bench).debugger.recording())
    recording = read_recording(tmp_path / "run.dfrec", open_game(bench.game.path))
    again = Bench(recording.game, debugger=Debugger.replaying(recording))
    again.debugger.travel.go_to(recording.end)
    again.play()
    assert (
        state_hash(again.debugger.session.state) == recording.state_hash == state_hash(debugger.session.state)
    )
    assert (again.value("score"), again.value("countshops ()")) == (21, 2)
    assert again.debugger.timeline.bookmarks == {"here é": Moment(90)}


def test_a_recording_replays_the_renaming_of_open_files(bench, tmp_path):
    debugger = play_plainly(bench).debugger
    moves = {file.key: f"x{file.key}" for file in debugger.session.state.open_files()}
    debugger.use(debugger.game.changed(move_files(debugger.game, moves)))
    write_recording(tmp_path / "run.dfrec", play_plainly(bench).debugger.recording())
    assert {file.key for file in debugger.session.state.open_files()} == set(moves.values()) != set()
    recording = read_recording(tmp_path / "run.dfrec", open_game(bench.game.path))
    again = Bench(recording.game, debugger=Debugger.replaying(recording))
    again.debugger.travel.go_to(recording.end)
    again.play()
    assert state_hash(again.debugger.session.state) == state_hash(debugger.session.state)


def test_the_command_line_replays_and_checks_the_state(bench, path, run):
    result = run(bench.game.path, "--replay", path, "--state", path.with_suffix(".json"))
    assert result == (0, "added\n", "")
    assert json.loads(path.with_suffix(".json").read_text())["hash"] == state_hash(
        bench.debugger.session.state
    )
    assert run(bench.game.path, "--replay", path, "--ticks", 40)[1] == ""
    path.write_bytes(gzip.decompress(path.read_bytes()).replace(b'"seed":1', b'"seed":2'))
    result = run(bench.game.path, "--replay", path)
    assert result[0] == 1 and "another state" in result[2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_recording_that_was_unpacked_and_saved_by_an_editor_is_the_same(bench, path, encoding):
    wanted = read_recording(path, bench.game)
    path.write_text(gzip.decompress(path.read_bytes()).decode() + "\n", encoding, newline="\r\n")
    assert read_recording(path, bench.game) == wanted


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'"version":1', b'"version":2', "its version is 2, from a later dfstudio"),
        (b"dfstudio recording", b"other", "not a dfstudio recording"),
        (b"dfstudio recording", b"\xff", "not a dfstudio recording"),
        (b'"x":13', b'"x":"13"', "line 4 is damaged"),
        (b'"x":13,', b"", "line 4 is damaged"),
        (b'"move"', b'"jump"', "line 4 is damaged"),
        (b'"move"', b"", "line 4 is damaged"),
        (b'[60,0,"move"', b'[6,0,"move"', "earlier than"),
    ],
)
def test_a_bad_recording_is_refused(bench, path, old, new, words):
    path.write_bytes(gzip.decompress(path.read_bytes()).replace(old, new))
    with pytest.raises(FileError, match=words):
        read_recording(path, bench.game)


def test_a_recording_that_is_cut_off_missing_or_of_another_mod_is_refused(bench, path):
    with pytest.raises(FileError, match="another game, edition or mod"):
        read_recording(path, bench.game.changed(Change({"bootfile": Patched({3: code("")})})))
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(FileError, match="cut off"):
        read_recording(path, bench.game)
    with pytest.raises(FileError, match="cannot be read"):
        read_recording(path.with_name("absent"), bench.game)


def test_the_journal_of_a_killed_run_reaches_its_last_press(game, tmp_path):
    bench = play_plainly(Bench(game, remember=True))
    bench.key("a", 1)
    (tmp_path / "left").write_bytes(journals(game)[0].read_bytes() + b'[200, 0, "mo')
    session = replay(read_recording(tmp_path / "left", game), lambda output: None)
    bench.play(session.tick - bench.debugger.moment.tick + 20)
    bench.debugger.close()
    assert session.state.globals.values[b"score"] == bench.value("score") == 10


def test_a_large_edit_and_what_follows_it_reach_the_journal_in_order(game):
    bench, data = Bench(game, remember=True), bytes(range(256)) * 20_000
    bench.play()
    bench.debugger.use(game.changed(Change({"large.trk": Created([data])})))
    for key in "aa":
        bench.key(key, 5)
    bench.debugger.close()
    recording = read_recording(journals(game)[0], open_game(game.path))
    session = replay(recording, lambda output: None)
    assert session.engine.library.game.containers("large.trk").read(0) == data
    assert session.state.globals.values[b"score"] == bench.value("score") > 0


def test_only_the_last_journals_are_kept(game):
    for seed in range(13):
        Debugger(game, seed, remember=True).close()
    assert [read_recording(path, game).seed for path in journals(game)] == list(range(12, 2, -1))


def test_play_goes_on_when_the_journal_cannot_be_written(game):
    (data_folder() / "journals").write_text("in the way")
    bench = play_plainly(Bench(game, remember=True))
    (remark,) = bench.take(Remark)
    assert "not recorded" in remark.text and bench.value("score") == 6


def test_plain_play_exports_as_a_walk(bench, path, run):
    walk, state = path.with_suffix(".walk"), path.with_suffix(".json")
    export_walk(bench.debugger.recording(), walk)
    assert run(bench.game.path, "--walk", walk, "--state", state)[0] == 0
    assert json.loads(state.read_text())["hash"] == state_hash(bench.debugger.session.state)


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda bench: bench.debugger.console("score = 1"), "a console line"),
        (lambda bench: bench.play(5, [KeyDown(b"q", ctrl=True)]), "Ctrl, as at 0:00.50"),
        (lambda bench: bench.play(5, [KeyDown(b"a", repeat=True)]), "ends differently"),
        (lambda bench: bench.play(1, [Comfort(move_pace=50), KeyDown(b"rightarrow")]), "ends differently"),
    ],
)
def test_other_play_is_refused_as_a_walk(bench, tmp_path, act, words):
    act(bench)
    bench.play()
    with pytest.raises(LimitError, match=words):
        export_walk(bench.debugger.recording(), tmp_path / "run.walk")
    assert not (tmp_path / "run.walk").exists()
