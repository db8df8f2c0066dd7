"""The rooms of a game, and the script lines that go to one."""

from typing import NamedTuple

from core.debug.values import literal
from core.engine.state.session import State
from core.formats.errors import LimitError
from core.formats.sets.reader import SetFile
from core.game.game import Game


class Destination(NamedTuple):
    """`file` is a key of the game's files."""

    file: str
    scene: str
    view: str


def rooms(game: Game) -> list[str]:
    """The keys of the set files."""
    return [key for key in game.keys() if key.endswith(".set")]  # noqa: SIM118


def scenes(game: Game, room: str) -> dict[str, list[str]]:
    """The views of each scene. Raises `FileError`."""
    file, text = SetFile(game.containers(room)), game.code_page.decode
    return {
        text(each.name): [text(view.name) for view in file.views(each.view_table)] for each in file.scenes
    }


def find_destination(game: Game, place: str) -> Destination:
    """From `hall`, `hall.set:scene2` or `hall:scene2:north`. A `LimitError` names the choices."""
    room, scene, view = (*(part.strip() for part in place.split(":", 2)), "", "")[:3]
    by_name = {key.rpartition("/")[2].removesuffix(".set"): key for key in reversed(rooms(game))}
    key = by_name[_one_of(room.lower().removesuffix(".set"), sorted(by_name), "room")]
    header, views, text = SetFile(game.containers(key)).header, scenes(game, key), game.code_page.decode
    scene = _one_of(scene or _usual(text(header.default_scene), list(views)), list(views), "scene")
    view = _one_of(view or _usual(text(header.default_view), views[scene]), views[scene], "view")
    return Destination(key, scene, view)


def warp_lines(game: Game, state: State, to: Destination) -> list[str]:
    """For `Debugger.between_passes`. The rooms get their usual closing and opening events.

    A stage that is all that the game has open is its title or menu, and is closed.
    """
    page = game.code_page
    file, scene, view = (literal(page.encode(name), page) for name in (to.file.rpartition("/")[2], *to[1:]))
    closing = ["closesetfile ()"] if state.set else []
    if state.stage and not (state.set or state.props.troupes or state.actors.troupes):
        closing = ["closestagefile ()", "blackscreen ()"]
    return [*closing, f"opensetfile ({file}, {scene}, {view})", 'clut ("set")', "forceupdate ()"]


def _one_of(name: str, choices: list[str], what: str) -> str:
    for choice in choices:
        if choice.lower() == name.lower():
            return choice
    raise LimitError(f"there is no {what} {name!r}; there are: {', '.join(choices) or 'none'}")


def _usual(name: str, choices: list[str]) -> str:
    """The room's own default, unless that names nothing."""
    return name if not choices or name.lower() in map(str.lower, choices) else choices[0]
