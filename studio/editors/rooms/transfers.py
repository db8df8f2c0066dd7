"""Pictures and depth going into a room and out of it. What may take long runs off the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from core.authoring.editing.sets import folders, pictures
from core.edit.change import Change
from core.formats.errors import FileError, LimitError
from core.formats.pictures import Picture
from core.formats.sets.reader import SetFile
from core.game.game import Game
from studio.editors.common.editor import Edit
from studio.editors.common.messages import sentence
from studio.editors.common.transfer import PICTURE_FILES, export_picture, import_picture
from studio.editors.rooms.places import ShotAt
from studio.widgets import ask_for_path, file_stem

if TYPE_CHECKING:
    from studio.editors.rooms.editor import RoomEditor

T = TypeVar("T")


class Transfers:
    """They concern the selected frame, or else the view that is shown."""

    def __init__(self, editor: "RoomEditor") -> None:
        self._editor, self._key = editor, editor.key
        self._abandoned = False

    def abandon(self) -> None:
        self._abandoned = True

    def replace_picture(self) -> None:
        replacing = self._replacing()
        import_picture(
            self._editor,
            folders.room_target(self._editor.room.file),
            lambda picture: self._apply("Replace Picture", lambda game: replacing(game, picture)),
        )

    def replace_depth(self) -> None:
        replacing, old = self._replacing(), self._editor.picture

        def take(path: Path) -> None:
            if old:
                self._apply("Replace Depth", lambda game: replacing(game, folders.with_depth(old, path, old)))

        ask_for_path(
            self._editor, "Import Depth: Black Is Near, Ten Greys to a Level", take, files=PICTURE_FILES
        )

    def export_picture(self) -> None:
        editor = self._editor
        if editor.picture and editor.shot:
            export_picture(editor, editor.picture, f"{self._film_name()} {editor.shot.index + 1}")

    def replace_film(self) -> None:
        if (shot := self._chosen_shot()) is None:
            return

        def edit(game: Game, folder: Path) -> Change:
            film = folders.read_film(SetFile(game.containers(self._key)), shot.shot_list, folder)
            return pictures.replace_film(game, self._key, shot.shot_list, film)

        ask_for_path(
            self._editor,
            "Choose the Folder That Holds the Frames",
            lambda folder: self._apply("Replace Frames", lambda game: edit(game, folder)),
        )

    def export_film(self) -> None:
        if (shot := self._chosen_shot()) is None:
            return
        editor, name = self._editor, file_stem(self._film_name())
        room = SetFile(editor.room.file.containers)

        def write(folder: Path) -> None:
            self._run(
                lambda: folders.write_film(room, shot.shot_list, folder / name),
                lambda made: editor.context.messages.tell(f"Exported to {made}", "accent"),
                "Not exported",
            )

        ask_for_path(editor, "Choose Where to Make a Folder of the Frames", write)

    def _chosen_shot(self) -> ShotAt | None:
        self._editor.film.stop()
        return self._editor.shot

    def _film_name(self) -> str:
        editor = self._editor
        return f"{editor.room.scene_name(editor.here.scene)} {editor.film.reels.currentText().lower()}"

    def _replacing(self) -> Callable[[Game, Picture], Change]:
        self._editor.film.stop()
        place, here = self._editor.place, self._editor.here
        if isinstance(place, ShotAt):
            return lambda game, new: pictures.replace_shot(game, self._key, place.shot_list, place.index, new)
        return lambda game, new: pictures.replace_view(game, self._key, here.scene, here.view, new)

    def _apply(self, name: str, edit: Edit) -> None:
        editor, before = self._editor, self._editor.game

        def finish(change: Change) -> None:
            if self._key in editor.game.since(before).files:
                editor.context.messages.tell("Not changed: the room was edited meanwhile. Try again.")
            else:
                editor.apply_in_steps(name, lambda game: change)

        self._run(lambda: edit(before), finish, "Not changed")

    def _run(self, job: Callable[[], T], finish: Callable[[T], object], failure: str) -> None:
        context = self._editor.context

        def done(future: Future[T]) -> None:
            context.messages.clear()
            if self._abandoned:
                return
            try:
                result = future.result()
            except (LimitError, FileError) as error:
                context.messages.tell(sentence(f"{failure}: {error}"))
            else:
                finish(result)

        context.messages.tell("Working on the pictures…", "accent")
        context.background.run(job, done)
