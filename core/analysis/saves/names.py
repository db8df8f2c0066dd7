"""What a game can say about a save: the names to choose from, and the names that it does not have."""

import contextlib
from collections.abc import Iterator, Sequence
from functools import cached_property

from core.analysis.saves.fields import Field, Section
from core.analysis.saves.timers import Timer
from core.debug.source.catalogue import Catalogue
from core.engine.errors import quoted
from core.formats.errors import FileError
from core.formats.names import base_name
from core.formats.saves.model import SavedActor, SavedGame, SavedLoop, SavedProp, SavedWalk
from core.formats.scripts.tokens import read_tokens
from core.formats.sets.reader import SetFile
from core.formats.troupes.reader import TroupeFile
from core.game.game import Game


class GameNames:
    def __init__(self, game: Game) -> None:
        self.game = game

    def choices(self, saved: SavedGame, field: Field) -> list[bytes]:
        """Empty where any value will do, or the file that would say cannot be read."""
        with contextlib.suppress(FileError):
            return list(self._choices(saved, field))
        return []

    def complete(self, saved: SavedGame, field: Field) -> list[str]:
        """After an edit of `field`: sets what depends on it, and warns of a name that the game lacks."""
        with contextlib.suppress(FileError):
            self._follow(saved, field)
        if field.section is Section.GLOBAL:
            mentioned = self.game.code_page.encode(field.row).lower() in self._words
            return [] if mentioned else [f"no script of the game mentions {field.row}"]
        choices = [name.lower() for name in self.choices(saved, field)]
        if choices and isinstance(field.value, bytes) and field.value.lower() not in choices:
            return [f"the game has no {field.column or field.row} {quoted(field.value)} there"]
        return []

    def unknown_in(self, saved: SavedGame, timer: Timer) -> list[str]:
        """Warns of a loop's handler or a walk's star that the game lacks."""
        if isinstance(timer, SavedLoop) and timer.handler.lower() not in self._words:
            return [f"no script of the game mentions {quoted(timer.handler)}"]
        if isinstance(timer, SavedWalk):
            star = Field(Section.ACTOR, self.game.code_page.decode(timer.actor), "star", timer.destination)
            stars = [name.lower() for name in self.choices(saved, star)]
            if stars and timer.destination.lower() not in stars:
                return [f"the actor's room has no star {quoted(timer.destination)}"]
        return []

    @cached_property
    def _words(self) -> set[bytes]:
        """Names and texts both, since `variable` can reach a global by a text."""
        catalogue, words = Catalogue(self.game), set[bytes]()
        for file in catalogue.files():
            with contextlib.suppress(FileError):
                containers = self.game.containers(file)
                for script in catalogue.scripts(file):
                    if script.handlers:
                        words.update(
                            token.text.lower() for token in read_tokens(containers.read(script.id.container))
                        )
        return words

    def _choices(self, saved: SavedGame, field: Field) -> Iterator[bytes]:
        if field.section is Section.PLACE and saved.set and (room := self._room(saved, saved.set.file)):
            if field.row == "scene":
                yield from (scene.name for scene in room.scenes)
            elif field.row == "view" and (scene := room.scenes.find(saved.set.scene)):
                yield from (view.name for view in room.views(scene.view_table))
        figure = self._figure(saved, field)
        if figure is None:
            return
        if field.column in ("view", "pose") and (troupe := self._troupe(saved, figure)):
            yield from (pose.name for pose in troupe.member(figure.container).poses)
        elif field.column == "set":
            stems = {base_name(key)[:-4] for key in self.game.keys() if key.endswith(".set")}  # noqa: SIM118
            yield from (stem.encode("ascii", "replace") for stem in sorted(stems))
        elif field.column == "star" and (room := self._room(saved, figure.set + b".set")):
            yield from (star.name for star in room.stars(room.header.star_table))

    def _follow(self, saved: SavedGame, field: Field) -> None:
        if field.name == "place.scene" and saved.set and (room := self._room(saved, saved.set.file)):
            scene = room.scenes.find(saved.set.scene)
            if scene and room.views(scene.view_table).find(saved.set.view) is None:
                saved.set.view = room.views(scene.view_table)[0].name
        figure = self._figure(saved, field)
        if figure is None or not isinstance(field.value, bytes):
            return
        if field.column in ("view", "pose") and (troupe := self._troupe(saved, figure)):
            pose = troupe.find_pose(troupe.member(figure.container), field.value)
            figure.step_count = pose.play_length if pose else figure.step_count
        elif field.column in ("set", "star") and (room := self._room(saved, figure.set + b".set")):
            star = room.stars(room.header.star_table).find(figure.star)
            figure.xyz, figure.is_3d = star.position if star else figure.xyz, True

    def _figure(self, saved: SavedGame, field: Field) -> SavedActor | SavedProp | None:
        tables: dict[Section, Sequence[SavedActor | SavedProp]] = {
            Section.PROP: saved.props,
            Section.ACTOR: saved.actors,
        }
        figures = tables.get(field.section, ())
        return next((each for each in figures if self.game.code_page.decode(each.name) == field.row), None)

    def _troupe(self, saved: SavedGame, figure: SavedActor | SavedProp) -> TroupeFile | None:
        found = self.game.find(figure.file, saved.paths, saved.disc)
        return TroupeFile(self.game.containers(found.key)) if found else None

    def _room(self, saved: SavedGame, file: bytes) -> SetFile | None:
        found = self.game.find(file, saved.paths, saved.disc)
        return SetFile(self.game.containers(found.key)) if found else None
