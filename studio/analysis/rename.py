"""The preview of a renaming."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLineEdit, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from core.analysis.index.index import Index
from core.analysis.index.search import Hit
from core.analysis.renaming.renaming import Renaming
from core.analysis.renaming.rules import require_renamable
from core.formats.errors import FileError, LimitError
from studio.analysis.aside import aside
from studio.analysis.panel import place_of
from studio.editors.common.messages import sentence
from studio.editors.common.steps import Stepper, Steps
from studio.editors.workspace import Workspace
from studio.lull import Lull
from studio.theme import INKS
from studio.widgets import Progress, button, label

_ROWS_A_STEP = 200


class RenameDialog(QDialog):
    def __init__(self, workspace: Workspace, index: Index, kind: str, name: bytes) -> None:
        require_renamable(index, kind, name.lower())
        super().__init__(workspace.window())
        self._workspace, self._index, self._old = workspace, index, index.game.code_page.decode(name)
        self.setWindowTitle(f"Rename the {kind.title()}")
        self.field = QLineEdit(self._old)
        self.field.selectAll()
        self.complaint = label(role="error", wrap=True)
        self.preview = QTreeWidget(columnCount=2)
        self.preview.setHeaderHidden(True)
        self.preview.setUniformRowHeights(True)
        self.preview.setColumnWidth(0, 400)
        self._renaming: Renaming | None = None
        self._ticks: list[QTreeWidgetItem] = []
        self._progress = Progress()
        self._go = button("Rename", self._begin, primary=True)
        self._go.setDefault(True)
        top, bottom, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(label(f"New name for every {kind} called {self._old}"))
        top.addWidget(self.field, 1)
        bottom.addWidget(self.complaint, 1)
        bottom.addWidget(button("Cancel", self.reject))
        bottom.addWidget(self._go)
        column.addLayout(top)
        column.addWidget(self.preview, 1)
        column.addWidget(self._progress)
        column.addLayout(bottom)
        self.resize(800, 460)
        self.stepper = Stepper(self)
        self.stepper.add(self._previewing(kind, name))
        self.rejected.connect(self.stepper.abandon)

    def _previewing(self, kind: str, name: bytes) -> Steps:
        self._progress.begin(f"Looking for {self._old}…")
        yield Lull().wait
        try:
            renaming = yield from aside(self._index, lambda: Renaming(self._index, kind, name))
        except (LimitError, FileError) as error:
            self.complaint.setText(sentence(f"Not renamed: {error}"))
            self._go.setEnabled(False)
        else:
            yield from self._listing("Will be changed", [each.hit for each in renaming.sure])
            possible = [each.hit for each in renaming.possible]
            yield from self._listing("May mean it: tick those to change", possible, to_tick=True)
            yield from self._listing(
                "Computed, and so not changed: look at these yourself", renaming.computed
            )
            self._renaming = renaming
        self._progress.hide()

    def _listing(self, heading: str, hits: list[Hit], *, to_tick: bool = False) -> Steps:
        if not hits:
            return
        group = QTreeWidgetItem(self.preview, [f"{heading} ({len(hits)})"])
        group.setFirstColumnSpanned(True)
        group.setForeground(0, QBrush(INKS["accent"]))
        for start in range(0, len(hits), _ROWS_A_STEP):
            items = [QTreeWidgetItem([hit.text, place_of(hit)]) for hit in hits[start : start + _ROWS_A_STEP]]
            for item in items if to_tick else ():
                item.setCheckState(0, Qt.CheckState.Unchecked)
                self._ticks.append(item)
            group.addChildren(items)
            yield None
        group.setExpanded(True)

    def _begin(self) -> None:
        self._go.setEnabled(False)
        self.stepper.add(self._renaming_to(self.field.text().strip()))

    def _renaming_to(self, new: str) -> Steps:
        workspace, project, renaming = self._workspace, self._workspace.project, self._renaming
        if renaming is None:
            return
        ticked = (each.checkState(0) == Qt.CheckState.Checked for each in self._ticks)
        chosen = [each for each, wanted in zip(renaming.possible, ticked, strict=True) if wanted]
        self._progress.begin(f"Renaming {self._old}…")
        try:
            change = yield from aside(self._index, lambda: project.read_ahead(renaming.change(new, chosen)))
            if any(page.editor.has_draft() for page in workspace.pages):
                raise LimitError("a script has typing that is not applied; apply or discard it first")
            if workspace.project.game is not self._index.game:
                raise LimitError("the game has changed since this preview; close it and begin again")
            project.apply(change, f"Rename {self._old}")
        except (LimitError, FileError) as error:
            self.complaint.setText(sentence(f"Not renamed: {error}"))
            self._progress.hide()
            self._go.setEnabled(True)
        else:
            self.field.setText(new)
            yield Lull().wait
            self.accept()
