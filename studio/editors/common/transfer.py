"""Asking for the files that pictures and sounds come from and go to."""

from collections.abc import Callable, Mapping
from pathlib import Path

from core.atomic import write_atomically
from core.authoring.editing.importing import PictureImport, PictureTarget, encoded_sound
from core.authoring.exports import picture_files, wav_file
from core.formats.codecs.sound import Samples
from core.formats.errors import FileError, LimitError
from core.formats.pictures import Picture
from studio.editors.common.editor import Editor
from studio.editors.common.messages import sentence
from studio.editors.common.picture_dialog import PictureDialog
from studio.widgets import ask_for_path, file_stem, present


def _filter(title: str, extensions: str) -> str:
    patterns = " ".join(f"*.{each}" for each in f"{extensions} {extensions.upper()}".split())
    return f"{title} ({patterns});;All files (*)"


PICTURE_FILES = _filter("Pictures", "png jpg jpeg gif bmp tif tiff webp tga")
SOUND_FILES = _filter("Sounds", "wav flac ogg mp3")


def import_picture(editor: Editor, target: PictureTarget, take: Callable[[Picture], object]) -> None:
    """Asks for a file, shows how it will look in the palette, and hands over the result."""

    def preview(path: Path) -> None:
        try:
            dialog = PictureDialog(editor, path.name, PictureImport(path, target))
        except FileError as error:
            editor.context.messages.tell(sentence(error))
        else:
            dialog.accepted.connect(lambda: take(dialog.picture))
            present(dialog)

    ask_for_path(editor, "Import a Picture", preview, files=PICTURE_FILES)


def import_sound(
    editor: Editor, take: Callable[[bytes, Path], object], rate: int = 22050, *, loops: bool = False
) -> None:
    """Asks for a file, and hands over the encoded sound with the path, from which to name it."""

    def encode(path: Path) -> None:
        try:
            sound = encoded_sound(path, rate, loops=loops)
        except (FileError, LimitError) as error:
            editor.context.messages.tell(sentence(error))
        else:
            take(sound, path)

    ask_for_path(editor, "Import a Sound", encode, files=SOUND_FILES)


def export_picture(editor: Editor, picture: Picture, name: str) -> None:
    """As an indexed PNG, with its depth or mask beside it if it needs one."""
    _export(editor, "Export the Picture", name, ".png", picture_files(picture))


def export_sound(editor: Editor, samples: Samples, name: str) -> None:
    _export(editor, "Export the Sound", name, ".wav", {".wav": wav_file(samples)})


def _export(editor: Editor, title: str, name: str, suffix: str, by_ending: Mapping[str, bytes]) -> None:
    def write(path: Path) -> None:
        try:
            for ending, data in by_ending.items():
                write_atomically(path if ending == suffix else path.with_name(path.stem + ending), data)
        except FileError as error:
            editor.context.messages.tell(sentence(error))
        else:
            editor.context.messages.tell(f"Exported as {path}", "accent")

    if by_ending:
        ask_for_path(editor, title, write, files=f"*{suffix}", save_as=file_stem(name) + suffix)
    else:
        editor.context.messages.tell("It is empty, so there is nothing to export.")
