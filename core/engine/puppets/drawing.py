"""Drawing a puppet and its band of answers. Each step draws at a definite moment, and what it draws stays."""

from collections.abc import Sequence

from core.engine.arithmetic import clamp
from core.engine.engine import Engine
from core.engine.library import Library
from core.engine.pixels.sprites import draw_sprite
from core.engine.pixels.text import draw_text
from core.engine.puppets.files import open_puppet, puppet_file, resting_line
from core.engine.screen.presses import outline
from core.engine.state.puppet import Bevel, PuppetParameter
from core.engine.state.screen import Screen
from core.engine.waiting import Run
from core.formats.codecs.palette import Palette, decode_palette
from core.formats.geometry import Rect
from core.formats.puppets.layout import BAND_HEIGHT, AnimationRecord, Placement
from core.formats.puppets.reader import PuppetFile
from core.formats.sets.reader import SetFile

_ROW_HEIGHT = 24
_BASELINE = 16
_TICKS_PER_CHANGE_PICTURE = 2


def picture_area(screen: Screen) -> Rect:
    return screen.area._replace(bottom=screen.area.bottom - BAND_HEIGHT)


def bevel_row(screen: Screen, row: int) -> Rect:
    top = picture_area(screen).bottom + _ROW_HEIGHT * row
    return screen.area._replace(top=top, bottom=top + _ROW_HEIGHT)


def draw_record(engine: Engine, record: AnimationRecord, area: Rect) -> None:
    _draw_backdrop(engine, record, area)
    for placement, sprites in zip(record.layers[1:], _layers(engine)[1:], strict=False):
        _draw_layer(engine, placement, sprites, area)
    engine.state.screen.show(area)


def change_stance(engine: Engine, line: int) -> Run[None]:
    puppet, file, screen = open_puppet(engine), puppet_file(engine), engine.state.screen
    old, new = puppet.stance, file.lines[line].stance
    if old == new:
        return
    file.layers(new)
    puppet.stance = new
    if screen.held_back:
        return
    film, area = file.stance_change(old, new), picture_area(screen)
    for sprite in film.sprites:
        _draw_backdrop(engine, file.animation(line)[0], area)
        _draw_anchored(engine, sprite, film.x, film.y, area)
        screen.show(area)
        yield engine.tick + _TICKS_PER_CHANGE_PICTURE


def draw_at_rest(engine: Engine) -> Run[None]:
    file = puppet_file(engine)
    line = resting_line(engine, file)
    yield from change_stance(engine, line)
    draw_record(engine, file.animation(line)[0], picture_area(engine.state.screen))
    draw_band(engine, open_puppet(engine).bevels)


def draw_band(engine: Engine, bevels: Sequence[Bevel]) -> None:
    screen, parameters = engine.state.screen, engine.state.puppet_settings.parameters
    band = screen.area._replace(top=picture_area(screen).bottom)
    sprite = puppet_file(engine).band
    if sprite is None:
        screen.back[band.slices] = 0
    else:
        _draw_anchored(engine, sprite, band.width // 2, band.bottom - BAND_HEIGHT // 2, band)
    margin, size = parameters[PuppetParameter.BEVEL_MARGIN], parameters[PuppetParameter.TEXT_SIZE]
    colour = parameters[PuppetParameter.BEVEL_COLOUR] & 255
    for row, bevel in enumerate(bevels):
        text = engine.library.game.code_page.decode(bevel.text)
        draw_text(screen.back, text, margin, bevel_row(screen, row).top + _BASELINE, size, colour, band)
    screen.show(band)


def outline_row(engine: Engine, row: int) -> None:
    screen, parameters = engine.state.screen, engine.state.puppet_settings.parameters
    screen.visible[outline(screen, bevel_row(screen, row))] = parameters[PuppetParameter.OUTLINE_COLOUR] & 255


def _draw_backdrop(engine: Engine, record: AnimationRecord, area: Rect) -> None:
    if engine.state.puppet_settings.grab:
        _grab(engine, area)
    elif not _draw_layer(engine, record.layers[0], _layers(engine)[0], area):
        engine.state.screen.back[:] = 0


def _grab(engine: Engine, area: Rect) -> None:
    """Takes the bare room or flat for a backdrop, and the room's colours into the puppet's palette."""
    state, screen = engine.state, engine.state.screen
    if state.set is None:
        if state.stage:
            screen.back[area.slices] = screen.flat.pixels[area.slices]
        return
    if screen.viewport.width != screen.area.width or screen.viewport.height < picture_area(screen).height:
        return
    screen.back[area.slices] = screen.view.pixels[area.slices]
    first, end = (clamp(index, 0, 256) for index in state.puppet_settings.parameters[:2])
    puppet = open_puppet(engine)
    puppet.palette = puppet.palette.copy()
    puppet.palette[first:end] = engine.library.remembered(_palette, state.set.file.key)[first:end]


def _palette(library: Library, room: str) -> Palette:
    return decode_palette(library.reader(SetFile, room).header.palette)


def _layers(engine: Engine) -> list[tuple[int, ...]]:
    """The sprites of each layer of the present stance."""
    puppet = open_puppet(engine)
    return engine.library.remembered(_layers_in, puppet.file.key, puppet.stance)


def _layers_in(library: Library, key: str, stance: int) -> list[tuple[int, ...]]:
    return [layer.sprites for layer in library.reader(PuppetFile, key).layers(stance)]


def _draw_layer(engine: Engine, placement: Placement, sprites: tuple[int, ...], area: Rect) -> bool:
    """False if the layer is hidden, as it is for any index outside its list."""
    picture = placement.picture
    shown = 0 <= picture < len(sprites)
    if shown:
        _draw_anchored(engine, sprites[picture], placement.x, placement.y, area)
    return shown


def _draw_anchored(engine: Engine, number: int, x: int, y: int, clip: Rect) -> None:
    sprite = engine.library.sprite(open_puppet(engine).file.key, number)
    draw_sprite(engine.state.screen.back, sprite, x - sprite.anchor_x, y - sprite.anchor_y, clip)
