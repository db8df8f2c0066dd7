import pytest

from core.edit.change import Change, Created, Deleted, Patched
from core.game.game import open_game
from core.game.moves import move_files, moves_between
from tests.support.editing import write_two_discs

ONE, TWO = ([bytes([mark, number]) * 40 for number in range(4)] for mark in (1, 2))
LIKE_ONE = [b"like" * 20, *ONE[1:]]


@pytest.fixture
def game(tmp_path):
    files = {"a.set": Created(ONE), "b.set": Created(TWO), "like.set": Created(LIKE_ONE)}
    return open_game(write_two_discs(tmp_path)).changed(Change(files))


@pytest.mark.parametrize(
    "moves",
    [{"a.set": "x.set"}, {"a.set": "x.set", "b.set": "a.set"}, {"a.set": "y.set", "like.set": "x.set"}],
)
def test_a_moved_file_is_known_again_after_an_edit(game, moves):
    moved = game.changed(move_files(game, moves))
    assert moves_between(game, moved.changed(Change({"x.set": Patched({3: b"new"})}))) == moves


@pytest.mark.parametrize(
    "files",
    [
        {"x.set": Created(ONE), "a.set": Patched({0: b"a copy was made"})},
        {"a.set": Deleted(), "x.set": Created(TWO)},
        {"a.set": Deleted(), "x.stg": Created(ONE)},
        {"a.set": Deleted(), "like.set": Patched({0: b"edited"})},
    ],
)
def test_a_copy_a_stranger_or_a_lookalike_is_no_move(game, files):
    assert moves_between(game, game.changed(Change(files))) == {}
