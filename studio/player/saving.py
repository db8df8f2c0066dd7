"""Quick saves, autosaves, and the game's own requests to save and load."""

from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, Signal

from core.analysis.index.memory import is_large
from core.engine.inputs import ButtonDown, DeviceInput, KeyDown, LoadSave, TakeSave
from core.engine.outputs import (
    TICKS_PER_SECOND,
    Notice,
    OpenDialog,
    Output,
    SaveDialog,
    SaveLoaded,
    SaveRefused,
    SaveTaken,
)
from core.formats.errors import FileError
from core.game.game import Game
from core.game.save_title import save_title
from core.game.saves import SaveEntry, SaveShelf
from studio.background import Background
from studio.lull import Lull
from studio.player.driver import Hold
from studio.player.player import Player
from studio.player.save_browser import SaveBrowser
from studio.preferences import PreferenceStore
from studio.widgets import png_bytes, present

_QUICK, _AUTO, _NAMED = "quick", "auto", "named:"
_THUMBNAIL_WIDTH = 256
_TICKS_TO_FINISH_A_PASS = 30
_BUSY = "when the game is next idle"


class Saving(QObject):
    edit_wanted = Signal(object)
    """A `SaveEntry`."""

    def __init__(self, player: Player, background: Background, preferences: PreferenceStore) -> None:
        super().__init__(player)
        self._background = background
        self._player = player
        self._driver = player.driver
        self._preferences = preferences
        self._ticks_since_saving = 0
        self._played_since_saving = False
        self._awaited: set[str] = set()
        self._title: Future[bytes] | None = None
        self._last_chosen = ""
        """The engine is told no name for a save that the game itself opens."""
        player.started.connect(self._begin_run)
        player.leaving.connect(self._save_on_leaving)
        player.noticed.connect(self._notice)
        player.saves_wanted.connect(self.browse)
        player.controller.produced.connect(self._note_input)
        self._driver.advanced.connect(self._follow)

    def quick_save(self) -> None:
        self._ask_to_save(_QUICK)

    def quick_load(self) -> None:
        try:
            if entry := self._player.game and SaveShelf(self._player.game).quick():
                self._load_entry(entry)
            else:
                self._player.toast("There is no quick save yet")
        except FileError as error:
            self._player.failed.emit(str(error))

    def load(self, name: str, data: bytes) -> None:
        if Hold.ENDED in self._driver.holds:
            self._player.restart()
        self._last_chosen = name
        self._driver.send(LoadSave(name, data))
        self._driver.hold(Hold.PAUSE, False)
        if self._driver.session and not self._driver.session.idle:
            self._player.toast(f"“{name}” will load {_BUSY}")

    def browse(self) -> None:
        if game := self._player.game:
            ended = Hold.ENDED in self._driver.holds
            save = None if ended else lambda name: self._ask_to_save(_NAMED + name)
            self._player.show_dialog(
                SaveBrowser(game, self._player, load=self._load_entry, save=save, edit=self.edit_wanted.emit)
            )

    def _load_entry(self, entry: SaveEntry) -> None:
        self.load(entry.name, entry.read())

    def _ask_to_save(self, slot: str) -> None:
        session = self._driver.session
        if self._title is None or session is None or Hold.ENDED in self._driver.holds:
            return
        self._mark_saved()
        try:
            self._driver.send(TakeSave(slot, self._title.result()))
        except FileError as error:
            self._player.failed.emit(f"The game cannot be saved: {error}")
            return
        self._awaited.add(slot)
        if not session.idle:
            self._player.toast(f"It will be saved {_BUSY}")
        elif Hold.PAUSE in self._driver.holds:
            self._finish_saving()

    def _finish_saving(self) -> None:
        for _ in range(_TICKS_TO_FINISH_A_PASS):
            if self._awaited and not self._driver.holds & {Hold.REQUEST, Hold.ENDED}:
                self._driver.step()

    def _begin_run(self) -> None:
        self._awaited.clear()
        self._mark_saved()
        if game := self._player.game:
            # Finding it reads many scripts, which would make play stutter at the first autosave.
            if is_large(game):
                self._background.run(Lull().wait)
            self._title = self._background.run(lambda: save_title(game))

    def _mark_saved(self) -> None:
        self._ticks_since_saving, self._played_since_saving = 0, False

    def _note_input(self, given: DeviceInput) -> None:
        # Without this, a game left alone overnight would push every useful autosave off the shelf.
        self._played_since_saving |= isinstance(given, KeyDown | ButtonDown) and self._driver.running

    def _may_autosave(self) -> bool:
        session, wanted = self._driver.session, self._preferences.values.autosave_minutes > 0
        return wanted and self._played_since_saving and session is not None and session.idle

    def _save_on_leaving(self) -> None:
        if self._may_autosave():
            self._ask_to_save(_AUTO)
        if self._driver.session and self._driver.session.idle:
            self._finish_saving()

    def _follow(self, output: Output) -> None:
        self._ticks_since_saving += 1
        interval = self._preferences.values.autosave_minutes * 60 * TICKS_PER_SECOND
        if self._ticks_since_saving >= interval and self._driver.running and self._may_autosave():
            self._ask_to_save(_AUTO)
        if self._player.game and isinstance(output.request, SaveDialog | OpenDialog):
            self._serve(output.request, self._player.game)

    def _serve(self, request: SaveDialog | OpenDialog, game: Game) -> None:
        chosen: list[bytes] = []

        def choose(entry: SaveEntry) -> None:
            chosen.append(entry.read())
            self._last_chosen = entry.name

        if isinstance(request, SaveDialog):
            data = request.data
            browser = SaveBrowser(
                game, self._player, save=lambda name: self._store(game, _NAMED + name, data)
            )
        else:
            browser = SaveBrowser(game, self._player, load=choose)
        browser.finished.connect(lambda: self._driver.answer(chosen[0] if chosen else None))
        present(browser)

    def _notice(self, notice: Notice) -> None:
        match notice:
            case SaveTaken(slot, data) if self._player.game:
                self._awaited.discard(slot)
                try:
                    self._store(self._player.game, slot, data)
                except FileError as error:
                    self._player.failed.emit(f"The game was not saved. {error}")
            case SaveLoaded():
                self._mark_saved()
                self._player.toast(f"Loaded “{self._last_chosen}”")
            case SaveRefused(cause):
                self._awaited.clear()
                self._player.failed.emit(f"Nothing was changed: {cause}")

    def _store(self, game: Game, slot: str, data: bytes) -> None:
        small = self._player.view.picture.scaledToWidth(
            _THUMBNAIL_WIDTH, Qt.TransformationMode.SmoothTransformation
        )
        shelf, picture = SaveShelf(game), png_bytes(small)
        if slot == _AUTO:
            shelf.autosave(data, picture)
        elif slot == _QUICK:
            shelf.quick_save(data, picture)
            self._player.toast("Quick save made")
        elif slot.startswith(_NAMED):
            entry = shelf.save(slot.removeprefix(_NAMED), data, picture)
            self._player.toast(f"Saved as “{entry.name}”")
