"""The fields of props and actors. None of these draws anything; the next frame does."""

from typing import Annotated

from core.engine import sets
from core.engine.arithmetic import i16, pack_point
from core.engine.commands.figures import FAMILIES, NamedActor, function, statement
from core.engine.commands.kinds import Axis, Name, Point, Short, coordinate, one_of, stored_text
from core.engine.engine import Engine
from core.engine.errors import Fault, ScriptError, quoted
from core.engine.screen.hits import is_on_sprite
from core.engine.screen.placement import place
from core.engine.script.declaration import Kind
from core.engine.state.figures import Figure, Sort
from core.engine.timers import drop_walk
from core.engine.troupes import pose_in
from core.engine.walks.planning import CUSTOM
from core.formats.geometry import Xyz

NOT_SHOWN = 32000


def _readable(name: str, field: str, result: type, help: str) -> None:
    def read(engine: Engine, figure: Figure) -> object:
        return getattr(figure, field)

    read.__doc__, read.__annotations__["return"] = help, result
    function(name)(read)


_readable("{figure}{pose}", "pose", bytes, "The name of the {figure}'s {pose}.")
_readable("{figure}deg", "degree", int, "The way the {figure} faces, 0 to 255.")
_readable("{figure}set", "set", bytes, "The name of the {figure}'s set.")
_readable(
    "{figure}star", "star", bytes, "The {figure}'s star, or the word that a walk or a script left there."
)
_readable("{figure}is3d", "in_world", bool, "Whether the {figure} stands in a set rather than on the screen.")
_readable("{figure}scale", "scale", int, "The {figure}'s scale, in thousandths.")
_readable("{figure}zclip", "zclip", int, "How much nearer the {figure} counts when tested against scenery.")
_readable("{figure}speed", "speed", int, "The {figure}'s speed.")
_readable("{figure}value", "value", int, "The number that scripts keep with the {figure}.")
_readable("{figure}owner", "owner", bytes, "The text that scripts keep with the {figure}.")


@function("{figure}visible")
def is_visible(engine: Engine, figure: Figure) -> bool:
    """Whether the {figure} is set to be shown."""
    return figure.visibility > 0


@statement("{figure}visible")
def set_visible(engine: Engine, figure: Figure, visible: bool) -> None:
    """Shows or hides the {figure}."""
    # Only a prop remembers the hidings that have yet to be undone.
    hidden = min(figure.visibility, 0) if figure.sort is Sort.PROP else 0
    figure.visibility = 1 if visible else hidden


@statement("{figure}{pose}")
def set_pose(engine: Engine, figure: Figure, pose: Annotated[bytes, Kind("pose", bytes)]) -> None:
    """Starts that {pose} from its first step. Every {pose} loops."""
    found = pose_in(engine.library, figure.file, figure.member, pose)
    if found is None:
        raise ScriptError(
            Fault.NO_SUCH_OBJECT, f"{quoted(figure.name)} has no {figure.sort.pose} {quoted(pose)}"
        )
    figure.pose, figure.step_count, figure.step = pose, found.play_length, max(0, found.play_length - 1)


@statement("{figure}deg")
def set_degree(engine: Engine, figure: Figure, degree: int) -> None:
    """Turns the {figure}, which picks among the pictures of its {pose}."""
    figure.degree = degree & 255


@function("{figure}xy")
def screen_position(engine: Engine, figure: Figure, axis: Annotated[int, one_of(1, 2, 3)]) -> int:
    """The stored screen position: 1 x, 2 y, 3 the point."""
    return (figure.screen_x, figure.screen_y, pack_point(figure.screen_x, figure.screen_y))[axis - 1]


@statement("{figure}xy")
def put_on_screen(engine: Engine, figure: Figure, x: Short, y: Short) -> None:
    """Puts the {figure} on the screen, at its own size."""
    figure.screen_x, figure.screen_y = x, y
    _stop_walking(engine, figure)
    set_in_world(engine, figure, False)


@function("{figure}xyz")
def world_position(engine: Engine, figure: Figure, axis: Axis) -> int:
    """The stored place in the set: 1 x, 2 y, 3 height, 4 the point (x, y)."""
    return coordinate(figure.position, axis)


@statement("{figure}xyz")
def put_in_world(engine: Engine, figure: Figure, x: Short, y: Short, z: Short) -> None:
    """Puts the {figure} at a point of its set. Its star becomes "custom"."""
    figure.position, figure.star, figure.in_world = Xyz(x, y, z), CUSTOM, True
    _stop_walking(engine, figure)


@statement("{figure}set")
def put_in_set(engine: Engine, figure: Figure, set: Annotated[bytes, stored_text("set")]) -> None:
    """Puts the {figure} in that set, on its star once the set is open."""
    figure.set = set
    _reseat(engine, figure)


@statement("{figure}star")
def put_on_star(engine: Engine, figure: Figure, star: Annotated[bytes, stored_text("star")]) -> None:
    """Puts the {figure} on that star of its set. An unknown star is no error."""
    figure.star = star
    _reseat(engine, figure)


@statement("{figure}is3d")
def set_in_world(engine: Engine, figure: Figure, in_world: bool) -> None:
    """Switches between the {figure}'s place in its set and its place on the screen."""
    figure.in_world = in_world
    if not in_world:
        figure.distance = min(figure.distance, -1)


@function("{figure}dist")
def distance(engine: Engine, figure: Figure) -> int:
    """On the screen, the drawing order. In a set, the depth from the camera, or 32000 if out of sight."""
    if not figure.in_world:
        return figure.distance
    placed = place(engine, figure)
    return placed.key if placed else NOT_SHOWN


@statement("{figure}dist")
def set_distance(engine: Engine, figure: Figure, order: int) -> None:
    """Sets the drawing order on the screen: -1 is at the back, lower is nearer. Otherwise does nothing."""
    if not figure.in_world and order < 0:
        figure.distance = i16(order)


@statement("{figure}scale")
def set_scale(engine: Engine, figure: Figure, thousandths: int) -> None:
    """Sets the {figure}'s size in a set."""
    figure.scale = max(0, thousandths)


@statement("{figure}zclip")
def set_zclip(engine: Engine, figure: Figure, bias: Short) -> None:
    """Tests the {figure} against scenery as if it were that much nearer."""
    figure.zclip = bias


@statement("{figure}speed")
def set_speed(engine: Engine, figure: Figure, speed: Short) -> None:
    """Sets the units that an actor walks in a frame. For a prop it is only stored."""
    figure.speed = max(1, speed)


@statement("{figure}value")
def set_value(engine: Engine, figure: Figure, value: int) -> None:
    """Keeps a number with the {figure}."""
    figure.value = value


@statement("{figure}owner")
def set_owner(engine: Engine, figure: Figure, owner: Name) -> None:
    """Keeps a text of up to 15 letters with the {figure}."""
    figure.owner = owner


@function("pointin{figure}")
def has_point(engine: Engine, figure: Figure, point: Point) -> bool:
    """Whether the {figure} is solid at the point, whatever is in front of it."""
    placed = place(engine, figure)
    return placed is not None and is_on_sprite(engine, placed, *point)


@FAMILIES[Sort.ACTOR].function("actorturn")
def turn_rate(engine: Engine, actor: NamedActor) -> int:
    """The angle that the actor turns in a frame."""
    return actor.turn_rate


@FAMILIES[Sort.ACTOR].statement("actorturn")
def set_turn_rate(engine: Engine, actor: NamedActor, rate: int) -> None:
    """Sets the angle that the actor turns in a frame."""
    actor.turn_rate = i16(max(1, rate))


def _reseat(engine: Engine, figure: Figure) -> None:
    figure.in_world = True
    _stop_walking(engine, figure)
    sets.seat(engine, figure)


def _stop_walking(engine: Engine, figure: Figure) -> None:
    if figure.sort is Sort.ACTOR:
        drop_walk(engine.state, figure.name)
