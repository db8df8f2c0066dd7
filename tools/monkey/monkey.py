"""Random commands, clicks and keys, and a count of what they leave alive."""

import gc
import re
from collections import Counter, deque
from collections.abc import Callable
from pathlib import Path
from random import Random

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QAction, QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QTabBar,
    QWidget,
)

from studio.docks import Layout
from studio.editors.saves.window import SaveWindow
from studio.focus import is_in_view
from studio.help.viewer import ManualWindow
from studio.titled_dock import DOCK_BUTTON
from studio.widgets import Progress
from studio.window import MainWindow
from tools.file_dialogs import answer
from tools.monkey.files import Files

_LEFT = Qt.MouseButton.LeftButton
_KEYS = "Up Down Left Right Return Esc Tab Del Space F2 Home End PgDown F5 F7 F9 F10 F11 Ctrl+Z".split()
_WORDS = (
    "score",
    "act",
    "idle",
    "mousedown",
    "1",
    "-70000",
    '"',
    "<b>&",
    "tick ()",
    "quit ()",
    "due = 3",
    "",
)
_ENDING_THE_ROUND = ("file.quit", "file.close", "help.start", "file.demo")
HEAVY = ("Session", "Debugger", "Run", "ModProject", "Game")
_TRANSFER = re.compile("…|Import|Export|Replace")
_PATIENCE_MS = 120_000


class Monkey:
    """It follows no link, and chooses only files that it has made in the folder `scratch`."""

    def __init__(
        self, window: MainWindow, game: Path, scratch: Path, seed: int, transfers: float = 0.15
    ) -> None:
        """`transfers` is the share of moves that go straight for an import or an export."""
        self.latest: deque[str] = deque(maxlen=8)
        """What it has just done."""
        self.answered = Counter[str]()
        """File dialogs, by title."""
        self._window, self._game, self._dice = window, game, Random(seed)
        self._transfer_share = transfers
        self._files = Files(scratch, game, self._dice)

    def play_round(self, moves: int) -> Counter[str]:
        """Opens the game, works the window, and closes all. Counts what is still alive, by class."""
        self._open_game()
        for _ in range(moves):
            self._move()
            _wait(self._dice.choice((0, 1, 1, 20)))
        self._close_all()
        alive = Counter(type(each).__name__ for each in gc.get_objects() if type(each).__name__ in HEAVY)
        return alive + Counter(type(each).__name__ for each in self._window.findChildren(QObject))

    def _open_game(self) -> None:
        self._window.opener.open(self._game)
        self._let_work_end()

    def _let_work_end(self) -> None:
        for _ in range(_PATIENCE_MS // 10):
            if not any(each.isVisible() for each in self._window.findChildren(Progress)):
                break
            _wait(10)

    def _close_all(self) -> None:
        while front := self._in_front():
            front.hide() if isinstance(front, ManualWindow | SaveWindow) else front.close()
            _wait(1)
        for editor in self._window.findChildren(SaveWindow):
            editor.deleteLater()
        self._window.commands["view.play_only"].setChecked(False)
        self._window.opener.close()
        for _ in range(3):
            _wait(50)
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            gc.collect()

    def _in_front(self) -> QWidget | None:
        others = (w for w in QApplication.topLevelWidgets() if isinstance(w, QDialog | SaveWindow))
        return (
            QApplication.activePopupWidget()
            or QApplication.activeModalWidget()
            or next((each for each in others if each.isVisible()), None)
        )

    def _move(self) -> None:
        front, dice = self._in_front(), self._dice
        if isinstance(front, QFileDialog) and dice.random() < 0.9:
            path = self._files.choose(front)
            self.answered[front.windowTitle()] += 1
            self._do(f"{front.windowTitle()}: {path.name}", lambda: answer(front, path))
            # Or it would cancel nearly every import.
            if dice.random() < 0.8:
                self._let_work_end()
        elif front and (isinstance(front, QFileDialog | ManualWindow) or dice.random() < 0.2):
            self._do(f"close {type(front).__name__}", front.close)
        elif isinstance(front, QMenu) and front.actions():
            item = dice.choice(front.actions())
            at = front.actionGeometry(item).center()
            self._do(f"choose {item.text()}", lambda: QTest.mouseClick(front, _LEFT, pos=at))
        elif front is None and dice.random() < self._transfer_share:
            self._transfer()
        elif front is None and dice.random() < 0.25:
            self._command()
        else:
            self._work(front or self._window)

    def _transfer(self) -> None:
        """One of the front editor's actions that may ask for a file, which clicks would seldom reach."""
        page = self._window.editing.workspace.tabs.currentWidget()
        actions = page.findChildren(QAction) if page and is_in_view(page) else []
        # pyqtgraph makes some that are in no menu.
        offered = [each for each in actions if each.isEnabled() and each.associatedObjects()]
        transfers = [each for each in offered if _TRANSFER.search(each.text())]
        if transfers and self._dice.random() < 0.85:
            action = self._dice.choice(transfers)
            self._do(action.text(), action.trigger)
        else:
            self._open_a_file()

    def _open_a_file(self) -> None:
        if project := self._window.opener.project:
            key = self._dice.choice(list(project.game.keys()))
            self._window.commands["view.play_only"].setChecked(False)
            self._do(f"open {key}", lambda: self._window.files.opened.emit(key, None))

    def _command(self) -> None:
        window, dice = self._window, self._dice
        if not window.docks.layout.has_editors and dice.random() < 0.5:
            window.commands["view.play_only"].setChecked(False)
            self._do("layout.debug", lambda: window.docks.choose(Layout.DEBUG))
        elif window.opener.project and dice.random() < 0.1:
            self._open_a_file()
        else:
            usable = [(d.id, a) for d, a in window.commands if a.isEnabled() and a.isVisible()]
            name, action = dice.choice([each for each in usable if each[0] not in _ENDING_THE_ROUND])
            self._do(name, action.trigger)

    def _work(self, front: QWidget) -> None:
        dice = self._dice
        parts = [each for each in front.findChildren(QWidget) if _is_worth_working(each)]
        part = dice.choice(parts or [front])
        surface = part.viewport() if isinstance(part, QAbstractItemView) else part
        # Lists are filled from the top.
        at = QPoint(dice.randrange(surface.width() or 1), int(dice.random() ** 2 * surface.height()))
        name, kind = (
            f"{type(part).__name__} {part.toolTip()} in {type(part.parent()).__name__}",
            dice.random(),
        )
        if isinstance(part, QLineEdit):
            part.selectAll()
            word = dice.choice(_WORDS)
            self._do(f"type {word!r} in {name}", lambda: _type(part, word))
        elif kind < 0.5 or isinstance(part, QAbstractButton | QTabBar | QComboBox):
            self._do(f"click {name}", lambda: QTest.mouseClick(surface, _LEFT, pos=at))
        elif kind < 0.65:
            QTest.mouseClick(surface, _LEFT, pos=at)
            self._do(f"double-click {name}", lambda: QTest.mouseDClick(surface, _LEFT, pos=at))
        elif kind < 0.8:
            self._do(f"right-click {name}", lambda: _ask_for_menu(surface, at))
        else:
            keys = dice.choice(_KEYS)
            part.setFocus()
            self._do(f"{keys} in {name}", lambda: QTest.keySequence(part, QKeySequence(keys)))

    def _do(self, what: str, move: Callable[[], object]) -> None:
        self.latest.append(what)
        move()


def _is_worth_working(part: QWidget) -> bool:
    takes_input = isinstance(part, QAbstractButton | QTabBar) or part.focusPolicy() != Qt.FocusPolicy.NoFocus
    is_a_docks_own = part.objectName() == DOCK_BUTTON
    return takes_input and not is_a_docks_own and part.isEnabled() and is_in_view(part)


def _wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop, loop.quit)
    loop.exec()


def _ask_for_menu(surface: QWidget, at: QPoint) -> None:
    # Some of Qt's own menus do not return until they are closed.
    closer = QTimer(interval=20)
    closer.timeout.connect(lambda: (menu := QApplication.activePopupWidget()) and menu.close())
    closer.start()
    reason = QContextMenuEvent.Reason.Mouse
    QApplication.sendEvent(surface, QContextMenuEvent(reason, at, surface.mapToGlobal(at)))
    closer.stop()


def _type(line: QLineEdit, word: str) -> None:
    QTest.keyClicks(line, word)
    QTest.keyClick(line, Qt.Key.Key_Return)
