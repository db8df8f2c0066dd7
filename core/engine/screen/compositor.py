"""Composes a frame in the back buffer. Only what changed is shown, so text and black fills stay in place."""

from core.engine.engine import Engine
from core.engine.pixels.sprites import draw_scaled, draw_sprite
from core.engine.screen.placement import Placement, back_to_front, place, scenery_levels
from core.engine.state.figures import Drawn
from core.engine.state.screen import Repaint
from core.formats.errors import FileError
from core.formats.geometry import Rect


def compose(engine: Engine) -> list[Rect]:
    """Steps every animation, and gives the areas to copy to the screen."""
    state, screen = engine.state, engine.state.screen
    dirty = {Repaint.NOTHING: [], Repaint.VIEWPORT: [screen.viewport], Repaint.EVERYTHING: [screen.area]}[
        screen.repaint
    ]
    screen.repaint = Repaint.NOTHING
    placements = []
    for figure in (*state.actors.figures, *state.props.figures):
        figure.step = figure.step + 1 if figure.step + 1 < figure.step_count else 0
        if figure.visibility <= 0 and figure.drawn is None:
            continue
        placed, old = place(engine, figure), figure.drawn
        new = (
            Drawn(placed.sprite, placed.x, placed.y, placed.width, placed.height, placed.area)
            if placed
            else None
        )
        if placed:
            placements.append(placed)
            if figure.in_world:
                figure.distance = placed.key
        if old is None or new is None or old[:-1] != new[:-1]:
            if old:
                _add(dirty, old.area)
            if new and not (old and old.area == new.area):
                _add(dirty, new.area)
        figure.drawn = new
    dirty = _merged(dirty)
    # A transition reveals the whole back buffer, which is otherwise right only inside the dirty areas.
    areas = [screen.area] if screen.held_back else dirty
    if areas:
        _paint(engine, areas, back_to_front(placements))
    return dirty


def _overlapped(areas: list[Rect], area: Rect) -> int | None:
    """The index of the first that it overlaps. Most are ruled out here, without the cost of a call."""
    top, left, bottom, right = area
    for index, each in enumerate(areas):
        if each[1] < right and left < each[3] and each[0] < bottom and top < each[2] and each.overlaps(area):
            return index
    return None


def _add(dirty: list[Rect], area: Rect) -> None:
    index = _overlapped(dirty, area)
    if index is None:
        dirty.append(area)
    else:
        dirty[index] = dirty[index].joined(area)


def _merged(dirty: list[Rect]) -> list[Rect]:
    merged = []
    while dirty:
        grown, *dirty = dirty
        # Those that it has passed are not looked at again, though it may have grown over them.
        passed = 0
        while (index := _overlapped(dirty[passed:], grown)) is not None:
            passed += index
            grown = grown.joined(dirty.pop(passed))
        merged.append(grown)
    return merged


def _paint(engine: Engine, areas: list[Rect], placements: list[Placement]) -> None:
    screen, opened = engine.state.screen, engine.state.set
    viewport = screen.viewport
    for area in areas:
        screen.back[area.slices] = screen.flat.pixels[area.slices]
        inside = area.clipped(viewport)
        if opened and opened.visible and not inside.empty:
            screen.back[inside.slices] = screen.view.pixels[
                inside.moved(-viewport.left, -viewport.top).slices
            ]
    for placed in placements:
        if _overlapped(areas, placed.area) is not None:
            try:
                _draw(engine, placed)
            except FileError as error:
                # Failing every frame for one bad sprite would make the whole room unplayable.
                engine.remark(f"not drawn: {error}")


def _draw(engine: Engine, placed: Placement) -> None:
    screen = engine.state.screen
    sprite = engine.library.sprite(placed.figure.file, placed.sprite)
    rect = placed.pixel_rect(sprite)
    if not placed.figure.in_world:
        draw_sprite(screen.back, sprite, rect.left, rect.top, screen.area)
    elif not rect.empty:
        draw_scaled(screen.back, sprite, rect, screen.viewport, scenery_levels(engine), placed.level)
