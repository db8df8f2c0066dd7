"""A puppet's lines, face, films and answers, a page for each."""

import contextlib
import functools
from collections.abc import Sequence

from PySide6.QtWidgets import QMenu, QTabWidget, QVBoxLayout

from core.authoring.editing.puppets.faces import stances_of
from core.authoring.editing.puppets.films import pairs_of
from core.authoring.editing.puppets.scripts import lines_to_talk, openings
from core.formats.errors import FileError, LimitError
from core.formats.puppets.reader import PuppetFile
from studio.editors.common.editor import Editor
from studio.editors.common.messages import sentence
from studio.editors.common.panes import Tools
from studio.editors.common.steps import Steps
from studio.editors.puppets.answers import AnswersPage
from studio.editors.puppets.character import ask_for_character
from studio.editors.puppets.face import FacePage, Part
from studio.editors.puppets.films import FilmsPage, Shot
from studio.editors.puppets.lines import LinesPage
from studio.editors.puppets.table import NAME
from studio.widgets import literal


class PuppetEditor(Editor):
    HINT = "In Lines, double-click a subtitle to change it; select along a layer, then click its picture."

    def build(self) -> Steps:
        context = self.context
        self.pages = QTabWidget(self, documentMode=True)
        self.lines = LinesPage(self)
        yield None
        self.pages.addTab(self.lines, "Lines")
        self.face = FacePage(self)
        yield None
        self.pages.addTab(self.face, "Face")
        self.films = FilmsPage(self)
        self.pages.addTab(self.films, "Films")
        yield None
        self.answers = AnswersPage(self)
        self.pages.addTab(self.answers, "Player's Voice")
        self._tools = tools = Tools(self)
        script = Part(script=0)
        tools.add(
            "Edit the Script", "script-text-outline", lambda: self.face.open_script(script), labelled=True
        )
        for action in (
            tools.add("Say in Game", "message-outline", self._say, labelled=True),
            tools.add("Try the Conversation", "play-outline", self._try, labelled=True),
            tools.add("New Character…", "account-plus-outline", lambda: ask_for_character(context, self)),
        ):
            action.setEnabled(context.live.session is not None)
        self.pages.setCornerWidget(tools)
        self.pages.currentChanged.connect(self.lines.stop)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 0, 0)
        column.addWidget(self.pages)
        self.setFocusProxy(self.lines)

    def refresh(self) -> None:
        self._puppet = PuppetFile(self.game.containers(self.key))
        self.lines.refresh(self._puppet)
        self.face.refresh(self._puppet)
        self.films.refresh(self._puppet)
        self.answers.refresh(self._puppet)

    def reveal(self, container: int) -> None:
        for index, line in enumerate(self._puppet.lines):
            if container and container in (line.voice, line.animation):
                self.pages.setCurrentWidget(self.lines)
                self.lines.select(index)
                return
        for stance in stances_of(self._puppet):
            with contextlib.suppress(FileError):
                for index, layer in enumerate(self._puppet.layers(stance)):
                    if container in layer.sprites:
                        self.pages.setCurrentWidget(self.face)
                        self.face.select(Part(stance, index, layer.sprites.index(container)))
                        return
        for pair in pairs_of(self._puppet):
            if container in (sprites := self._puppet.stance_change(*pair).sprites):
                self.pages.setCurrentWidget(self.films)
                self.films.select(Shot(pair, sprites.index(container)))
                return
        if container in (voices := [row.voice for row in self.answers.recordings]):
            self.pages.setCurrentWidget(self.answers)
            self.answers.select(voices.index(container))

    def chosen_name(self) -> str:
        table = self.lines.table
        name = table.currentIndex().siblingAtColumn(NAME).data() if table.isVisibleTo(self) else ""
        return name or super().chosen_name()

    def choose_named(self, path: Sequence[str]) -> None:
        names = [self.game.code_page.decode(line.name) for line in self._puppet.lines]
        if path[-1] in names:
            self.pages.setCurrentWidget(self.lines)
            self.lines.select(names.index(path[-1]))

    def release(self) -> None:
        self.answers.sound.audition.stop()
        self.lines.stop()

    def _say(self) -> None:
        line = self._puppet.lines[self.lines.line]
        wanted = next(
            (w for w in (line.name, line.text) if self._puppet.find_line(w) == self.lines.line), b'"'
        )
        if b'"' in wanted:
            self.context.messages.tell("Scripts cannot ask for this line. Give it a name of its own.")
        else:
            self._run(0, f'puppetspeak ("{self.game.code_page.decode(wanted)}")')

    def _try(self) -> None:
        try:
            found = openings(self.game, self.key)
        except FileError as error:
            self.context.messages.tell(sentence(error))
            return
        if not found:
            self.context.messages.tell(
                "No script of this puppet starts a conversation. Write a converse () handler."
            )
        elif len(found) == 1:
            self._run(found[0][0], f"{found[0][1]} ()")
        else:
            menu = QMenu(self)
            for script, name in found:
                words = literal(f"{self.game.code_page.decode(self._puppet.scripts[script].name)}: {name} ()")
                menu.addAction(words, functools.partial(self._run, script, f"{name} ()"))
            menu.aboutToHide.connect(menu.deleteLater)
            self._tools.pop_up(menu)

    def _run(self, script: int, call: str) -> None:
        if (session := self.context.live.session) is None:
            return
        self.lines.stop()
        state, game = session.state, self.game
        if state.puppet and (state.puppet.awaiting_answer or state.channels.voice):
            self.context.messages.tell("Finish the conversation in the game first.")
            return
        palette = "set" if state.set and state.set.visible else "stage" if state.stage else "black"
        try:
            lines = ["closepuppetfile ()"] * bool(state.puppet) + lines_to_talk(
                game, self.key, script, call, palette
            )
            self.context.live.run(*map(game.code_page.encode, lines))
        except (FileError, LimitError) as error:
            self.context.messages.tell(sentence(error))
