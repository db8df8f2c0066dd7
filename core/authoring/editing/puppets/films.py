"""The short films that are shown when a puppet goes from one stance to another."""

from collections.abc import Sequence

from core.authoring.editing.puppets.colours import adopt_palette
from core.authoring.editing.puppets.completing import CompleteDraft
from core.authoring.editing.puppets.faces import stances_of
from core.authoring.editing.sprites import centred_sprite, sprite_box, with_anchor_moved
from core.authoring.editing.tables import reordered
from core.edit.change import Change
from core.formats.codecs.sprite import SpriteHeader
from core.formats.errors import LimitError
from core.formats.geometry import Rect
from core.formats.pictures import Picture
from core.formats.puppets.layout import LAYER_PICTURE_LIMIT, STANCE_DIRECTORY, STANCE_PAIRS, StanceDirectory
from core.formats.puppets.reader import PuppetFile
from core.game.game import Game

Pair = tuple[int, int]
"""Two stances, the lower first. The film runs backwards from the higher."""


def pairs_of(puppet: PuppetFile) -> list[Pair]:
    """Only a line brings a change of stance about, so one of the two must have one."""
    present, spoken = set(stances_of(puppet)), {line.stance for line in puppet.lines}
    return [pair for pair in STANCE_PAIRS if present.issuperset(pair) and spoken.intersection(pair)]


def add_picture(game: Game, key: str, pair: Pair, picture: Picture) -> Change:
    """It goes last."""
    film = _Film(game, key, pair)
    return film.made_of([*film.sprites, film.file.add(film.encoded(picture, -1))])


def replace_picture(game: Game, key: str, pair: Pair, index: int, picture: Picture) -> Change:
    film = _Film(game, key, pair)
    return film.with_sprite(index, film.encoded(picture, index))


def shift_picture(game: Game, key: str, pair: Pair, index: int, dx: int, dy: int) -> Change:
    film = _Film(game, key, pair)
    return film.with_sprite(index, with_anchor_moved(film.file.read(film.sprites[index]), -dx, -dy))


def duplicate_picture(game: Game, key: str, pair: Pair, index: int) -> Change:
    """The copy comes next, so the picture is held twice as long."""
    film = _Film(game, key, pair)
    return film.made_of([*film.sprites[: index + 1], *film.sprites[index:]])


def move_picture(game: Game, key: str, pair: Pair, index: int, place: int) -> Change:
    film = _Film(game, key, pair)
    return film.made_of(reordered(film.sprites, index, place))


def delete_picture(game: Game, key: str, pair: Pair, index: int) -> Change:
    film = _Film(game, key, pair)
    film.dropped.append(film.sprites.pop(index))
    return film.made_of(film.sprites)


class _Film(CompleteDraft):
    def __init__(self, game: Game, key: str, pair: Pair) -> None:
        super().__init__(game, key)
        self._pair, self._film = pair, self.puppet.stance_change(*pair)
        self.sprites = list(self._film.sprites)

    def encoded(self, picture: Picture, like: int) -> bytes:
        """One as large as the face covers it. Any other is centred on picture `like`, or else on the face."""
        adopt_palette(self, picture.palette)
        area = self.puppet.header.picture_area
        over = Rect(0, 0, area.height, area.width).moved(-self._film.x, -self._film.y)
        if self.sprites and picture.pixels.shape != (area.height, area.width):
            over = sprite_box(self.file.record(SpriteHeader, self.sprites[like]))
        return centred_sprite(picture, over)

    def with_sprite(self, index: int, sprite: bytes) -> Change:
        self.sprites[index] = self.write(self.sprites[index], sprite)
        return self.made_of(self.sprites)

    def made_of(self, sprites: Sequence[int]) -> Change:
        if len(sprites) > LAYER_PICTURE_LIMIT:
            raise LimitError(f"a film holds at most {LAYER_PICTURE_LIMIT} pictures")
        with self.file.editing(StanceDirectory, STANCE_DIRECTORY) as directory:
            row = directory.changes[STANCE_PAIRS.index(self._pair)]
            row.count, row.slots = len(sprites), (*sprites, *row.slots[len(sprites) :])
        return self.change()
