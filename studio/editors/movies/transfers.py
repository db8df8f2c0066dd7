"""Bringing pictures, sounds and video into a movie, and taking them out."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from core.atomic import write_atomically
from core.authoring.editing.importing import PictureTarget
from core.authoring.editing.movies import frames, sounds, video
from core.authoring.editing.movies.film import Film
from core.authoring.editing.movies.flow import Pair
from core.edit.change import Change
from core.formats.codecs.palette import decode_palette
from core.formats.pictures import Picture
from studio.editors.banks.samples import name_from
from studio.editors.common.slow_work import work_slowly
from studio.editors.common.transfer import export_picture, import_picture, import_sound
from studio.editors.movies.view import Place
from studio.widgets import ask_for_path, file_stem

if TYPE_CHECKING:
    from studio.editors.movies.editor import MovieEditor

_VIDEO_FILES = "Video (*.mp4 *.m4v *.mov *.mkv *.webm *.avi *.gif *.MP4 *.MOV *.AVI);;All files (*)"
_MOST_RECOLOURED = 60
"""New colours mean encoding every frame of the segment again, with no way to cancel."""


def replace_picture(editor: "MovieEditor", *, repeats: bool = True) -> None:
    at, frame = editor.view.at, editor.frame

    def take(picture: Picture) -> None:
        editor.apply_in_steps(
            "Replace Picture", lambda g: frames.replace_picture(g, at, frame, picture, repeats=repeats)
        )

    _ask_for_picture(editor, take)


def insert_picture(editor: "MovieEditor") -> None:
    _ask_for_picture(editor, editor.insert_frame)


def export_frame(editor: "MovieEditor") -> None:
    view = editor.view
    pixels = Film.of_segment(view.file, view.segment).pixels(editor.frame)
    name = f"{Path(editor.title()).stem} {view.frame_title(editor.frame)}"
    export_picture(editor, Picture(pixels, decode_palette(view.segment.header.palette)), name)


def add_sound(editor: "MovieEditor") -> None:
    def take(sound: bytes, path: Path) -> None:
        at, frame, name = editor.view.at, editor.frame, name_from(path, editor.game.code_page)
        new = Place("sound", len(editor.view.segment.sounds))
        editor.apply_and_select("Add Sound", lambda game: sounds.add_sound(game, at, name, sound, frame), new)

    import_sound(editor, take)


def import_video(editor: "MovieEditor", *, as_segment: bool) -> None:
    game, at, place = editor.game, editor.view.at, editor.run.stop

    def take(clip: video.Clip) -> None:
        count = len(editor.view.segments)
        if as_segment:
            editor.apply_in_steps(
                "Add Video",
                lambda game: video.add_clip_segment(game, at, clip),
                then=lambda: editor.select(Place("segment", at.segment + len(editor.view.segments) - count)),
            )
        else:
            editor.apply_in_steps(
                "Insert Video",
                lambda game: video.insert_clip(game, at, place, clip),
                then=lambda: editor.select_frames(range(place, place + len(clip.frames)), place),
            )

    def convert(path: Path) -> None:
        def job(report: video.Report) -> video.Clip:
            return video.read_clip(game, at, path, new_colours=as_segment, report=report)

        work_slowly(editor, editor.context.messages, "Importing the Video", job, take)

    ask_for_path(editor, "Import a Video", convert, files=_VIDEO_FILES)


def replace_from_video(editor: "MovieEditor", run: range) -> None:
    game, at = editor.game, editor.view.at

    def take(change: Change) -> None:
        if editor.game is game:
            editor.apply_in_steps("Replace Pictures", lambda _: change)
        else:
            editor.context.messages.tell("Not changed: the game was edited while the video was read.")

    def convert(path: Path) -> None:
        job = functools.partial(video.replace_pictures, game, at, run, path)
        work_slowly(editor, editor.context.messages, "Replacing the Pictures", job, take)

    ask_for_path(editor, "Replace the Pictures from a Video", convert, files=_VIDEO_FILES)


def export_video(editor: "MovieEditor") -> None:
    game, key = editor.game, editor.key

    def record(path: Path) -> None:
        def write(data: bytes) -> None:
            write_atomically(path, data)
            editor.context.messages.tell(f"Exported as {path}", "accent")

        work_slowly(
            editor,
            editor.context.messages,
            "Exporting the Video",
            lambda report: video.movie_video(game, key, report),
            write,
        )

    name = file_stem(Path(editor.title()).stem) + ".mp4"
    ask_for_path(editor, "Export as Video", record, files="*.mp4", save_as=name)


def check_pictures(editor: "MovieEditor") -> None:
    game, at = editor.game, editor.view.at

    def tell(pairs: list[Pair]) -> None:
        ways = [f"{p.frame + 1} after {p.before + 1 if p.before >= 0 else 'any picture'}" for p in pairs]
        if ways:
            listed = ", ".join(ways[:8]) + f" and {len(ways) - 8} more" * (len(ways) > 8)
            editor.context.messages.tell(f"These frames show part of what came before: {listed}.", "warning")
        else:
            editor.context.messages.tell(
                "Every frame shows its own picture, however it is reached.", "accent"
            )

    work_slowly(
        editor, editor.context.messages, "Checking the Pictures", lambda _: frames.misfits(game, at), tell
    )


def _ask_for_picture(editor: "MovieEditor", take: Callable[[Picture], object]) -> None:
    view = editor.view
    palette, few = decode_palette(view.segment.header.palette), len(view.logics) <= _MOST_RECOLOURED
    import_picture(editor, PictureTarget(palette, view.size, may_recolour=few), take)
