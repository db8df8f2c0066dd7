"""The way into the translation table, which is imported only when it is taken."""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from core.analysis.index.memory import is_large, uncollected
from core.game.game import Game
from studio.actions import Action
from studio.editors.common.slow_work import Report, work_slowly
from studio.editors.common.steps import Steps
from studio.lull import Lull
from studio.widgets import ask_for_path

if TYPE_CHECKING:
    from core.analysis.translation.proofs import Proof, Proofreader
    from core.analysis.translation.worksheet import Worksheet
    from studio.window import MainWindow


def install_translation(window: "MainWindow") -> None:
    def ask() -> None:
        title, files = "Open or Start a Translation", "Translations (*.csv *.po)"
        dialog = ask_for_path(
            window, title, lambda path: _open(window, path), files=files, save_as="translation.csv"
        )
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.setLabelText(QFileDialog.DialogLabel.Accept, "Open")

    action = window.commands.add(Action("edit.translate", "&Translate…", "Edit", 3, "translate"), ask)
    action.setEnabled(False)
    window.opener.project_changed.connect(lambda: action.setEnabled(window.player.game is not None))


def _open(window: "MainWindow", path: Path) -> None:
    workspace = window.editing.workspace
    project = workspace.project
    # Without its mods, since one of them may be this very translation.
    game = project.game if project.game.sources else project.game.at(0)

    def show(read: "tuple[Worksheet, Proofreader, Proof]") -> None:
        from studio.translation.clerk import Clerk
        from studio.translation.editor import TranslationEditor

        if window.opener.project is project:
            workspace.open_tab_in_steps(
                str(path), lambda: TranslationEditor(workspace, Clerk(*read)), "translate"
            )

    def beginning() -> Steps:
        # The dialog's going and the new layout each have the whole window painted.
        yield Lull().wait
        # Before the work, since what goes wrong is told under the tabs.
        workspace.wanted.emit()
        yield Lull().wait
        title = "Reading the game's texts"
        work_slowly(window, workspace.messages, title, lambda report: _read(game, path, report), show)

    workspace.stepper.add(beginning())


def _read(game: Game, path: Path, report: Report) -> "tuple[Worksheet, Proofreader, Proof]":
    from core.analysis.translation.proofs import Proofreader
    from core.analysis.translation.translating import Translator
    from core.analysis.translation.worksheet import Worksheet

    importlib.import_module("studio.translation.editor")
    with uncollected(lasting=is_large(game)):
        translator = Translator(game, report)
        report(f"Reading {path.name}…")
        sheet, proofreader = Worksheet(translator, path), Proofreader(translator)
        return sheet, proofreader, proofreader.read(sheet.rows, None, report)
