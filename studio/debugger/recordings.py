"""The menu that saves, opens, exports and recovers recordings."""

import contextlib
import functools
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from core.formats.errors import FileError, LimitError
from studio.actions import Action, Actions
from studio.debugger.controls import Controls
from studio.debugger.host import Host
from studio.editors.common.messages import Tone, sentence
from studio.editors.common.slow_work import Report, work_slowly
from studio.widgets import ask_for_path

_FILES = "Recordings (*.dfrec);;All files (*)"


class Recordings:
    def __init__(
        self, actions: Actions, controls: Controls, host: Host, tell: Callable[[str, Tone], None]
    ) -> None:
        self._host, self._tell = host, tell
        ask = functools.partial(ask_for_path, host.player)
        controls.add(
            Action("recording.save", "Save Recording…", "Debug", 4, "record-rec"),
            lambda: ask("Save the Run So Far", self._save, files=_FILES, save_as="Run.dfrec"),
        )
        controls.add(
            Action("recording.open", "Replay a Recording…", "Debug", 4, "play-box-outline"),
            lambda: ask("Replay a Recording", self.replay, files=_FILES),
        )
        controls.add(
            Action("recording.walk", "Export as a Walk…", "Debug", 4, "walk"),
            lambda: ask("Export the Run So Far", self._export, files="Walks (*.walk)", save_as="Run.walk"),
        )
        self._earlier = actions.menu("Debug/Recover an Earlier Run", 4)
        self._earlier.aboutToShow.connect(self._list_earlier)
        controls.adopt(self._earlier.menuAction())

    def replay(self, path: Path) -> bool:
        """It may have begun with the present edits, with those at this run's start, or with none."""
        from core.debug.recordings.files import read_recording

        debugger, refusals = self._host.debugger, []
        for game in (debugger.game, debugger.timeline.game, debugger.game.at(0)):
            try:
                recording = read_recording(path, game)
            except FileError as error:
                refusals.append(error)
            else:
                self._host.replay(recording)
                self._host.scripts.workspace.messages.clear()
                self._host.player.toast("Replaying. A click or a key takes over")
                return True
        self._tell(sentence(f"Cannot replay {refusals[0]}"), "error")
        return False

    def _recover(self, path: Path) -> None:
        if self.replay(path):
            self._host.player.toast("Going to the end of that run")
            self._host.go(lambda debugger: debugger.travel.go_to(debugger.timeline.end))

    def _list_earlier(self) -> None:
        from core.debug.recordings.journal import journals

        debugger = self._host.debugger
        present = debugger.timeline.journal and debugger.timeline.journal.path
        self._earlier.clear()
        for path in journals(debugger.game):
            # Another window may drop an old one at any time.
            with contextlib.suppress(OSError):
                if path != present:
                    ended = datetime.fromtimestamp(path.stat().st_mtime)
                    self._earlier.addAction(
                        f"Until {ended:%Y-%m-%d %H:%M:%S}", functools.partial(self._recover, path)
                    )
        if self._earlier.isEmpty():
            self._earlier.addAction("None yet").setEnabled(False)

    def _save(self, path: Path) -> None:
        from core.debug.recordings.files import write_recording

        with self._host.changing() as debugger:
            write_recording(path, debugger.recording())
            self._tell(f"Saved as {path}", "accent")

    def _export(self, path: Path) -> None:
        from core.debug.recordings.walks import export_walk

        recording = self._host.debugger.recording()

        def job(report: Report) -> tuple[str, Tone]:
            def progress(share: float) -> None:
                report(f"Playing the walk through, to check it: {share:.0%}")

            try:
                export_walk(recording, path, progress)
            except (LimitError, FileError) as error:
                return sentence(f"Not exported: {error}"), "error"
            return f"Exported as {path}", "accent"

        messages = self._host.scripts.workspace.messages
        work_slowly(self._host.player, messages, "Exporting the Walk", job, lambda told: self._tell(*told))
