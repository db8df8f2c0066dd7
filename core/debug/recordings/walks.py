"""A recording of plain play as a `.walk` file."""

import dataclasses
from collections.abc import Callable, Iterator
from pathlib import Path

from core.atomic import write_atomically
from core.debug.moments import Moment, clock_text
from core.debug.recordings.recording import Recording
from core.debug.recordings.replay import replay
from core.engine import inputs
from core.engine.outputs import Output, QuestionDialog, Request, TextDialog
from core.engine.playthrough.player import WalkPlayer
from core.engine.playthrough.steps import NAMED_KEYS, Walk, parse_walk
from core.engine.session import Session
from core.engine.snapshot import state_hash
from core.engine.state.session import State
from core.formats.errors import LimitError

_KEY_NAMES = {key: name for name, key in NAMED_KEYS.items()}
_REFUSED: dict[type, str] = {
    inputs.ConsoleLine: "a console line, a warp or an edit in the inspector",
    inputs.SwitchRevision: "an edit of the game",
    inputs.LoadSave: "the loading of a saved game",
    inputs.MenuChoice: "a choice from the game's menu",
    inputs.CloseWindow: "the closing of the window",
}


def export_walk(
    recording: Recording, path: Path, progress: Callable[[float], None] = lambda share: None
) -> None:
    """Writes the walk once it has been played and seen to end in the same state; otherwise a `LimitError`.

    That plays the run twice, in sessions of its own, so it may be done on a worker thread. `progress` is
    given 0 to 1, and may raise to give up.
    """
    for moment, given in recording.inputs:
        if cause := _refusal(given):
            raise LimitError(
                f"a walk cannot hold {cause}, as at {clock_text(moment.tick)}; save a recording instead"
            )
    ticks, played = recording.end.tick, 0
    requests: list[Request] = []

    def watch(output: Output) -> None:
        nonlocal played
        played += 1
        requests.extend(filter(None, [output.request]))
        progress(min(1.0, played / max(1, 2 * ticks)))

    wanted = _outcome(replay(recording, watch, Moment(ticks)).state)
    head = f"# Play with: dfstudio run GAME --walk FILE --seed {recording.seed}\n"
    text = head + "".join(f"{step}\n" for step in _steps(recording, list(requests)))
    if _outcome(_play(recording, parse_walk(text, path, recording.game.code_page), watch)) != wanted:
        raise LimitError(
            "as a walk this run ends differently: a walk cannot hold a key down or change the "
            "player's options; save a recording instead"
        )
    write_atomically(path, text.encode())


def _refusal(given: inputs.Input) -> str | None:
    if isinstance(given, inputs.KeyDown) and given.ctrl:
        return "a key with Ctrl"
    return _REFUSED.get(type(given))


def _steps(recording: Recording, requests: list[Request]) -> Iterator[str]:
    text, tick, pointer = recording.game.code_page.decode, 0, (0, 0)
    for moment, given in recording.inputs:
        if moment.tick >= recording.end.tick:
            break
        step = None
        match given:
            case inputs.PointerMove():
                pointer = given.x, given.y
                step = f"move {given.x} {given.y}"
            case inputs.ButtonDown():
                step = "press {} {}".format(*pointer)
            case inputs.ButtonUp():
                step = "release"
            case inputs.KeyDown() if given.key in _KEY_NAMES or not text(given.key).isspace():
                step = f"key {_KEY_NAMES.get(given.key) or text(given.key)}"
            case inputs.Answer() if requests:
                request = requests.pop(0)
                if isinstance(request, QuestionDialog):
                    step = "answer yes" if given.value is True else "answer no"
                elif isinstance(request, TextDialog) and isinstance(given.value, bytes):
                    step = f"answer {text(given.value)}"
                elif isinstance(given.value, bytes):
                    raise LimitError(
                        f"a walk cannot hold {_REFUSED[inputs.LoadSave]}; save a recording instead"
                    )
        if step:
            if moment.tick > tick:
                yield f"wait {moment.tick - tick}"
            tick = moment.tick
            yield step
    yield f"wait {recording.end.tick - tick}"


def _play(recording: Recording, walk: Walk, notify: Callable[[Output], None]) -> State:
    """As `dfstudio run` does."""
    game = recording.game
    player = WalkPlayer(Session(game, recording.seed), notify)
    player.give(inputs.Comfort(keydown_falls_through=game.settings.keydown_falls_through))
    for _ in player.play(walk):
        pass
    return player.session.state


def _outcome(state: State) -> str:
    """A walk lets go of a key at once, so the time of the last input is left out; options and saves too."""
    clock = dataclasses.replace(state.clock, last_input=0)
    devices = dataclasses.replace(state.devices, shift=False, ctrl=False)
    return state_hash(
        dataclasses.replace(state, clock=clock, devices=devices, comfort=inputs.Comfort(), errands=[])
    )
