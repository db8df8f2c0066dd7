"""Runs any statement in the game, and shows the value of any expression."""

from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from core.debug.inspection.watches import read_expression
from core.debug.source.words import WordClass, words_of
from core.debug.values import check_expression, literal
from core.engine.outputs import ConsoleReply, Message, Notice
from core.formats.errors import LimitError
from studio.debugger.entry import ScriptLine
from studio.debugger.host import Host
from studio.debugger.panel import Panel
from studio.rows import SMALLEST
from studio.theme import code_font
from studio.widgets import follow_the_end

_KEPT_LINES = 2000


class ConsolePanel(Panel):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        advice = "Type an expression or a statement below. Tab completes, and Up recalls."
        self.output = QPlainTextEdit(readOnly=True, placeholderText=advice, maximumBlockCount=_KEPT_LINES)
        self.output.setFont(code_font())
        self.output.setMinimumSize(SMALLEST)
        follow_the_end(self.output)
        self.entry = ScriptLine(host, "")
        self.entry.entered.connect(self._run)
        self._awaited = False
        host.player.noticed.connect(self._notice)
        self.column.addWidget(self.output)
        self.column.addWidget(self.entry)
        self.setFocusProxy(self.entry)

    def refresh(self) -> None:
        frame = self.host.frame
        self.entry.setPlaceholderText(f"In {frame.handler} of {frame.me}" if frame else "In the running game")

    def _run(self, line: str) -> None:
        debugger = self.host.debugger
        self.entry.clear()
        self._write(f"> {line}", bold=True)
        try:
            check_expression(line, debugger.game.code_page)
            is_a_look = not _assigns(line)
        except LimitError:
            is_a_look = False
        # A mere look is no input, so it neither enters the recording nor starts a branch.
        if is_a_look:
            reading = read_expression(debugger.session.engine, line, self.host.depth)
            self._write(f"Error: {reading.text}" if reading.failed else reading.text)
        else:
            self._awaited = True
            self.host.run_line(line, self._reply)

    def _reply(self, reply: ConsoleReply) -> None:
        if reply.error:
            is_numbered = reply.error.startswith("error")
            self._write(f"E{reply.error[1:]}" if is_numbered else f"Error: {reply.error}")
        elif reply.value is not None:
            self._write(literal(reply.value, self.host.debugger.game.code_page))

    def _notice(self, notice: Notice) -> None:
        if self._awaited and isinstance(notice, Message):
            self._write(self.host.debugger.game.code_page.decode(notice.text))
        self._awaited &= not isinstance(notice, ConsoleReply)

    def _write(self, text: str, *, bold: bool = False) -> None:
        cursor, style = QTextCursor(self.output.document()), QTextCharFormat()
        style.setFontWeight(700 if bold else 400)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText(text if self.output.document().isEmpty() else f"\n{text}", style)


def _assigns(line: str) -> bool:
    """`score = 1` also reads as a comparison."""
    words = words_of(line)
    return len(words) > 1 and words[0].kind is WordClass.VARIABLE and words[1].text == "="
