import pytest

from core.edit.change import Change, Created, Deleted, Patched
from core.formats.stages.layout import StageHeader
from core.formats.stages.reader import StageFile
from core.formats.survey import Role
from core.game.draft import set_field
from core.game.game import open_game
from core.game.review import Review
from tests.support.editing import HALL, SHOP, STAGE, contents, with_handler, with_hotspot, write_two_discs
from tests.support.plans import frame


@pytest.fixture
def review(tmp_path):
    game = open_game(write_two_discs(tmp_path))
    picture = StageFile(game.containers(STAGE)).flats[0].picture
    files = Change({STAGE: Patched({picture: frame(7)}), SHOP: Deleted(), "titanic1/new.set": Created([b""])})
    name = set_field(game, STAGE, 0, StageHeader, 0, "name", b"Best")
    return Review(game, game.changed(with_handler(game, "knock") + with_hotspot(game, "bell") + files + name))


def find(review, ending):
    return next(each for each in review.differences() if each.label.endswith(ending))


def test_differences_are_listed_in_words(review):
    assert sorted((each.action, each.label.split(", ", 2)[-1]) for each in review.differences()) == [
        ("added", "file"),
        ("added", "painting bell, script"),
        ("changed", "flat One"),
        ("changed", "header"),
        ("changed", "painting door, script"),
        ("changed", "paintings"),
        ("removed", "file"),
    ]


def test_scripts_and_tables_are_shown_as_text_and_pictures_in_pairs(review):
    assert "\n+code knock ()\n" in review.text_diff(find(review, "door, script"))
    assert review.text_diff(find(review, "header")).split("\n")[1:] == ["-name = 'Test'", "+name = 'Best'"]
    assert "\n+paintings['bell'].rect = " in review.text_diff(find(review, "paintings"))
    flat = find(review, "flat One")
    assert (flat.role, [picture.pixels[0, 0] for picture in review.pictures(flat)]) == (Role.FRAME, [1, 7])


def test_each_difference_can_be_reverted_until_none_is_left(review):
    for count in (6, 4, 3, 2, 1, 0):
        scripts_first = min(review.differences(), key=lambda each: "door" not in each.label)
        review = Review(review.before, review.after.changed(review.revert(scripts_first)))
        assert len(review.differences()) == count
    assert contents(review.after) == contents(review.before)


@pytest.mark.parametrize(("asked", "also"), [("bell, script", "paintings"), ("paintings", "bell, script")])
def test_a_table_and_what_only_it_refers_to_are_reverted_together(review, asked, also):
    change = review.revert(find(review, asked))
    assert (len(change.files[HALL].containers), also in change.warnings[0]) == (2, True)
