"""The room, movie and bank editors' own edits, saved into a source folder and built again."""

import re
import shutil

import numpy as np
import pytest
from PIL import Image

from core.authoring.editing import banks
from core.authoring.editing.movies import frames, logic
from core.authoring.editing.movies.draft import At, segment_at
from core.authoring.editing.sets import hotspots, pictures, roads, scenes, stars, views
from core.authoring.editing.sounds import silence, trimmed
from core.authoring.opening import open_playable
from core.authoring.project.sourced import NotInSources
from core.authoring.starting import start_source_folder
from core.formats.banks.reader import BankFile
from core.formats.codecs.palette import decode_palette, shown_colours
from core.formats.codecs.sound import decode_sound
from core.formats.geometry import Rect, Xyz
from core.formats.pictures import Picture, PictureDecoder
from core.formats.scripts.text import script_text
from core.formats.sets.reader import SetFile
from core.formats.survey import Canvas, Content, Owner, Role
from core.game.script_edits import write_script
from tests.support.editing import handler, open_project

ROOM, MOVIE, SLIDES, BANK = "study.set", At("chart.mov"), At("slides.mov"), "sounds.trk"
FILM = At("film.mov")
BOX, SPOT = Rect(2, 1, 6, 4), Xyz(0, -300, 0)


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    """Parts of the new-game template, made small so that they build quickly."""
    start_source_folder(folder := tmp_path_factory.mktemp("sources"))
    for name in ("garden", "owl", "people", "things", "band", "boot"):
        shutil.rmtree(folder / name)
    for name, text in {
        "game.toml": "format = 1\nscreen = [128, 136]\n",
        "boot/boot.toml": "",
        "slides/movie.toml": '# Three stills.\n[frames.a]\npicture = "../chart/stars.png"  # first\n'
        '[frames.b]\npicture = "../chart/figure.png"\n[frames.c]\npicture = "../chart/stars.png"\n',
        "film/movie.toml": 'frames.run.pictures = "../chart/*.png"\n',
        "sounds/bank.toml": '# Noises.\n[sounds]\nchime = "chime.wav"  # soft\nbell = "chime.wav"  # loud\n',
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    for index, path in enumerate(sorted(folder.rglob("*.png"))):
        Image.new("RGB", (4, 4), (index * 40, 90, 250 - index * 40)).save(path)
    for path in folder.rglob("*.dfs"):
        path.write_text(handler(path.stem + "x"))
    return folder


@pytest.fixture
def project(template, tmp_path):
    return open_project(shutil.copytree(template, tmp_path / "sources"))


def white(width, height, palette):
    colours = decode_palette(palette)
    return Picture(np.full((height, width), shown_colours(colours).sum(axis=1).argmax(), np.uint8), colours)


def view_picture(game):
    return white(128, 16, SetFile(game.containers(ROOM)).header.palette)


def movie_picture(game, at):
    return white(128, 136, segment_at(game, at).header.palette)


def colour(file, chain, palette, size):
    content = Content(chain[-1], Role.FRAME, "", canvas=Canvas(palette, size), chain=chain)
    picture = PictureDecoder(file).decode(content)
    return pytest.approx(shown_colours(picture.palette)[picture.pixels].mean(axis=(0, 1)).tolist(), abs=12)


def seen(game):
    """What a player meets in the edited files."""
    file, bank = game.containers(ROOM), BankFile(game.containers(BANK))
    room = SetFile(file)
    found = [sorted((star.name, star.position) for star in room.stars(room.header.star_table))]
    for scene in room.scenes:
        for index, view in enumerate(room.views(scene.view_table)):
            chain = room.chain(scene.left_ring, room.standpoint(scene.left_ring, index))
            road = room.road_ahead(scene, index)
            found += [
                (scene.name, scene.position, view.name, view.heading),
                colour(file, chain, room.header.palette, (128, 16)),
                road and room.view_table(room.shot_list(road).destination).scene_name,
                [
                    (row.name, row.rect, script_text(file.read(row.script), game.code_page).strip())
                    for row in room.paintings(view.painting_table)
                ],
            ]
    for at in (MOVIE, SLIDES, FILM):
        segment = segment_at(game, at)
        for index, frame in enumerate(segment.frames):
            step = segment.logic(index)
            if frame.name or step.regions:
                found += [
                    (step.duration, [(row.rect, row.action, row.target) for row in step.regions]),
                    colour(game.containers(at.key), segment.chain(index), segment.header.palette, (128, 136)),
                ]
    sounds = [(row.name, len(decode_sound(game.containers(BANK).read(row.sound)).pcm)) for row in bank.sounds]
    return [*found, sounds]


def plain(found):
    return [getattr(each, "expected", each) for each in found]


def comments(folder):
    paths = sorted(folder.rglob("*.toml"))
    return [sorted(re.findall("#.*", path.read_text())) for path in paths]


def chime(game):
    return game.containers(BANK).read(BankFile(game.containers(BANK)).sounds[0].sound)


EDITS = {
    "hotspots": [
        lambda g: hotspots.add_hotspot(g, ROOM, 0, 3, BOX),
        lambda g: write_script(g, ROOM, Owner("painting", b"hotspot", (b"middle", b"west")), handler("x")),
        lambda g: hotspots.place_hotspots(g, ROOM, 0, 0, {0: BOX}),
        lambda g: hotspots.rename_hotspot(g, ROOM, 0, 0, 0, b"pane"),
        lambda g: hotspots.delete_hotspots(g, ROOM, 0, 1, [0]),
    ],
    "stars, scenes, roads and views": [
        lambda g: stars.add_star(g, ROOM, SPOT),
        lambda g: stars.move_star(g, ROOM, b"desk", Xyz(1, 2, 3)),
        lambda g: scenes.add_scene(g, ROOM, SPOT),
        lambda g: roads.add_road(g, ROOM, 0, 0, 1),
        lambda g: pictures.replace_view(g, ROOM, 0, 1, view_picture(g)),
        lambda g: views.add_view(g, ROOM, 0),
    ],
    "frames replaced, retimed and deleted": [
        lambda g: frames.replace_picture(g, SLIDES, 2, movie_picture(g, SLIDES)),
        lambda g: frames.retime_frames(g, SLIDES, range(4), 7),
        lambda g: frames.delete_frames(g, SLIDES, range(1, 2)),
        lambda g: frames.delete_frames(g, MOVIE, range(1, 2)),
    ],
    "frames inserted": [
        lambda g: frames.insert_frame(g, SLIDES, 4),
        lambda g: frames.insert_frame(g, SLIDES, 1, movie_picture(g, SLIDES)),
        lambda g: frames.duplicate_frames(g, SLIDES, range(2, 3)),
        lambda g: frames.insert_frame(g, SLIDES, 0),
        lambda g: frames.insert_frame(g, MOVIE, 1),
    ],
    "a still before a film": [lambda g: frames.insert_frame(g, FILM, 0)],
    "regions": [
        lambda g: logic.add_region(g, MOVIE, 0, BOX),
        lambda g: logic.add_region(g, SLIDES, 0, BOX),
        lambda g: logic.add_region(g, SLIDES, 2, BOX),
    ],
    "a region on the unseen ending": [lambda g: logic.add_region(g, SLIDES, 3, BOX)],
    "sounds": [
        lambda g: banks.add_sound(g, BANK, b"hush", silence(0.2)),
        lambda g: banks.replace_sound(g, BANK, 0, trimmed(chime(g), (0, 0.1))),
        lambda g: banks.rename_sound(g, BANK, 0, b"ding"),
        lambda g: banks.move_sound(g, BANK, 0, 1),
    ],
}


@pytest.mark.parametrize("name", EDITS)
def test_edits_are_built_from_the_saved_sources_which_keep_their_comments(project, name):
    edited, notes, heard = seen(project.game), comments(project.path), []
    for edit in EDITS[name]:
        project.apply(edit(project.game), name)
        before, edited = edited, seen(project.game)
        assert plain(edited) != before
    project.listen(heard.append)
    project.save()
    assert heard[-1].warnings == ()
    assert plain(seen(open_playable(project.path))) == edited
    assert comments(project.path) == notes
    assert "[scenes.middle.views.east]" in (project.path / "study/room.toml").read_text()
    assert "clicks.sky = { at = [0, 0, 512, 384]" in (project.path / "chart/movie.toml").read_text()


def test_what_the_sources_cannot_say_is_refused_with_the_reason(project):
    game = project.game
    for change, reason in [
        (frames.insert_frame(game, FILM, 1), "single frames of a film"),
        (frames.retime_frames(game, FILM, range(1, 2), 9), "single frames of a film"),
        (logic.add_region(game, FILM, 1, BOX), "single frames of a film"),
        (scenes.open_at(game, ROOM, 0, 1), "opening at another view"),
        (banks.rename_track(game, BANK, b"other"), "the bank's name"),
    ]:
        with pytest.raises(NotInSources, match=reason):
            project.apply(change, "Edit")
    assert project.game is game
