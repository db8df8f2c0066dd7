"""The tab of one script. What is typed is a draft until it is applied."""

import functools
from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from core.analysis.index.memory import is_large
from core.authoring.project.project import Edited
from core.debug.source.catalogue import ScriptEntry
from core.debug.source.completion import Completion, completions
from core.debug.source.drafts import draft_completions, line_map, signature_help
from core.debug.source.events import handler_stubs
from core.debug.source.listing import HandlerLines, Listing, ScriptId, read_listing
from core.debug.source.lookup import definitions, hover
from core.debug.source.problems import script_problems
from core.debug.source.words import WordClass, words_of
from core.formats.boot.layout import POST_SCRIPT
from core.game.script_edits import replace_script
from studio.context_menus import on_context_menu
from studio.debugger.host import Host
from studio.debugger.questions import uses_locals, value_choices
from studio.editors.common.editor import Context, Editor
from studio.editors.common.panes import Tools
from studio.editors.common.steps import Stepper, Steps
from studio.editors.scripts.find_bar import FindBar
from studio.editors.scripts.margin import Margin
from studio.editors.scripts.text import ScriptText
from studio.rows import Choices, offer
from studio.widgets import label, literal

_CHECK_DELAY_MS = 300


class ScriptEditor(Editor):
    HINT = "Click beside a line to stop there. Ctrl+click a call to see its handler. Ctrl+Enter applies."

    def __init__(self, context: Context, key: str, container: int, host: Host) -> None:
        super().__init__(context, key)
        self.script = ScriptId(key, container)
        self._host, self._scripts = host, host.scripts
        self._listing: Listing | None = None
        self._has_draft = False
        self._owners: list[str] | None = None
        self._naming = Stepper(self)

    def build(self) -> Steps:
        self.text = ScriptText()
        yield None
        self.text.explain, self.text.complete = self._explain, self._completions
        self.margin = Margin(self.text, self._host, self.flush)
        self.find_bar = FindBar(self.text)
        self.note = label(role="muted")
        """The signature of the call that is being typed, or else a problem."""
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.note.setIndent(4)
        self._checker = QTimer(self, singleShot=True, interval=_CHECK_DELAY_MS)
        self._checker.timeout.connect(self._check)
        self.text.textChanged.connect(self._mind_typing)
        self.text.cursorPositionChanged.connect(self._show_note)
        self.text.definition_wanted.connect(self._go_to_definition)
        on_context_menu(self.text, self._show_menu)
        yield None
        tools, column = self._make_tools(), QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        for part in (tools, self.text, self.find_bar, self.note):
            yield None
            column.addWidget(part)
        self.setFocusProxy(self.text)

    def refresh(self) -> None:
        listing, old = read_listing(self.game, self.script), self._listing
        self._listing = self.margin.listing = listing
        if not self._has_draft:
            self.text.replace_content(listing.text)
        elif old and old.text != listing.text:
            self.context.messages.tell("This script has changed beneath what you typed.", "warning")
        self._mind_typing()
        self._show_draft()
        self._check()

    def concerns(self, edited: Edited) -> bool:
        return edited.touches(*self.script) or (super().concerns(edited) and not edited.touches(self.key))

    def title(self) -> str:
        catalogue = self._scripts.catalogue
        if self._owners is None or catalogue.has_read(self.key) or not is_large(self.game):
            self._owners = [each.title for each in catalogue.scripts(self.key) if each.id == self.script]
        elif not self._naming.busy:
            self._naming.add(self._reading_title())
        owners = self._owners
        name = owners[0] if owners else f"{super().title()}, script {self.script.container}"
        if name.startswith("puppet "):
            # Every puppet's scripts have the same names.
            name = f"{super().title()}: {name.removeprefix('puppet ')}"
        shared = f" and {len(owners) - 1} more" if len(owners) > 1 else ""
        return f"{'• ' * self._has_draft}{name}{shared}"

    def has_draft(self) -> bool:
        return self._has_draft

    def flush(self) -> bool:
        if not self._has_draft:
            return True
        self._check()
        for problem in self.text.problems:
            if problem.fatal:
                self.text.go_to(problem.line)
                self.context.messages.tell(f"Not applied: line {problem.line}: {problem.cause}.")
                return False
        text, self._has_draft = self.text.content, False
        if self.apply("Edit Script", lambda game: replace_script(game, *self.script, text)):
            self.refresh()
        self._mind_typing()
        return not self._has_draft

    def release(self) -> None:
        self._checker.stop()

    def go_to(self, line: int, handler: str = "") -> None:
        """The line is one of the script as it was last applied."""
        if listing := self._listing:
            starts = (each.first for each in listing.handlers if each.name.lower() == handler.lower())
            if line := line or next(starts, 0):
                self.go_to_running(listing, line)

    def go_to_running(self, listing: Listing, line: int) -> None:
        """The line is one of that version of the script."""
        self.text.go_to(line_map(listing.text, self.text.content).get(line, line))
        self.margin.refresh()

    def _reading_title(self) -> Steps:
        """It comes from all the scripts of the file, so after an edit the old one stands for a moment."""
        while not (catalogue := self._scripts.catalogue).has_read(self.key):
            yield functools.partial(catalogue.scripts, self.key)
        self.title_changed.emit()

    def _make_tools(self) -> QWidget:
        tools = Tools(self)

        def add_menu(text: str, symbol: str, choices: Callable[[], Choices]) -> None:
            def show() -> None:
                button = tools.widgetForAction(action)
                offer(choices(), button, button.rect().bottomLeft())

            action = tools.add(text, symbol, show, labelled=True)

        self._drafting = [
            tools.add("Apply", "check", self.flush, "Ctrl+Return", labelled=True),
            tools.add("Discard What Was Typed", "close", self._discard),
        ]
        tools.addSeparator()
        tools.add("Objects", "shape-outline", lambda: self._scripts.choose_object(self.key), labelled=True)
        add_menu("Handlers", "function", self._handler_choices)
        add_menu("Add Handler", "plus", self._stub_choices)
        tools.addSeparator()
        tools.add("Find in This Script", "magnify", self.find_bar.begin, "Ctrl+F")
        tools.add("Indent All Lines", "format-indent-increase", self.text.indent_all, "Ctrl+I")
        tools.add_shortcut("F2", self._go_to_definition)
        return tools

    @property
    def _entry(self) -> ScriptEntry | None:
        return self._scripts.catalogue.script(self.script)

    @property
    def _callable(self) -> list[HandlerLines]:
        chain = self._scripts.catalogue.chain(entry) if (entry := self._entry) else []
        return [handler for script in chain for handler in script.handlers]

    def _handler_choices(self) -> Choices:
        handlers = self._listing.handlers if self._listing else []
        choices = {each.signature: functools.partial(self.go_to, each.first) for each in handlers}
        return choices or {"None yet": lambda: None}

    def _stub_choices(self) -> Choices:
        entry = self._entry
        stubs = handler_stubs(entry.owner.kind if entry else "", self.text.content)
        return {stub: functools.partial(self._add_handler, stub) for stub in stubs}

    def _add_handler(self, signature: str) -> None:
        content, cursor = self.text.content, self.text.textCursor()
        gap = "\n" * max(0, 2 - len(content) + len(content.rstrip("\n"))) if content.strip() else ""
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText(f"{gap}code {signature}\n\t\nendcode\n")
        self.text.go_to(self.text.blockCount() - 2)
        self.text.setFocus()

    def _discard(self) -> None:
        self._has_draft = False
        self.refresh()

    def _mind_typing(self) -> None:
        has_draft = self._listing is not None and self.text.content != self._listing.text
        if has_draft != self._has_draft:
            self._has_draft = has_draft
            self._show_draft()
        self._checker.start()

    def _show_draft(self) -> None:
        for action in self._drafting:
            action.setEnabled(self._has_draft)
        self.title_changed.emit()

    def _check(self) -> None:
        self._checker.stop()
        is_post = self.script == (self.game.boot_key, POST_SCRIPT)
        self.text.show_problems(script_problems(self.text.content, self.game.code_page, overrides=is_post))
        self.margin.refresh()
        self._show_note()

    def _show_note(self) -> None:
        before = self.text.before_cursor
        # Someone who is only reading is not nagged about the faults that a game came with.
        problems = [each for each in self.text.problems if self._has_draft or each.line == self.text.line]
        note = signature_help(before, self._callable) if "(" in before else ""
        role = "error" if problems and not note else "muted"
        if role == "error":
            nearest = min(problems, key=lambda each: abs(each.line - self.text.line))
            more = f" (and {len(problems) - 1} more)" if len(problems) > 1 else ""
            note = f"Line {nearest.line}: {nearest.cause}{more}"
        self.note.setText(note)
        self.note.setVisible(bool(note))
        if role != self.note.property("role"):
            self.note.setProperty("role", role)
            self.note.style().polish(self.note)

    @property
    def _depth(self) -> int | None:
        """The chosen frame's locals mean nothing in another script."""
        frame = self._host.frame
        return frame.depth if frame and frame.listing and frame.listing.id == self.script else None

    def _explain(self, cursor: QTextCursor) -> str:
        session, line = self.context.live.session, cursor.block().text()
        engine = session.engine if session else None
        found = hover(
            self._scripts.catalogue, engine, self.script, line, cursor.positionInBlock(), self._depth
        )
        return "\n".join(filter(None, found[1:])) if found else ""

    def _completions(self, before: str) -> list[Completion]:
        found = draft_completions(self.text.content, before, self._callable)
        if session := self.context.live.session:
            known = {each.text.lower() for each in found}
            live = completions(session.engine, before, self._depth)
            found += [each for each in live if each.text.lower() not in known]
        return sorted(found, key=lambda each: each.text.lower())

    def chosen_name(self) -> str:
        cursor, column = self.text.textCursor(), len(self.text.before_cursor)
        words = (word.text for word in words_of(cursor.block().text()) if word.start <= column <= word.end)
        return cursor.selectedText() or max(words, key=len, default="").strip('"')

    def _go_to_definition(self) -> None:
        line, column = self.text.textCursor().block().text(), len(self.text.before_cursor)
        find = functools.partial(definitions, self._scripts.catalogue, self.script, line)
        found = find(column) or find(column - 1)
        if len(found) == 1:
            self._scripts.show_handler(found[0])
        elif found:
            choices = {each.title: functools.partial(self._scripts.show_handler, each) for each in found[:30]}
            offer(choices, self.text.viewport(), self.text.cursorRect().bottomLeft())
        else:
            self.context.messages.tell("There is no handler that a call here would reach.", "accent")

    def _show_menu(self, at: QPoint) -> None:
        if not self.text.textCursor().hasSelection():
            self.text.setTextCursor(self.text.cursorForPosition(at))
        cursor, column = self.text.textCursor(), len(self.text.before_cursor)
        here = [word for word in words_of(cursor.block().text()) if word.start <= column <= word.end]
        expression = cursor.selectedText() or next((w.text for w in here if w.kind is WordClass.VARIABLE), "")
        choices = dict(self.margin.choices(self.text.line))
        for word in (each for each in here if each.kind in (WordClass.HANDLER, WordClass.TEXT)):
            choices |= self._host.name_choices(word.text)
        if expression and self._host.attached:
            choices |= value_choices(self._host, expression, is_local=uses_locals(self._host, expression))
        if any(word.kind is WordClass.HANDLER for word in here):
            choices["Go to Definition"] = self._go_to_definition
        menu = self.text.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addSeparator()
        for text, run in choices.items():
            menu.addAction(literal(text)).triggered.connect(lambda _=False, run=run: run())
        menu.popup(self.text.viewport().mapToGlobal(at))
