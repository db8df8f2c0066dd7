"""Calls and conditions that take the interpreter's quick ways, which must not show."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.edit.change import Change, Patched
from core.engine.errors import ScriptError
from core.engine.outputs import Failure
from core.engine.script.console import look
from core.formats.boot.layout import POST_SCRIPT
from tests.support.rig import Rig, code

VALUES = st.sampled_from(["0", "1", "7", '"a"', '"A"', '"b"', "true"])
SIGNS = st.sampled_from(["<", ">", "<=", ">=", "=", "!="])
SCOPES = st.sampled_from(["local", "global"])


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return Rig(tmp_path_factory.mktemp("game"))


@given(SCOPES, VALUES, SIGNS, SCOPES | st.none(), VALUES)
def test_an_if_goes_by_the_value_of_its_condition(shared, scope, left, sign, other_scope, right):
    try:
        expected = [str(look(shared.session.engine, f"{left} {sign} {right}"))], []
    except ScriptError as error:
        expected = [], [error.fault.value]
    second = f"{other_scope} b ; b = {right} ; " if other_scope else ""
    condition = f"a {sign} {'b' if other_scope else right}"
    branches = 'message ("True") ; else ; message ("False") ; endif'
    shared.start(f"{scope} a ; a = {left} ; {second}if {condition} ; {branches}")
    assert (shared.messages(), shared.errors()) == expected


@pytest.mark.parametrize("block", ["if n = 1", "for i = 1 to 2", "while true", "switch n ; case 1"])
def test_a_call_starts_afresh_though_the_last_one_left_inside_a_block(rig, block):
    handler = f"""code f (n) ; local seen ; message (numtostring (seen)) ; seen = 5
    if n = 1 ; {block} ; exitcode ; end{block.split()[0]} ; endif ; endcode"""
    assert rig.run("for n = 1 to 3 ; f (n) ; endfor", handler) == ["0", "0", "0"]


def test_one_call_goes_down_whichever_chain_it_is_made_in(tmp_path):
    rig = Rig(tmp_path, post="code ask () ; tell () ; endcode ; code tell () ; message (target) ; endcode")
    first, second, third = rig.run("sendtopost (ask ()) ; sendtoboot (ask ()) ; sendtopost (ask ())")
    assert first == third != second


def test_an_error_among_statements_that_have_run_before_has_its_place_and_its_count(rig):
    before = rig.session.moment[1]
    rig.start("local a ; for n = 0 to 2 ; a = 1 ; a = 6 / (2 - n) ; endfor")
    [failure] = rig.take(Failure)
    # Two statements lead to the test, two to the loop, and the error counts as one more.
    assert (failure.place.line, rig.session.moment[1] - before) == (5, 2 + 2 + 3 + 3 + 2 + 1)


def test_a_call_that_has_run_before_finds_an_edited_handler(tmp_path):
    boot = "code idle () ; tell () ; forceupdate () ; endcode"
    rig = Rig(tmp_path, boot=boot, post='code tell () ; message ("old") ; endcode')
    rig.wait(10)
    assert set(rig.messages()) == {"old"}
    edited = code('code tell () ; message ("new") ; endcode')
    rig.edit(Change({rig.game.boot_key: Patched({POST_SCRIPT: edited})}))
    rig.wait(10)
    assert set(rig.messages()) == {"new"}
