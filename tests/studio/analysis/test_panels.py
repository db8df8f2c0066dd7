import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QPushButton

from core.analysis.checks.silencing import silence_path
from studio.analysis.rename import RenameDialog
from tests.support.analysis import planting
from tests.support.reading import item_with, items, pick_from_menu, point_of, reading


@pytest.fixture
def reader(user):
    return reading(user)


def test_search_open_rename_and_undo(reader):
    window, analysing = reader.window, reader.window.analysing
    assert (analysing.indexer.known, analysing.indexer.progress) == (None, "")
    reader.press("Ctrl+Shift+D", *"unlocked")
    tree = analysing.panel("search").tree
    at = point_of(tree, item_with(reader, tree, "unlocked = true"))
    reader.qtbot.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=at)
    reader.wait(lambda: window.editing.workspace.front)
    text = window.editing.workspace.front.text
    assert text.textCursor().block().text().strip() == "unlocked = true"
    assert tree.isVisible()

    reader.push("Rename…")
    dialog = reader.dialog(RenameDialog)
    reader.press(*"due", "Return")
    reader.wait(lambda: "already uses" in dialog.complaint.text())
    assert item_with(reader, dialog.preview, "unlocked = true").parent().isExpanded()
    reader.press(*"s", "Return")
    item_with(reader, tree, "dues = true")
    assert "unlocked" not in text.content
    reader.choose("Edit", "Undo Rename unlocked")
    assert not window.opener.project.dirty


def test_reading_the_game_can_be_cancelled_and_taken_up_again(reader):
    indexer = reader.window.analysing.indexer
    reader.window.commands["understand.problems"].trigger()
    panel = reader.window.analysing.panel("problems")
    buttons = {each.text(): each for each in panel.findChildren(QPushButton)}
    indexer.resume()
    reader.qtbot.mouseClick(buttons["Cancel"], Qt.MouseButton.LeftButton)
    reader.wait(buttons["Read the Game"].isVisible)
    panel.refresh()
    assert (indexer.known, indexer.progress, buttons["Cancel"].isVisible()) == (None, "", False)
    reader.push("Read the Game")
    reader.wait(lambda: panel.tree.advice == "No problems found.")
    assert not any(each.isVisible() for each in buttons.values())


def test_problems_follow_edits_and_can_be_silenced(reader):
    workspace = reader.window.editing.workspace
    reader.press("Ctrl+Shift+X")
    tree = reader.window.analysing.panel("problems").tree
    reader.wait(lambda: tree.advice == "No problems found.")
    workspace.apply("Plant", lambda game: planting(game, 'singlesound ("<b>")'))
    pick_from_menu(reader, tree, point_of(tree, item_with(reader, tree, 'no sound "<b>"')), "Silence")
    assert items(tree) == []
    assert silence_path(workspace.project.game).read_text().endswith("missing-name bootfile planted\n")


def test_why_not_leads_from_one_question_to_the_next(reader):
    reader.press("Ctrl+Shift+A", *"store", "Return")
    panel = reader.window.analysing.panel("why_not")
    at = point_of(panel.tree, item_with(reader, panel.tree, "now unlocked is false"))
    pick_from_menu(reader, panel.tree, at, "Why Not?")
    assert panel.field.text() == "unlocked"
    item_with(reader, panel.tree, "unlocked = true")


def test_a_question_with_very_many_answers_is_judged_to_the_end(reader):
    setters = " ; ".join(f"code set{n} () ; if unlocked ; goal = {n} ; endif ; endcode" for n in range(120))
    reader.window.editing.workspace.apply(
        "Plant", lambda game: planting(game, f"code g () ; global goal ; endcode ; {setters}")
    )
    reader.press("Ctrl+Shift+A", *"goal", "Return")
    panel = reader.window.analysing.panel("why_not")
    reader.wait(lambda: panel.tree.topLevelItemCount() == 120)
    assert (panel.tree.topLevelItem(0).isExpanded(), panel.tree.topLevelItem(119).isExpanded()) == (
        True,
        False,
    )


def test_the_map_warps_marks_and_exports(reader, tmp_path):
    reader.choose("Understand", "Maps")
    reader.wait(lambda: reader.window.editing.workspace.front)
    view = reader.window.editing.workspace.front.view
    reader.wait(lambda: view.frames)
    [(box, frame)] = [each for each in view.frames.items() if each[0].title == "kitchen"]
    pick_from_menu(reader, view, view.mapFromScene(QPointF(frame.x + 9, frame.y + 9)), "Go There")
    reader.wait(lambda: view.marked is box)
    [export] = [each for each in view.parent().actions() if each.text() == "Export…"]
    export.trigger()
    reader.pick(tmp_path / "rooms.svg")
    reader.wait((tmp_path / "rooms.svg").exists)
    assert ">kitchen</text>" in (tmp_path / "rooms.svg").read_text("utf-8")
