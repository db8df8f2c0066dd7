"""What the debugger's docks have in common: they are built late, and work only while they can be seen."""

import functools
import pkgutil

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QStackedWidget, QToolBar, QVBoxLayout, QWidget

from core.engine.errors import ScriptError
from core.formats.errors import FileError
from studio.debugger.host import Host
from studio.editors.common.messages import sentence
from studio.editors.common.steps import Stepper, Steps
from studio.focus import is_in_view
from studio.widgets import button, label


class Panel(QWidget):
    """A subclass builds its widgets in `__init__`. `refresh` is called only while there is a debugger."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(2, 0, 2, 0)
        self.column.setSpacing(3)

    def refresh(self) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """The run has ended. Whatever keeps its log or timeline alive must go, even if nobody is looking."""

    def add_row(self, *parts: QWidget, stretch: int | None = None) -> None:
        """The part at `stretch` takes the spare width; without one, it stays empty."""
        row = QHBoxLayout()
        row.setSpacing(4)
        for index, part in enumerate(parts):
            row.addWidget(part, int(index == stretch))
        if stretch is None:
            row.addStretch()
        self.column.addLayout(row)


class PanelHolder(QStackedWidget):
    """`name` is the panel's class, as `module:Class`. The `stepper` builds it when it is first seen."""

    def __init__(self, host: Host, name: str, stepper: Stepper) -> None:
        super().__init__()
        self._host = host
        self._name = name
        self._panel: Panel | None = None
        self._stepper, self._is_preparing = stepper, False
        # It keeps the focus for the panel.
        self._instead = QWidget(focusPolicy=Qt.FocusPolicy.TabFocus)
        self.addWidget(self._instead)
        host.changed.connect(self.refresh)
        host.player.leaving.connect(lambda: self._panel.forget() if self._panel else None)

    @property
    def panel(self) -> Panel:
        if self.indexOf(panel := self._made()) < 0:
            self._adopt(panel)
        return panel

    def come_forward(self) -> None:
        """Its dock is about to be seen."""
        QTimer.singleShot(0, self, self.refresh)

    def importing(self) -> Steps:
        yield functools.partial(pkgutil.resolve_name, self._name)

    def refresh(self) -> None:
        if self._host.starting or not is_in_view(self):
            return
        if self._host.attached is None:
            self._excuse_with("This run began in play-only mode, without the debugger.")
        elif self._panel and (self.currentWidget() is self._panel or not self._is_preparing):
            self._fill(self._panel)
        elif not self._is_preparing:
            self._is_preparing = True
            self._stepper.add(self._preparing())

    def _preparing(self) -> Steps:
        try:
            yield from self.importing()
            self._made()
            yield None
            panel = self.panel
            yield None
            panel.ensurePolished()
            panel.resize(self.size())
            panel.column.activate()
            yield None
        finally:
            self._is_preparing = False
        self.refresh()

    def _made(self) -> Panel:
        if self._panel is None:
            self._panel = pkgutil.resolve_name(self._name)(self._host)
        return self._panel

    def _adopt(self, panel: Panel) -> None:
        self.addWidget(panel)
        if proxy := panel.focusProxy():
            self.setFocusProxy(proxy)
        for bar in panel.findChildren(QToolBar):
            for action in bar.actions():
                if not action.isSeparator():
                    bar.widgetForAction(action).setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _fill(self, panel: Panel) -> None:
        try:
            had_focus = self._instead.hasFocus()
            self.setCurrentWidget(panel)
            if had_focus:
                panel.setFocus()
            panel.refresh()
        except (FileError, ScriptError) as error:
            self._excuse_with(sentence(error))

    @functools.cached_property
    def _excuse(self) -> tuple[QLabel, QPushButton]:
        text = label(role="muted", wrap=True)
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        restart = button("Restart the Game", self._host.player.restart, "restart")
        self._instead.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        column = QVBoxLayout(self._instead)
        column.addStretch()
        column.addWidget(text)
        column.addWidget(restart, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addStretch()
        return text, restart

    def _excuse_with(self, reason: str) -> None:
        text, restart = self._excuse
        text.setText(reason)
        restart.setVisible(self._host.attached is None)
        self.setCurrentWidget(self._instead)
