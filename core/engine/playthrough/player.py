"""Plays a walk, or just lets time pass, on a session without a window."""

import io
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image

from core.atomic import write_atomically
from core.engine import inputs, outputs
from core.engine.errors import ScriptError
from core.engine.playthrough.steps import Step, Walk, key_bytes
from core.engine.script.console import look
from core.engine.session import Session
from core.engine.state.screen import Screen
from core.engine.targets import Target, click_point, click_targets
from core.formats.codecs.palette import stored_colours
from core.formats.errors import FileError, LimitError, Origin
from core.formats.source import read_file

_PATIENCE = 60 * outputs.TICKS_PER_SECOND
_SAVE_SUFFIX = ".ti"
_ENDS_OF_A_TICK = outputs.Stop.TICK, outputs.Stop.ENDED


class WalkFailure(Exception):
    """The game did not do what a step expects."""


class WalkPlayer:
    """`play` is a generator that stops after each tick, so its caller decides how far the walk goes."""

    def __init__(
        self,
        session: Session,
        notify: Callable[[outputs.Output], None],
        *,
        shots: Path | None = None,
        saves: Path | None = None,
    ) -> None:
        self.session = session
        self._notify = notify
        self._shots = shots
        self._saves = saves
        self._code_page = session.engine.library.game.code_page
        self._pending: list[inputs.Input] = []
        self._answers: deque[str] = deque()
        self._load_outcome: outputs.SaveLoaded | outputs.SaveRefused | None = None

    def play(self, walk: Walk) -> Iterator[None]:
        """After `quit` no more time passes, and the steps that are left are not played."""
        for step in walk.steps:
            try:
                for _ in self._perform(step, walk.path.parent):
                    self.run_tick()
                    yield
                    if self.session.ended:
                        return
            except (WalkFailure, ScriptError) as error:
                raise WalkFailure(f"{walk.path}, line {step.line}: {step}: {error}") from None
            except LimitError as error:
                raise FileError(Origin(str(walk.path)), f"line {step.line}: {error}") from None

    def give(self, given: inputs.Input) -> None:
        """For the next tick."""
        self._pending.append(given)

    def run_tick(self) -> None:
        given, self._pending = self._pending, []
        while True:
            output = self.session.advance(given)
            self._notify(output)
            for notice in output.notices:
                if isinstance(notice, outputs.SaveLoaded | outputs.SaveRefused):
                    self._load_outcome = notice
            if output.stop in _ENDS_OF_A_TICK:
                return
            given = [inputs.Answer(self._reply(output.request))] if output.request else []

    def _perform(self, step: Step, folder: Path) -> Iterator[None]:
        """Yields once for each tick that is to pass."""
        match step.verb:
            case "wait":
                yield from (None for _ in range(step.numbers[0]))
            case "key":
                key = key_bytes(step.text, self._code_page)
                self._pending += [inputs.KeyDown(key), inputs.KeyUp(key)]
            case "move":
                self._pending.append(inputs.PointerMove(*step.numbers))
            case "press":
                self._pending += [inputs.PointerMove(*step.numbers), inputs.ButtonDown()]
            case "release":
                self._pending.append(inputs.ButtonUp())
            case "click" | "choose":
                yield from self._click(step)
            case "answer":
                self._answers.append(step.text)
            case "load":
                yield from self._load(step.text, folder)
            case "shot":
                if self._shots:
                    write_atomically(self._shots / f"{step.text}.png", indexed_png(self.session.state.screen))
            case "until":
                yield from self._until(lambda: self._holds(step.text, patient=True), "it did not come true")
            case "expect":
                if not self._holds(step.text):
                    raise WalkFailure("it is false")

    def _until(self, done: Callable[[], object], failure: str) -> Iterator[None]:
        for _ in range(_PATIENCE):
            if done():
                return
            yield
        if not done():
            raise WalkFailure(f"{failure} within a minute of game time")

    def _holds(self, expression: str, *, patient: bool = False) -> bool:
        try:
            value = look(self.session.engine, expression)
        except ScriptError:
            # What it asks about, such as a global or a prop, may not exist yet.
            if patient:
                return False
            raise
        if not isinstance(value, bool):
            raise WalkFailure(f"its value is {value!r}, not true or false")
        return value

    def _click(self, step: Step) -> Iterator[None]:
        point = step.numbers
        if len(point) != 2:
            failure = (
                "that answer was not offered" if step.verb == "choose" else "nothing of that name was in view"
            )
            yield from self._until(lambda: self._aim(step), failure)
            point = self._aim(step) or ()
        self._pending += [inputs.PointerMove(*point), inputs.ButtonDown()]
        yield
        self._pending.append(inputs.ButtonUp())

    def _aim(self, step: Step) -> tuple[int, int] | None:
        """Waits for earlier input to be dealt with, so that it aims at what that input leads to."""
        engine = self.session.engine
        if self._pending or engine.state.devices.queue:
            return None
        targets: list[Target] = click_targets(engine)
        if step.verb == "choose":
            targets = [target for target in targets if target.kind == "answer"][step.numbers[0] - 1 :][:1]
        else:
            name = self._code_page.encode(step.text.removeprefix('"').removesuffix('"')).lower()
            targets = [target for target in targets if target.name.lower() == name]
        return next(filter(None, (click_point(engine, target) for target in targets)), None)

    def _load(self, name: str, folder: Path) -> Iterator[None]:
        places = [place / name for place in (self._saves, folder) if place]
        path = next(filter(None, map(_existing, places)), places[0])
        self._pending.append(inputs.LoadSave(str(path), read_file(path)))
        self._load_outcome = None
        yield from self._until(lambda: self._load_outcome, "the game was not idle")
        if isinstance(refusal := self._load_outcome, outputs.SaveRefused):
            raise LimitError(refusal.cause)

    def _reply(self, request: outputs.Request) -> bool | bytes | None:
        if isinstance(request, outputs.NoteDialog) or not self._answers:
            return None
        answer = self._answers.popleft()
        if isinstance(request, outputs.QuestionDialog):
            return answer.lower() == "yes"
        if isinstance(request, outputs.TextDialog):
            return answer.encode(self._code_page.value, "replace")
        if self._saves is None:
            raise FileError(
                Origin(answer), "the walk names this saved game, and no folder for saves is given"
            )
        if not answer or any(sign in answer for sign in "/\\:") or answer.startswith("."):
            raise FileError(Origin(answer), "a saved game's name must be a plain file name")
        path = self._saves / (answer if answer.lower().endswith(_SAVE_SUFFIX) else answer + _SAVE_SUFFIX)
        if isinstance(request, outputs.OpenDialog):
            return read_file(_existing(self._saves / answer) or _existing(path) or path)
        write_atomically(_existing(path) or path, request.data)
        return True


def indexed_png(screen: Screen) -> bytes:
    """The visible screen in the current palette, before gamma."""
    image = Image.fromarray(screen.visible)
    image.putpalette(stored_colours(screen.palette).tobytes())
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _existing(path: Path) -> Path | None:
    """The file, in any letter case."""
    try:
        if path.is_file():
            return path
        siblings = sorted(path.parent.iterdir())
    except OSError:
        return None
    return next((each for each in siblings if each.name.lower() == path.name.lower()), None)
