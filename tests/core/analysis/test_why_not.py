import pytest

from core.analysis.whynot.ways import open_first, ways_to
from core.engine.snapshot import state_hash
from core.formats.errors import LimitError
from tests.support.analysis import demo_index, planted, played


@pytest.fixture(scope="module")
def session():
    return played('openshopfile ("things.shp")', "due = 5")


def conditions(way):
    return [(each.hit.text, each.holds) for each in way.conditions]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if due = 5 & unlocked ; X ; endif", [("due = 5", True), ("unlocked", False)]),
        ("if due < 3 | unlocked ; else ; X ; endif", [("due >= 3", True), ("not unlocked", True)]),
        ("if due = 5 ; exitcode ; endif ; X", [("due != 5", False)]),
        ("if unlocked ; if due = 5 ; passcode ; endif ; endif ; X", [("not (unlocked & due = 5)", True)]),
        ("if unlocked ; exitcode ; else ; X ; endif", [("not unlocked", True)]),
        ("switch due ; case 1 ; exitcode ; case 4 ; case 5 ; X ; endswitch", [("due = 4 | due = 5", True)]),
        ('if carrying ("key") ; X ; endif', [('carrying ("key")', False)]),
        ("if (due - 1) * 2 = 8 ; X ; endif", [("(due - 1) * 2 = 8", True)]),
        ("if random (2) = 1 ; X ; endif", [("random (2) = 1", None)]),
        ("due = 6 ; if due = 6 ; X ; endif", [("due = 6", None)]),
        ("if due = 5 ; due = 6 ; X ; endif", [("due = 5", True)]),
        ("if unlocked ; due = 6 ; if due = 6 ; X ; endif ; endif", [("unlocked", False), ("due = 6", None)]),
        (
            'if unlocked ; puppetbevel ("Yes", 3) ; endif ; if puppetevent (-1) = 3 ; X ; endif',
            [("unlocked", False), ("the answer “Yes” is chosen", None)],
        ),
    ],
)
def test_the_conditions_on_the_way(session, body, expected):
    index = planted("global goal ; " + body.replace("X", "goal = 1"))
    [way] = open_first(ways_to(index, session.engine, "goal"))
    assert conditions(way) == expected


def test_a_stuck_player_sees_that_the_key_is_missing(session):
    before = state_hash(session.state)
    ways = open_first(ways_to(demo_index(), session.engine, "unlocked = true"))
    blocking = [each for caller in ways[0].callers for each in caller.conditions if each.holds is False]
    assert {way.is_open for way in ways} == {False}
    assert any(each.facts.get('propowner ("key")') not in (None, '"player"') for each in blocking)
    assert state_hash(session.state) == before


@pytest.mark.parametrize("question", ['key = "PLAYER"', 'propowner ("key") = "player"'])
def test_an_owner_is_followed_into_the_handler_that_sets_it(session, question):
    [way] = open_first(ways_to(demo_index(), session.engine, question))
    assert (way.hit.text, way.hit.file) == ('take ("key")', "marrow.pup")
    assert [each.hit.text for each in way.callers[0].callers] == ['talk ("marrow.pup")']


def test_a_room(session):
    ways = open_first(ways_to(demo_index(), session.engine, "store"))
    assert any(("unlocked", False) in conditions(way) for way in ways)


@pytest.mark.parametrize("question", ["nobody", "", "act = dusk", "a (b"])
def test_a_question_that_names_nothing_is_refused(session, question):
    with pytest.raises(LimitError):
        ways_to(demo_index(), session.engine, question)
