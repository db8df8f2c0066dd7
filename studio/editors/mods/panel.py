"""The mods of the open game: which are on, in what order, and which takes the edits."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QVBoxLayout, QWidget

from core.authoring.editing.tables import reordered
from core.authoring.project.modded import ModProject
from core.authoring.project.project import Project
from core.authoring.project.shelf import ListedMod
from core.formats.errors import FileError
from core.game.mods.choices import ModChoice
from studio.editors.common.messages import sentence
from studio.editors.common.panes import Tools
from studio.editors.keeping import MOD_FILES, Keeper
from studio.editors.mods.review import ReviewTab, own_name
from studio.editors.workspace import Workspace
from studio.theme import icon
from studio.widgets import ask_for_path

_Check = Qt.CheckState


class ModsPanel(QWidget):
    """The last row is the mod being edited, which is always on and always last."""

    def __init__(self, workspace: Workspace, keeper: Keeper) -> None:
        super().__init__()
        self._workspace = workspace
        self._keeper = keeper
        self._project: ModProject | None = None
        self._refusal = ""
        self.list = QListWidget()
        self.list.setSpacing(1)
        self.details = QPlainTextEdit(readOnly=True)
        tools, below = Tools(self), Tools(self)
        self._tools = tools, below
        tools.add("Install…", "package-down", self._ask_for_mod, labelled=True)
        self._new = tools.add("New Mod", "plus", lambda: self._edit(None), labelled=True)
        tools.addSeparator()
        self._changes = below.add("Changes", "file-compare", self._review, labelled=True)
        self._for_listed: list[QAction] = [
            below.add("Edit This Mod", "pencil-outline", self._edit_listed, labelled=True),
            tools.add("Load Earlier", "arrow-up", lambda: self._move(-1)),
            tools.add("Load Later", "arrow-down", lambda: self._move(1)),
            tools.add("Take off the List", "playlist-remove", self._remove),
        ]
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 0, 0, 4)
        column.setSpacing(2)
        column.addWidget(tools)
        column.addWidget(self.list, 1)
        column.addWidget(self.details, 1)
        column.addWidget(below)
        self.list.currentRowChanged.connect(self._choose)
        self.list.itemDoubleClicked.connect(self._review)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.list.itemChanged.connect(self._switch)
        self.use(None)

    def use(self, project: Project | None) -> None:
        self._project = project if isinstance(project, ModProject) else None
        for tools in self._tools:
            tools.setEnabled(self._project is not None)
        self.refresh()

    def refresh(self) -> None:
        """The rows are changed in place, since a click on one may be what led here."""
        self._refusal = ""
        count = len(self._mods) + 1 if self._project else 0
        self.list.blockSignals(True)
        while self.list.count() > count:
            self.list.takeItem(0)
        while self.list.count() < count:
            self.list.insertItem(0, QListWidgetItem())
        for row, mod in enumerate(self._mods):
            item = self.list.item(row)
            item.setText(mod.info.name)
            item.setCheckState(_Check.Checked if mod.enabled else _Check.Unchecked)
            mark = ("alert-circle", "error") if mod.fault else ("alert", "warning") if mod.warnings else None
            item.setIcon(icon(*mark or ("puzzle-outline", "muted")))
        if self._project:
            own = self.list.item(count - 1)
            own.setText(own_name(self._project) + (" (not saved)" if self._project.dirty else ""))
            own.setIcon(icon("pencil", "accent"))
            if self._row < 0:
                self.list.setCurrentItem(own)
        self.list.blockSignals(False)
        self._describe()

    def install(self, path: Path) -> None:
        if self._attempt("Not installed", lambda project: project.switch(path)):
            listed = [mod.path for mod in self._mods] + [path.resolve()]
            self.list.setCurrentRow(listed.index(path.resolve()))

    @property
    def _mods(self) -> tuple[ListedMod, ...]:
        return self._project.mods if self._project else ()

    @property
    def _row(self) -> int:
        return self.list.currentRow()

    @property
    def _listed(self) -> ListedMod | None:
        return self._mods[self._row] if 0 <= self._row < len(self._mods) else None

    def _choose(self) -> None:
        self._refusal = ""
        self._describe()

    def _describe(self) -> None:
        mod, project = self._listed, self._project
        for action in self._for_listed:
            action.setEnabled(mod is not None)
        self._changes.setEnabled(project is not None)
        self._new.setEnabled(project is not None and (project.dirty or project.path is not None))
        if project is None:
            lines = [
                "Mods are for a whole, finished game. A source folder or a lone file takes edits itself."
            ]
        elif mod is None:
            lines = ["Your edits go to this mod.", str(project.path or "File > Save Edits gives it a file.")]
        else:
            fault = [sentence(f"It is not in effect: {mod.fault}")] if mod.fault else []
            by = mod.info.author and f"By {mod.info.author}"
            lines = [*fault, *mod.warnings, by, mod.info.description, str(mod.path)]
        self.details.setPlainText(self._refusal or "\n".join(filter(None, lines)))
        self.details.setProperty("role", "error" if self._refusal or (mod and mod.fault) else None)
        self.details.style().polish(self.details)

    def _attempt(self, outcome: str, act: Callable[[ModProject], object]) -> bool:
        if self._project is None:
            return False
        try:
            act(self._project)
        except FileError as error:
            self.refresh()
            self._refusal = sentence(f"{outcome}. {error}")
            self._describe()
            return False
        return True

    def _ask_for_mod(self) -> None:
        ask_for_path(self, "Install a Mod", self.install, files=MOD_FILES)

    def _switch(self, item: QListWidgetItem) -> None:
        mod, on = self._mods[self.list.row(item)], item.checkState() == _Check.Checked
        self.list.setCurrentItem(item)
        outcome = f"{mod.info.name} stays {'off' if on else 'on'}"
        self._attempt(outcome, lambda project: project.switch(mod.path, on))

    def _arrange(self, choices: list[ModChoice], name: str) -> bool:
        return self._attempt("The list stays as it was", lambda project: project.arrange(choices, name))

    def _move(self, by: int) -> None:
        place, choices = self._row + by, [mod.choice for mod in self._mods]
        if 0 <= place < len(choices) and self._arrange(reordered(choices, self._row, place), "Reorder Mods"):
            self.list.setCurrentRow(place)

    def _remove(self) -> None:
        self._arrange(
            [mod.choice for mod in self._mods if mod is not self._listed], "Take a Mod off the List"
        )

    def _edit_listed(self) -> None:
        self._edit(self._mods[self._row].path)

    def _edit(self, path: Path | None) -> None:
        def edit() -> None:
            if self._attempt("It cannot be edited", lambda project: project.edit_mod(path)):
                self.list.setCurrentRow(len(self._mods))

        self._keeper.before_leaving(edit)

    def _review(self) -> None:
        if (project := self._project) and self._changes.isEnabled():
            path, workspace = self._listed.path if self._listed else None, self._workspace
            workspace.open_tab("", f"mod {path}", lambda: ReviewTab(workspace, project, path), "file-compare")
