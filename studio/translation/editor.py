"""The tab in which a game is translated."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QHideEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout

from core.analysis.index.memory import is_large, uncollected
from core.analysis.translation.making import Made, make_translation_mod
from core.authoring.project.modded import ModProject
from core.authoring.project.project import Edited
from core.authoring.project.shelf import Shelf
from core.formats.errors import FileError
from core.formats.text import CodePage
from core.game.mods.storage import SUFFIX
from studio.editors.common.editor import Context, Editor, OwnSteps
from studio.editors.common.messages import sentence
from studio.editors.common.panes import Tabs
from studio.editors.common.slow_work import Report, work_slowly
from studio.editors.common.steps import Steps
from studio.translation.clerk import Clerk
from studio.translation.media_page import MediaPage
from studio.translation.model import RowsModel
from studio.translation.texts_page import TextsPage
from studio.widgets import ask_for_path, button, label


class TranslationEditor(Editor):
    HINT = "Each translation is saved as you enter it. Make Mod takes the texts, pictures and voices."

    def __init__(self, context: Context, clerk: Clerk) -> None:
        super().__init__(context, "")
        self.clerk, self.model = clerk, RowsModel(clerk)
        self._sheet = clerk.sheet
        self._mod: Path | None = None
        self._step_names: tuple[str | None, str | None] = None, None

    def build(self) -> Steps:
        sheet, clerk = self._sheet, self.clerk
        yield None
        self.texts = TextsPage(self.model)
        yield None
        self.media = MediaPage(self.context, sheet.translator.game, sheet.media_folder)
        yield None
        yield from self.media.laying_out()
        yield None
        self.pages, self._code_pages = Tabs(documentMode=True), QComboBox()
        self.pages.addTab(self.texts, "Texts")
        yield None
        self.pages.addTab(self.media, "Pictures and Voices")
        yield None
        self._code_pages.addItems(["", *(page.title for page in CodePage)])
        self._code_pages.setToolTip("The code page that the mod sets")
        self._code_pages.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._progress = label(role="muted")
        below, column = QHBoxLayout(), QVBoxLayout(self)
        below.addWidget(self._progress, 1)
        below.addWidget(self._code_pages)
        below.addWidget(button("Make Mod", self._ask_for_mod, "puzzle-outline", primary=True))
        yield None
        column.addWidget(self.pages, 1)
        column.addLayout(below)

        self._code_pages.currentIndexChanged.connect(self._choose_code_page)
        self.model.changed.connect(self.refresh)
        clerk.failed.connect(self._complain)
        clerk.progressed.connect(self._progress.setText)
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.applicationStateChanged.connect(self._take_in_changes)
        self.setFocusProxy(self.texts)

    def refresh(self) -> None:
        clerk = self.clerk
        self._progress.setText(clerk.proof.progress)
        self._code_pages.setItemText(
            0, "Automatic" + f": {clerk.proof.code_page.title}" * (not clerk.chosen_code_page)
        )
        if not clerk.busy:
            self._step_names = self._sheet.undo_name, self._sheet.redo_name
        self.steps_changed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self.steps_changed.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self.steps_changed.emit()

    def own_steps(self) -> OwnSteps | None:
        if not self.isVisible():
            return None
        sheet = self._sheet
        return OwnSteps(*self._step_names, lambda: self._step(sheet.undo), lambda: self._step(sheet.redo))

    def concerns(self, edited: Edited) -> bool:
        return False

    def title(self) -> str:
        return self._sheet.path.name

    def has_draft(self) -> bool:
        self.clerk.settle()
        return bool(self._sheet.unsaved)

    def flush(self) -> bool:
        if self.has_draft():
            self.clerk.do(self._sheet.save)
        return not self.has_draft()

    def release(self) -> None:
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.applicationStateChanged.disconnect(self._take_in_changes)
        self.clerk.close()
        self.media.release()

    def _complain(self, error: FileError) -> None:
        self.context.messages.tell(sentence(f"Not saved: {error}" if self.has_draft() else error))

    def _step(self, step: Callable[[], object]) -> None:
        self.pages.setCurrentWidget(self.texts)
        self.clerk.do(step, lambda: self.texts.go_to(self._sheet.last_edited))

    def _choose_code_page(self, index: int) -> None:
        self.clerk.chosen_code_page = [None, *CodePage][index]
        self.clerk.do(lambda: None, self.model.relist)

    def _take_in_changes(self) -> None:
        self.clerk.do(self._sheet.reload)

    def _ask_for_mod(self) -> None:
        if self._mod:
            self._make_mod(self._mod)
        else:
            name = str(self._sheet.path.with_suffix(SUFFIX))
            ask_for_path(
                self, "Save the Translation as a Mod", self._make_mod, files=f"*{SUFFIX}", save_as=name
            )

    def _make_mod(self, path: Path) -> None:
        sheet, clerk, project = self._sheet, self.clerk, self.context.project

        def make(report: Report) -> tuple[Made, Shelf | None]:
            rows, chosen = clerk.proof.rows, clerk.chosen_code_page
            with uncollected(lasting=is_large(sheet.translator.game)):
                made = make_translation_mod(sheet.translator, rows, chosen, sheet.media_folder, path, report)
                return made, project.shelf_with(path) if isinstance(project, ModProject) else None

        def begin() -> None:
            title = f"Making {path.name}"
            work_slowly(self, self.context.messages, title, make, lambda both: self._turn_on(path, *both))

        clerk.do(sheet.reload, begin)

    def _turn_on(self, path: Path, made: Made, shelf: Shelf | None) -> None:
        project, messages = self.context.project, self.context.messages
        texts, files, problems = made
        self._mod = path
        if shelf and isinstance(project, ModProject):
            project.use_shelf(shelf, f"Turn on {path.stem}")
        said = f"{path.name} is made{' and on' * isinstance(project, ModProject)}. Texts: {texts:,}."
        if files:
            said += f" Pictures and voices: {files:,}."
        if problems:
            said += f" Problems: {len(problems):,}. The first: {sentence(problems[0])}"
        messages.tell(said, "warning" if problems else "accent")
