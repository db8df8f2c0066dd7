"""The editors' tabs. It is the `Context` that they are given."""

import contextlib
import functools
import html
import importlib
from collections.abc import Callable, Hashable, Iterator, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from core.authoring.project.project import Edited, Project
from core.formats.boot.layout import BOOT_SCRIPT
from core.formats.contents import list_contents
from core.formats.errors import FileError, LimitError
from core.formats.kinds import Kind, identify, kind_by_name
from core.formats.survey import Owner, Role
from core.game.script_edits import script_slots, write_script
from studio.background import Background
from studio.editors.common.editor import Context, Edit, Editor
from studio.editors.common.live import LiveGame
from studio.editors.common.messages import MessageBar, sentence
from studio.editors.common.panes import Tabs
from studio.editors.common.pending import PendingEdits
from studio.editors.common.rehearsal import Rehearsal
from studio.editors.common.sounds import SoundPreview
from studio.editors.common.steps import Stepper, Steps, elsewhere, take_at_once
from studio.editors.page import Page
from studio.editors.registry import file_editor
from studio.panels.files import kind_icon
from studio.player.player import Player
from studio.theme import icon
from studio.widgets import confirm, label, literal


class Workspace(QWidget):
    wanted = Signal()
    """A tab has been asked for, so the workspace should be on screen."""
    tabs_changed = Signal()
    steps_changed = Signal()
    """What Undo and Redo would do may have, though the project has not."""

    def __init__(self, player: Player, background: Background) -> None:
        super().__init__()
        self.messages = MessageBar()
        self.background = background
        self.live = LiveGame(player, self.messages.tell)
        self.rehearsal = Rehearsal(self, player)
        self.sound = SoundPreview(self, self.messages.tell)
        self.script_editor: Callable[[Context, str, int], Editor]
        """Makes the editor of one script. `Debugging` sets it, since that editor shows the debugger too."""
        self._project: Project | None = None
        self.stepper, self.pending = Stepper(self), PendingEdits(self)
        self.tabs = Tabs(documentMode=True, tabsClosable=True, movable=True)
        self.tabs.tabCloseRequested.connect(self.close_tab)
        self.tabs.currentChanged.connect(self._show_front)
        empty = label(
            "Double-click a file in the Files dock to edit it, or press Ctrl+Shift+P.\n"
            "For a script, press F4 and click an object in the game, or Ctrl+Shift+T and type its name.",
            "muted",
            wrap=True,
        )
        empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._middle = QStackedWidget()
        self._middle.addWidget(empty)
        self._middle.addWidget(self.tabs)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._middle, 1)
        column.addWidget(self.messages)

    @property
    def project(self) -> Project:
        if self._project is None:
            raise LookupError("nothing is open")
        return self._project

    @property
    def pages(self) -> list[Page]:
        return [page for page in map(self.tabs.widget, range(self.tabs.count())) if isinstance(page, Page)]

    @property
    def front(self) -> Editor | None:
        page = self.tabs.currentWidget()
        return page.editor if isinstance(page, Page) else None

    def use(self, project: Project | None) -> None:
        self.stepper.abandon()
        self.pending.abandon()
        self.tabs.blockSignals(True)
        for page in self.pages:
            self._remove(page)
        self.tabs.blockSignals(False)
        self._project = project
        self.messages.clear()
        self._show_front()

    def follow(self, edited: Edited) -> None:
        """A tab behind others is refreshed when it next comes to the front."""
        for page in self.pages:
            if page.editor.concerns(edited):
                page.outdate()
        for page in self.pages:
            if page.editor.key and not edited.game.has(page.editor.key) and not page.editor.has_draft():
                self._remove(page)
        if isinstance(front := self.tabs.currentWidget(), Page):
            self._update(front)
        self._name_tabs()

    def apply(self, name: str, edit: Edit, merge_key: Hashable = None) -> bool:
        if self.rehearsal.active:
            self.rehearsal.show(self.project.game, edit)
            return False
        self.pending.finish()
        self.messages.clear()
        with self._telling_refusal():
            self.project.apply(edit(self.project.game), name, merge_key)
            self.pending.finish()
            return True
        return False

    def apply_in_steps(
        self, editor: Editor, name: str, edit: Edit, merge_key: Hashable, then: Callable[[], object]
    ) -> None:
        if self.rehearsal.active:
            self.rehearsal.show(self.project.game, edit, in_steps=editor.is_large)
            return
        steps = self._editing(next(p for p in self.pages if p.editor is editor), name, edit, merge_key, then)
        if editor.is_large:
            self.pending.add(steps)
        else:
            self.pending.finish()
            take_at_once(steps)

    def open(self, key: str, container: int | None = None) -> Editor | None:
        """For a caller that needs the editor. `open_in_steps` does not hold the window."""
        self.wanted.emit()
        take_at_once(self._opening(key, container))
        return self.front if self.front and self.front.key == key else None

    def open_in_steps(self, key: str, container: int | None = None, names: Sequence[str] = ()) -> None:
        def steps() -> Steps:
            self.messages.set_hint(f"Opening {self.project.game.file_name(key)}…")
            yield from self._opening(key, container)
            self._show_hint()
            page = self._page(key, "file")
            if names and page and not page.fault:
                page.editor.choose_named(names)

        self.wanted.emit()
        self.stepper.add(steps())

    def open_bytes(self, key: str, container: int | None = None) -> Editor | None:
        from studio.editors.hex.editor import HexEditor

        return self.open_tab(key, "bytes", lambda: HexEditor(self, key), "hexadecimal", container)

    def open_script(self, key: str, container: int) -> Editor | None:
        return self.open_tab(
            key, container, lambda: self.script_editor(self, key, container), "script-text-outline"
        )

    def opening_script(self, key: str, container: int) -> Steps:
        """For the `stepper`."""
        yield lambda: importlib.import_module("studio.editors.scripts.editor")
        make = functools.partial(self.script_editor, self, key, container)
        yield from self._showing(key, container, make, "script-text-outline", None)

    def open_script_of(self, key: str, owner: Owner) -> Editor | None:
        def script() -> int:
            slots = script_slots(self.project.game.containers(key))
            return next((slot.script for slot in slots if slot.owner == owner), 0)

        if script() or self.apply("Add Script", lambda game: write_script(game, key, owner, "")):
            return self.open_script(key, script())
        return None

    def open_tab(
        self, key: str, part: str | int, make: Callable[[], Editor], symbol: str, container: int | None = None
    ) -> Editor | None:
        """Brings that tab to the front, making it if need be. A tab that shows no file has an empty key."""
        self.wanted.emit()
        take_at_once(self._showing(key, part, make, symbol, container))
        page = self._page(key, part)
        return page.editor if page else None

    def open_tab_in_steps(self, part: str, make: Callable[[], Editor], symbol: str) -> None:
        """For a tab that shows no file."""
        self.wanted.emit()
        self.stepper.add(self._showing("", part, make, symbol, None))

    def close_tab(self, index: int) -> None:
        page = self.tabs.widget(index)
        if isinstance(page, Page) and page.editor.has_draft():
            confirm(self, "What you typed here has not been applied.", "Discard", lambda: self._remove(page))
        elif isinstance(page, Page):
            self._remove(page)

    def _editing(
        self, page: Page, name: str, edit: Edit, merge_key: Hashable, then: Callable[[], object]
    ) -> Steps:
        project, game, done = self.project, self.project.game, False
        self.messages.clear()
        with self._telling_refusal():
            change = yield from elsewhere(lambda: project.read_ahead(edit(game)))
            if self.project.game.since(game):
                raise LimitError("the game was edited meanwhile")
            self.project.apply(change, name, merge_key)
            done = True
        if self.project.game is game:
            page.outdate()
        yield from page.updating()
        if done and page.fault is None:
            yield None
            then()

    @contextlib.contextmanager
    def _telling_refusal(self) -> Iterator[None]:
        try:
            yield
        except (LimitError, FileError) as error:
            self.messages.tell(sentence(f"Not changed: {error}"), offers=self._remedies(error))

    def _update(self, page: Page) -> None:
        if page.editor.is_large:
            self.pending.add(page.updating())
        else:
            page.bring_up_to_date()

    def _opening(self, key: str, container: int | None) -> Steps:
        game, kind, role, make = self.project.game, kind_by_name(key), None, None

        def look() -> None:
            nonlocal kind, role, make
            with contextlib.suppress(FileError):
                file = game.containers(key)
                kind = identify(file)
                if container is not None and (content := list_contents(file).by_number.get(container)):
                    role = content.role
            if kind and role not in (Role.SCRIPT, Role.UNUSED):
                make = file_editor(kind)

        yield look
        if container is not None and role is Role.SCRIPT:
            self.open_script(key, container)
        elif kind is Kind.BOOT and container is None:
            self.open_script(key, BOOT_SCRIPT)
        elif make is None:
            self.open_bytes(key, container)
        else:
            yield from self._showing(
                key, "file", functools.partial(make, self, key), kind_icon(key), container
            )

    def _showing(
        self, key: str, part: str | int, make: Callable[[], Editor], symbol: str, container: int | None
    ) -> Steps:
        try:
            if is_new := self._page(key, part) is None:
                yield from self._adding(part, make(), symbol)
            if page := self._page(key, part):
                self.tabs.setCurrentWidget(page)
                page.bring_up_to_date()
                self._name_tabs()
                if container is not None and page.fault is None:
                    page.editor.reveal(container)
                page.editor.setFocus()
                if is_new and page.editor.is_large:
                    self.pending.add(page.hold_painting())
        except FileError as error:
            self.messages.tell(sentence(f"Cannot open {error}"))

    def _adding(self, part: str | int, editor: Editor, symbol: str) -> Steps:
        key, game = editor.key, self.project.game
        page = Page(editor, part, lambda number: self.open_bytes(key, number))
        # Where it will stay, since Qt styles every widget afresh when one above it is moved.
        page.setParent(self.tabs.findChild(QStackedWidget, options=Qt.FindChildOption.FindDirectChildrenOnly))
        try:
            yield from page.prepare(self._middle.size())
            # The file may have been edited, deleted or opened meanwhile.
            if self.project.game is not game:
                page.outdate()
                if key and not self.project.game.has(key):
                    return
            if self._page(key, part) is None:
                editor.title_changed.connect(self._name_tabs)
                editor.steps_changed.connect(self.steps_changed)
                self.tabs.addTab(page, icon(symbol, "accent"), "")
        finally:
            if page not in self.pages:
                self.pending.finish()
                page.deleteLater()

    def _page(self, key: str, part: str | int) -> Page | None:
        return next((page for page in self.pages if (page.editor.key, page.part) == (key, part)), None)

    def _remedies(self, error: Exception) -> dict[str, Callable[[], object]]:
        if self.project.game.sources is None:
            return {}
        # It is slow to load, and only a source folder has loaded it already.
        from core.authoring.project.sourced import NotInSources, SourceProject

        if not (isinstance(project := self.project, SourceProject) and isinstance(error, NotInSources)):
            return {}

        def unpack() -> None:
            project.allow_unpacking(error.key)
            self.messages.tell(f"Make the edit again. Saving will unpack {error.key}.", "accent")

        return {"Unpack the File": unpack}

    def _remove(self, page: Page) -> None:
        self.pending.finish()
        self.rehearsal.end()
        page.editor.release()
        self.tabs.removeTab(self.tabs.indexOf(page))
        page.deleteLater()

    def _show_front(self) -> None:
        self.sound.stop()
        page = self.tabs.currentWidget()
        if isinstance(page, Page):
            self._update(page)
        self._middle.setCurrentIndex(int(page is not None))
        self._show_hint()
        self.tabs_changed.emit()

    def _show_hint(self) -> None:
        self.messages.set_hint(self.front.HINT if self.front else "")
        self.steps_changed.emit()

    def _name_tabs(self) -> None:
        for index, page in enumerate(self.pages):
            # Even the same text would have the whole editor painted again.
            if (title := literal(page.editor.title())) != self.tabs.tabText(index):
                self.tabs.setTabText(index, title)
            self.tabs.setTabToolTip(index, page.editor.key and f"<nobr>{html.escape(page.editor.key)}</nobr>")
