"""The text of a script, with its gutter, colours and indentation."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip

from core.debug.source.completion import Completion
from core.debug.source.drafts import indent_of
from core.debug.source.problems import Problem
from studio.editors.scripts.gutter import Gutter, Marks
from studio.editors.scripts.highlighting import Highlighter
from studio.editors.scripts.suggestions import Suggestions
from studio.rows import plain_tip
from studio.theme import INKS, code_font, tint

_Move, _KEEP = QTextCursor.MoveOperation, QTextCursor.MoveMode.KeepAnchor
_Key = Qt.Key
_OUTDENTED = ("else", "case", "endif", "endfor", "endwhile", "endswitch", "endcode")


class ScriptText(QPlainTextEdit):
    """Its owner sets `explain` and `complete`."""

    definition_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(placeholderText="This script is empty. Start with Add Handler, above.")
        self.explain: Callable[[QTextCursor], str] = lambda cursor: ""
        self.complete: Callable[[str], list[Completion]] = lambda before: []
        self.problems: list[Problem] = []
        self.setFont(code_font())
        self.setTabStopDistance(self.fontMetrics().horizontalAdvance("    "))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self._highlighter = Highlighter(self.document())
        self._ground = INKS["base"].rgb()
        self.gutter = Gutter(self)
        self.suggestions = Suggestions(self, self._insert)
        self.blockCountChanged.connect(self._place_gutter)
        self.cursorPositionChanged.connect(self._decorate)

    @property
    def content(self) -> str:
        """`toPlainText` would turn the no-break spaces of a game's texts into plain ones."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    @property
    def line(self) -> int:
        return self.textCursor().blockNumber() + 1

    @property
    def before_cursor(self) -> str:
        cursor = self.textCursor()
        return cursor.block().text()[: cursor.positionInBlock()]

    def replace_content(self, text: str) -> None:
        """The cursor and the scrolling stay, and what was typed can no longer be undone here."""
        if text != self.content:
            line, column, top = self.line, len(self.before_cursor), self.verticalScrollBar().value()
            self.setPlainText(text)
            self.setTextCursor(self._cursor_at(line, column))
            self.verticalScrollBar().setValue(top)
        self.document().clearUndoRedoStacks()

    def go_to(self, line: int, column: int | None = None) -> None:
        """Without a column, to its first word."""
        text = self._cursor_at(line).block().text()
        cursor = self._cursor_at(line, len(text) - len(text.lstrip()) if column is None else column)
        is_in_view = self.viewport().rect().adjusted(0, 0, 0, -30).contains(self.cursorRect(cursor))
        self.setTextCursor(cursor)
        if not is_in_view:
            self.centerCursor()

    def show_marks(self, marks: Marks) -> None:
        # While the game plays, the same marks come several times a second. A breakpoint changes in place.
        if marks == self.gutter.marks and marks.running is None and not marks.breakpoints:
            return
        self.gutter.marks = marks
        self.gutter.update()
        self._decorate()

    def show_problems(self, problems: list[Problem]) -> None:
        self.problems = problems
        self._decorate()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # With nothing typed to take back, these keys are the project's.
            keys, document = QKeySequence.StandardKey, self.document()
            if (event.matches(keys.Undo) and not document.isUndoAvailable()) or (
                event.matches(keys.Redo) and not document.isRedoAvailable()
            ):
                event.ignore()
                return False
        if event.type() == QEvent.Type.PaletteChange and hasattr(self, "gutter"):
            self._follow_theme()
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        half = QPoint(self.fontMetrics().horizontalAdvance("9") // 2, 0)
        cursor = self.cursorForPosition(event.pos() - half)
        said = [each.cause for each in self.problems if each.line == cursor.blockNumber() + 1]
        text = "\n".join(filter(None, [self.explain(cursor), *said]))
        QToolTip.showText(event.globalPos(), text and plain_tip(text), self)
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_gutter()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.suggestions.hide()
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and not self.textCursor().hasSelection():
            self.definition_wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cursor = event.key(), self.textCursor()
        if key in (_Key.Key_Return, _Key.Key_Enter):
            cursor.beginEditBlock()
            self._outdent()
            cursor.insertText("\n")
            self._indent(self.line)
            cursor.endEditBlock()
            self.ensureCursorVisible()
        elif key == _Key.Key_Backtab or (key == _Key.Key_Tab and cursor.hasSelection()):
            self._shift(1 if key == _Key.Key_Tab else -1)
        elif key == _Key.Key_Space and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._suggest()
        else:
            super().keyPressEvent(event)
            if event.text().isalpha():
                self._follow_keyword()
            if event.text().isalnum() or event.text() == '"':
                self._suggest()

    def indent_all(self) -> None:
        cursor = self.textCursor()
        cursor.beginEditBlock()
        lines = self.content.split("\n")
        for at, line in enumerate(lines):
            tabs = indent_of(lines[:at], line) if line.strip() else 0
            lines[at] = "\t" * tabs + line.lstrip()
            self._set_indent(at + 1, tabs)
        cursor.endEditBlock()

    def _follow_keyword(self) -> None:
        """A closing word moves out as its last letter is typed, and back if it goes on to be a name."""
        word = self.textCursor().block().text().strip().lower()
        if word.isalpha() and (word in _OUTDENTED or word[:-1] in _OUTDENTED):
            cursor = self.textCursor()
            cursor.joinPreviousEditBlock()
            self._indent(self.line)
            cursor.endEditBlock()

    def _outdent(self) -> None:
        if self.textCursor().block().text().strip().lower().partition(" ")[0] in _OUTDENTED:
            self._indent(self.line)

    def _indent(self, line: int) -> None:
        lines = self.content.split("\n")
        self._set_indent(line, indent_of(lines[: line - 1], lines[line - 1]))

    def _shift(self, by: int) -> None:
        cursor, document = self.textCursor(), self.document()
        ends = cursor.selectionStart(), max(cursor.selectionStart(), cursor.selectionEnd() - 1)
        first, last = (document.findBlock(end).blockNumber() for end in ends)
        cursor.beginEditBlock()
        for number in range(first, last + 1):
            text = document.findBlockByNumber(number).text()
            self._set_indent(number + 1, max(0, len(text) - len(text.lstrip("\t")) + by))
        cursor.endEditBlock()

    def _set_indent(self, line: int, tabs: int) -> None:
        cursor = self._cursor_at(line)
        text = cursor.block().text()
        cursor.movePosition(_Move.Right, _KEEP, len(text) - len(text.lstrip()))
        if cursor.selectedText() != "\t" * tabs:
            cursor.insertText("\t" * tabs)

    def _suggest(self) -> None:
        corner = self.cursorRect().translated(self.viewport().pos())
        self.suggestions.offer(self.complete(self.before_cursor), self.before_cursor, corner)

    def _insert(self, completion: Completion) -> None:
        cursor = self.textCursor()
        cursor.setPosition(cursor.block().position() + completion.start, _KEEP)
        cursor.insertText(completion.text)

    def _cursor_at(self, line: int, column: int = 0) -> QTextCursor:
        block = self.document().findBlockByNumber(max(0, min(line, self.blockCount()) - 1))
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + min(column, block.length() - 1))
        return cursor

    def _place_gutter(self) -> None:
        inside, width = self.contentsRect(), self.gutter.needed_width
        self.setViewportMargins(width, 0, 0, 0)
        self.gutter.setGeometry(QRect(inside.left(), inside.top(), width, inside.height()))

    def _follow_theme(self) -> None:
        if self._ground != INKS["base"].rgb():
            self._ground = INKS["base"].rgb()
            self._highlighter.rehighlight()
            self._decorate()

    def _decorate(self) -> None:
        marks, selections = self.gutter.marks, []

        def add(cursor: QTextCursor, style: QTextCharFormat) -> None:
            selections.append(selection := QTextEdit.ExtraSelection())
            selection.cursor, selection.format = cursor, style

        running = tint("warning" if marks.is_innermost else "muted", 60)
        for line, colour in ((self.line, tint("muted", 22)), (marks.running, running)):
            if line:
                style = QTextCharFormat()
                style.setBackground(colour)
                style.setProperty(QTextFormat.Property.FullWidthSelection, True)
                add(self._cursor_at(line), style)
        for problem in self.problems[:100]:
            text, style = self._cursor_at(problem.line).block().text(), QTextCharFormat()
            style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
            style.setUnderlineColor(INKS["error"])
            cursor = self._cursor_at(problem.line, len(text) - len(text.lstrip()))
            cursor.movePosition(_Move.EndOfBlock, _KEEP)
            add(cursor, style)
        self.setExtraSelections(selections)
