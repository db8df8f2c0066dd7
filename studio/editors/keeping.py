"""Saving the project, asking before unsaved work is lost, and offering back what a crash left."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication, QDialog, QHBoxLayout, QVBoxLayout, QWidget

from core.authoring.project.loose import FileProject
from core.authoring.project.modded import ModProject
from core.authoring.project.project import Project
from core.formats.errors import FileError, LimitError
from core.game.mods.storage import SUFFIX
from studio.actions import Action, Actions
from studio.editors.common.messages import sentence
from studio.editors.workspace import Workspace
from studio.widgets import Banner, ask_for_path, button, file_stem, label, present

MOD_FILES = f"Mods (*{SUFFIX})"


class Keeper:
    def __init__(self, window: QWidget, actions: Actions, workspace: Workspace, banner: Banner) -> None:
        self._window = window
        self._workspace = workspace
        self._banner = banner
        self._complaint = ""
        self._project: Project | None = None
        self._save = actions.add(
            Action("file.save", "&Save Edits", "File", 1, "content-save-edit-outline", ("Ctrl+S",), True),
            self.save,
        )
        self._save_as = actions.add(Action("file.save_as", "Save Edits &As…", "File", 1), self._ask_where)

    @property
    def unsaved(self) -> bool:
        drafts = any(page.editor.has_draft() for page in self._workspace.pages)
        return self._project is not None and (self._project.dirty or drafts)

    def use(self, project: Project | None) -> None:
        self._project = project
        self._save.setEnabled(project is not None)
        self._save_as.setEnabled(isinstance(project, ModProject | FileProject))
        if project:
            self._offer_recovery(project)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """`then` is called once the work is safe."""
        if path := self._workspace.project.path:
            self._write(path, then)
        else:
            self._ask_where(then)

    def before_leaving(self, go_on: Callable[[], object]) -> None:
        self._finish_edits()
        if not self.unsaved:
            go_on()
            return
        answers = {"Discard": go_on, "Cancel": lambda: None, "Save": lambda: self.save(go_on)}
        self._ask(
            "Unsaved Edits", f"Your edits to {self._workspace.project.game.name} are not saved.", answers
        )

    def _ask_where(self, then: Callable[[], object] = lambda: None) -> None:
        project = self._workspace.project
        if isinstance(project, ModProject):
            title, files = "Save Your Edits as a Mod", MOD_FILES
            name = file_stem(project.info.name or "My mod") + SUFFIX
        else:
            title, files, name = "Save the File", "All files (*)", str(project.game.path)
        suggestion = str(project.path or name)
        ask_for_path(
            self._window, title, lambda path: self._write(path, then), files=files, save_as=suggestion
        )

    def _write(self, path: Path, then: Callable[[], object]) -> None:
        self._finish_edits()
        workspace = self._workspace
        for page in workspace.pages:
            if not page.editor.flush():
                workspace.tabs.setCurrentWidget(page)
                workspace.wanted.emit()
                self._complain(f"Not saved: what you typed in {page.editor.title()} cannot be applied.")
                return
        workspace.messages.clear()
        try:
            workspace.project.save(path)
        except (FileError, LimitError) as error:
            self._complain(sentence(f"Not saved: {error}"))
            return
        self._banner.retract(self._complaint)
        if not workspace.messages.text:
            workspace.messages.tell(f"Saved to {path}", "accent")
        then()

    def _complain(self, text: str) -> None:
        self._complaint = text
        self._banner.tell(text)

    def _offer_recovery(self, project: Project) -> None:
        work = next(iter(project.unsaved_work()), None)
        if work is None:
            return

        def recover() -> None:
            try:
                project.recover(work)
            except (FileError, LimitError) as error:
                self._complain(sentence(f"The work cannot be recovered: {error}"))

        question = f"dfstudio stopped before your edits of {work.when:%Y-%m-%d %H:%M} were saved."
        self._ask(
            "Unsaved Work", question, {"Discard": work.discard, "Later": lambda: None, "Recover": recover}
        )

    def _ask(self, title: str, question: str, answers: dict[str, Callable[[], object]]) -> None:
        """The first answer loses something and stands apart. The last is the default."""
        dialog = QDialog(self._window)
        dialog.setWindowTitle(title)
        row = QHBoxLayout()
        buttons = [button(text, dialog.accept) for text in answers]
        for each, run in zip(buttons, answers.values(), strict=True):
            each.clicked.connect(lambda _=False, run=run: run())
            row.addWidget(each)
        row.insertStretch(1)
        column = QVBoxLayout(dialog)
        column.setContentsMargins(20, 20, 20, 16)
        column.setSpacing(16)
        column.addWidget(label(question))
        column.addLayout(row)
        buttons[-1].setDefault(True)
        buttons[-1].setFocus()
        present(dialog)

    def _finish_edits(self) -> None:
        # A field takes what was typed into it when it loses the focus.
        if focus := QApplication.focusWidget():
            focus.clearFocus()
            focus.setFocus()
        self._workspace.pending.finish()
