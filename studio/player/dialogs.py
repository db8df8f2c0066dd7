"""The game's own notes, questions and lines of text."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QVBoxLayout, QWidget

from core.engine.outputs import NoteDialog, QuestionDialog, TextDialog
from core.formats.errors import LimitError
from core.formats.scripts.tokens import LONGEST_TEXT
from core.game.game import Game
from studio.widgets import label

_Button = QDialogButtonBox.StandardButton
_BUTTONS = {
    NoteDialog: _Button.Ok,
    QuestionDialog: _Button.Yes | _Button.No,
    TextDialog: _Button.Ok | _Button.Cancel,
}


class GameDialog(QDialog):
    """Once it has finished, `answer` is what the engine is to be told."""

    def __init__(
        self, request: NoteDialog | QuestionDialog | TextDialog, game: Game, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(game.name)
        self.answer: bool | bytes | None = False if isinstance(request, QuestionDialog) else None
        self._request = request
        self._code_page = game.code_page
        text = request.prompt if isinstance(request, TextDialog) else request.text
        self._line = QLineEdit(self)
        self._line.setVisible(isinstance(request, TextDialog))
        self._problem = label(role="error", wrap=True)
        self._problem.hide()
        buttons = QDialogButtonBox(_BUTTONS[type(request)])
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        column = QVBoxLayout(self)
        column.setContentsMargins(20, 20, 20, 16)
        column.setSpacing(14)
        column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        prompt = label("\n".join(game.code_page.decode(text).splitlines()), wrap=True)
        prompt.setMinimumWidth(340)
        for widget in (prompt, self._line, self._problem, buttons):
            column.addWidget(widget)
        if not isinstance(request, TextDialog):
            first = buttons.button(_Button.Yes) or buttons.button(_Button.Ok)
            first.setDefault(True)
            first.setFocus(Qt.FocusReason.OtherFocusReason)

    def accept(self) -> None:
        try:
            self.answer = self._typed() if isinstance(self._request, TextDialog) else True
        except LimitError as error:
            self._problem.setText(f"The game cannot take that: {error}.")
            self._problem.show()
        else:
            super().accept()

    def _typed(self) -> bytes:
        line = self._code_page.encode(self._line.text())
        if len(line) > LONGEST_TEXT:
            raise LimitError(f"it is {len(line)} bytes long, and the limit is {LONGEST_TEXT}")
        return line
