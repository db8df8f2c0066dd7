"""How long the window waits while a large game is indexed, searched, renamed, mapped and translated.

It runs in a process of its own.
These are wall times, since waiting for Python's lock takes no processor time.
In brackets is a stall less the time that the window's thread waited for a core, for a busy machine.
What a virtual machine's host took during the whole action is told, and not taken off.
"""

import json
import os
import sys
import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QPushButton

from benchmarks.measuring import Row, duration
from benchmarks.studio_window import Studio, longest_stall
from core.game.script_edits import replace_script

STALL_SECONDS = 0.05
_SCHEDULING, _TIMES = Path("/proc/thread-self/schedstat"), Path("/proc/stat")


def _unqueued_clock():
    """It stands while this thread waits for a core. Only Linux tells that."""
    waited = int(_SCHEDULING.read_bytes().split()[1]) / 1e9 if _SCHEDULING.exists() else 0
    return time.perf_counter() - waited


def _stolen_seconds():
    """For how long a virtual machine's host has kept our cores from running. Only Linux tells that."""
    return int(_TIMES.read_bytes().split()[8]) / os.sysconf("SC_CLK_TCK") if _TIMES.exists() else 0


class _User:
    def __init__(self, studio, folder):
        self.studio, self.folder, self.window = studio, folder, studio.window
        self.analysing, self.workspace = self.window.analysing, self.window.editing.workspace

    def row(self, title, act, is_done=lambda: True):
        seconds = 0.0

        def work():
            nonlocal seconds
            start = time.perf_counter()
            act()
            self.studio.until(is_done)
            seconds = time.perf_counter() - start
            self.studio.wait(0.5)

        stalls, stolen = [], _stolen_seconds()
        unqueued = longest_stall(
            lambda: stalls.append(longest_stall(work, time.perf_counter)), _unqueued_clock
        )
        [stall] = stalls
        result = f"{duration(seconds)}; longest stall {duration(stall)} ({duration(unqueued)})"
        if stolen := _stolen_seconds() - stolen:
            result += f"; the host took {duration(stolen)}"
        return Row(f"… {title}", result, f"stall {duration(STALL_SECONDS)}", stall <= STALL_SECONDS)

    def is_indexed(self):
        return self.analysing.indexer.is_current

    def push(self, within, text):
        button = next(each for each in within.findChildren(QPushButton) if each.text() == text)
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def name_a_file(self, name):
        """Gives what accepts the dialog, which is the system's and not ours to time."""
        self.studio.wait(0.5)
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, QFileDialog)
        dialog.focusWidget().setText(str(self.folder.parent / name))
        return dialog.accept


def _problems(user, title):
    project = user.workspace.project
    yield user.row(title, lambda: user.analysing.show("problems"), user.is_indexed)
    change = replace_script(project.game, project.game.boot_key, 3, "code f ()\nendcode\n")
    yield user.row("… again after an edit", lambda: project.apply(change, "Edit"), user.is_indexed)


def _maps(user):
    workspace = user.workspace

    def shows(title):
        return lambda: workspace.front and workspace.front.view.graph.title == title

    yield user.row("open Maps, on the rooms", user.window.commands["understand.maps"].trigger, shows("Rooms"))
    tab = workspace.front
    for title, subject in (("a conversation", "talk7.pup"), ("a flag", "flag7")):
        yield user.row(f"map {title}", lambda at=subject: tab.subject.setCurrentText(at), shows(subject))
    yield user.row("… fit all of it", tab.view.fit)
    workspace.close_tab(workspace.tabs.currentIndex())


def _search(user):
    analysing = user.analysing

    def found(heading):
        tree = analysing.panel("search").tree
        return tree.topLevelItemCount() and tree.topLevelItem(0).text(0).startswith(heading)

    yield user.row(
        "find a flag's references", lambda: analysing.show("search", "flag7"), lambda: found("Global")
    )
    yield user.row(
        "search for a text in every file",
        lambda: analysing.show("search", "number"),
        lambda: found("Subtitles"),
    )
    hit = analysing.indexer.known.search.find("flag7")[-1]
    yield user.row("open a line that was found", lambda: analysing.go_to(hit), lambda: user.workspace.front)


def _rename(user):
    user.analysing.show("search", "flag7")
    user.studio.wait(0.5)
    panel, modal = user.analysing.panel("search"), QApplication.activeModalWidget
    yield user.row(
        "preview a flag's renaming", lambda: user.push(panel, "Rename…"), lambda: not modal().stepper.busy
    )
    modal().field.setText("renamed")
    yield user.row(
        "… rename, and index again",
        lambda: user.push(modal(), "Rename"),
        lambda: not modal() and user.is_indexed(),
    )
    yield user.row("… undo, and index again", user.window.commands["edit.undo"].trigger, user.is_indexed)


def _why_not(user):
    def answered():
        tree = user.analysing.panel("why_not").tree
        return tree.advice.startswith("No line") and not tree.stepper.busy

    for title, question in (("a flag", "flag7"), ("an owner", "p12x3"), ("a room", "room7")):
        yield user.row(f"Why not? {title}", lambda q=question: user.analysing.show("why_not", q), answered)


def _translation(user):
    from core.analysis.translation.table_files import read_rows, write_rows

    workspace, table = user.workspace, user.folder.parent / "ru.csv"

    def opened(title):
        user.window.commands["edit.translate"].trigger()
        accept = user.name_a_file(table.name)
        return user.row(title, accept, lambda: workspace.front and workspace.front.title() == table.name)

    def enter():
        tab.model.setData(tab.texts.table.currentIndex(), "Айсберг!")

    def is_idle():
        return not tab.clerk.busy

    yield opened("start a translation")
    workspace.close_tab(workspace.tabs.currentIndex())
    rows = [replace(row, translation=f"Реплика {n} о корабле.") for n, row in enumerate(read_rows(table))]
    write_rows(table, rows)
    yield opened(f"… open it with all {len(rows):,} rows filled")
    tab = workspace.front
    yield user.row("… enter a cell", enter, is_idle)
    yield user.row("… search it", lambda: tab.texts.search.setText("weather"))
    yield user.row("… list its problems", lambda: tab.texts.shown.setCurrentIndex(2))
    yield user.row("… show the voices", lambda: tab.pages.setCurrentWidget(tab.media))
    user.push(tab, "Make Mod")
    yield user.row(
        "… make the mod", user.name_a_file("ru.dfmod"), lambda: "is made" in workspace.messages.text
    )


FEATURES = {"maps": _maps, "search": _search, "rename": _rename, "why": _why_not, "translation": _translation}
_INDEXING = {"first": "behind the Problems dock", "cached": "the same in a later run"}


def _in_the_window(folder, indexing, *features):
    with Studio() as studio:
        studio.window.opener.open(folder)
        studio.until(lambda: studio.driver.session is not None)
        studio.wait(2)
        user = _User(studio, folder)
        yield from _problems(user, _INDEXING[indexing])
        for feature in features:
            yield from FEATURES[feature](user)


if __name__ == "__main__":
    print(json.dumps(list(_in_the_window(Path(sys.argv[1]), *sys.argv[2:]))))
