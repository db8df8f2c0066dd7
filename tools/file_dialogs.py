"""Answers one of Qt's own file dialogs as a user would, by typing a path."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit


def answer(dialog: QFileDialog, path: Path) -> None:
    """The question whether to replace a file is passed over. The dialog stays if it objects otherwise."""
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.findChildren(QLineEdit, "fileNameEdit")[0].setText(str(path))
    dialog.accept()
