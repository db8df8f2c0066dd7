"""Whatever the editors may do to a source folder is built again as it was edited."""

import random
import re
from contextlib import suppress

import numpy as np
import pytest

from core.authoring.editing import banks, stages
from core.authoring.editing.movies import frames, logic, segments, sounds
from core.authoring.editing.movies.draft import At
from core.authoring.editing.puppets import faces, lines
from core.authoring.editing.sets import hotspots, roads, scenes, stars, views
from core.authoring.editing.sounds import silence
from core.authoring.editing.troupes import members
from core.authoring.editing.troupes.draft import PoseAt
from core.authoring.opening import open_playable
from core.authoring.sources.problems import BuildError
from core.edit.change import Change, Deleted
from core.formats.codecs.sound import decode_sound
from core.formats.errors import FileError, LimitError
from core.formats.geometry import Rect, Xyz
from core.formats.kinds import open_reader
from core.formats.movies.layout import Action
from core.formats.scripts.text import script_text
from core.game.script_edits import script_slots, write_script
from tests.support.editing import handler, open_project
from tests.support.sources import picture, tone, write

ROOM, STAGE, SHOP, PUPPET, MOVIE, BANK = "hall.set", "map.stg", "kit.shp", "ann.pup", "show.mov", "fx.trk"
SCRIPT = """code boot ()
    singlesound ("chime")
    propvisible ("lamp", true)
    gotoflat ("east")
    playmovie ("show.mov")
endcode
"""
# Each comment that ends a line repeats that line's picture, sound or numbers.
FILES = {
    "game.toml": "format = 1\nscreen = [128, 136]\n",
    "boot/boot.toml": "",
    "boot/boot.dfs": SCRIPT,
    "hall/room.toml": """# The hall.
[scenes.door.views.north]
picture = "../1.png"  # 1.png
hotspots.mat = [1, 1, 5, 11]  # 11
hotspots.bell = { at = [2, 2, 5, 12] }  # 12

[stars]
rug = [0, 13]  # 13
shelf = [50, 14, 9]  # 14

[scenes.desk]
at = [0, -315]  # 315
views.east = "../2.png"  # 2.png

[scenes.door.views.south]
picture = "../3.png"  # 3.png

[[paths]]
from = "rug"
to = "shelf"
via = [
  [5, 16],  # 16
]
""",
    "map/stage.toml": """[flats]
west = "../1.png"  # 1.png

[flats.east]
picture = "../2.png"  # 2.png

[flats.east.buttons]
go = [1, 1, 5, 11]  # 11
stay = [1, 1, 5, 12]  # 12
""",
    "kit/shop.toml": """props.cup.views.full = "../1.png"  # 1.png
[props.lamp]
room = "hall"
star = "rug"
views.off = "../2.png"  # 2.png
views.on = { pictures = "../3.png" }  # 3.png
""",
    "ann/puppet.toml": """[layers]
mouth = [
  "../1.png",  # 1.png
  "../2.png",  # 2.png
]
[lines]
hello = "Hello 11"  # 11
[lines.bye]
text = "Bye 12"  # 12
stance = "away"
[stances.away.layers]
body = "../3.png"  # 3.png
""",
    "ann/puppet.dfs": 'code converse ()\n\tpuppetspeak ("hello")\nendcode\n',
    "show/movie.toml": """cues = [{ seconds = 11, then = "b" }]  # 11
frames.a = "../1.png"  # 1.png
frames.b.picture = "../2.png"  # 2.png
frames.b.clicks.back = { at = [1, 1, 5, 12], then = "a" }  # 12

[segments.last.frames.a]
picture = "../3.png"  # 3.png
""",
    "fx/bank.toml": """music = [
  "1.wav",  # 1.wav
  "2.wav",  # 2.wav
]
[sounds]
chime = "1.wav"  # 1.wav
[sounds.clock]
sound = "2.wav"  # 2.wav
""",
    **{f"{n}.png": picture((80 * n, 90, 250 - 80 * n), (4, 4)) for n in (1, 2, 3)},
    **{f"fx/{n}.wav": tone(n / 10) for n in (1, 2)},
}


def some_edit(game, chance):
    """Its places may not exist."""
    a, b, c = (chance.choice([0, 0, 1, 1, 2]) for _ in range(3))
    name, rect = chance.choice([b"n%d", b"A b.%d"]) % chance.randrange(99), Rect(1, 1, 2 + a, 2 + b)
    at, star, point = At(MOVIE, c), chance.choice([b"rug", b"shelf"]), Xyz(a, b, chance.randrange(99))
    key = chance.choice([ROOM, STAGE, SHOP])
    owner = chance.choice(script_slots(game.containers(key))).owner
    edit, *arguments = chance.choice([
        (banks.rename_sound, BANK, a, name), (banks.move_sound, BANK, a, b), (banks.delete_sound, BANK, a),
        (banks.add_sound, BANK, name, silence(0.1)), (banks.duplicate_sound, BANK, a),
        (banks.edit_theme, BANK, lambda theme: theme.move_step(a, b)),
        (banks.edit_theme, BANK, lambda theme: theme.delete_step(a)),
        (stages.rename_flat, STAGE, a, name), (stages.move_flat, STAGE, a, b), (stages.delete_flat, STAGE, a),
        (stages.duplicate_flat, STAGE, a), (stages.add_button, STAGE, a, rect),
        (stages.move_button, STAGE, a, b, c), (stages.rename_button, STAGE, a, b, name),
        (stages.delete_buttons, STAGE, a, [b]),
        (members.rename_member, SHOP, a, name), (members.move_member, SHOP, a, b),
        (members.delete_member, SHOP, a), (members.duplicate_member, SHOP, a),
        (members.rename_pose, SHOP, PoseAt(a, b), name), (members.move_pose, SHOP, PoseAt(a, b), c),
        (members.delete_pose, SHOP, PoseAt(a, b)),
        (lines.rename_line, PUPPET, a + 1, name), (lines.move_line, PUPPET, a + 1, b + 1),
        (lines.delete_line, PUPPET, a + 1), (lines.add_line, PUPPET, 0, name),
        (lines.set_stance, PUPPET, a + 1, b % len(faces.stances_of(open_reader(game.containers(PUPPET))))),
        (lines.set_subtitle, PUPPET, a + 1, name + b" then"), (faces.add_stance, PUPPET, 0),
        (stars.rename_star, ROOM, star, name), (stars.delete_star, ROOM, star), (stars.add_star, ROOM, point),
        (stars.route_path, ROOM, 0, [point]), (scenes.rename_scene, ROOM, a, name),
        (scenes.add_scene, ROOM, point), (scenes.delete_scene, ROOM, a),
        (views.rename_view, ROOM, a, b, name),
        (views.delete_view, ROOM, a, b), (hotspots.add_hotspot, ROOM, a, b, rect),
        (hotspots.reorder_hotspot, ROOM, 0, 0, a, b), (hotspots.delete_hotspots, ROOM, 0, 0, [a]),
        (frames.rename_frame, at, a, name), (frames.insert_frame, at, a),
        (frames.move_frames, at, range(a, a + 1), b), (frames.delete_frames, at, range(a, a + 1)),
        (logic.add_region, at, a, rect), (sounds.add_cue, at, 7 + a, b), (sounds.delete_cue, at, a),
        (segments.add_segment, at), (segments.duplicate_segment, at), (segments.delete_segment, at),
        (segments.move_segment, at, a), (sounds.add_sound, at, name, silence(0.1), a),
        (sounds.rename_sound, at, a, name), (sounds.delete_sound, at, a), (logic.set_target, at, a, None, b),
        (logic.set_action_frame, at, 1, a), (frames.retime_frames, at, range(a, a + 1), 5 + b),
        (frames.duplicate_frames, at, range(a, a + 1)), (logic.delete_regions, at, a, [b]),
        (faces.duplicate_picture, PUPPET, faces.Layer(a, 1), b), (faces.delete_stance, PUPPET, a),
        (lines.duplicate_line, PUPPET, a + 1), (members.duplicate_pose, SHOP, PoseAt(a, b)),
        (members.add_pose, SHOP, a), (stages.add_flat, STAGE), (roads.add_road, ROOM, a, b, c),
        (roads.delete_road, ROOM, a, b), (stars.delete_path, ROOM, 0), (views.add_view, ROOM, a),
        (write_script, key, owner, handler("x", a)), (write_script, key, owner, handler("y", b)),
    ])  # fmt: skip
    return edit(game, *arguments)


def described(game):
    """All but the pictures, which the editors' own tests compare."""
    room, stage, shop, puppet, movie, bank = (
        open_reader(game.containers(key)) for key in (ROOM, STAGE, SHOP, PUPPET, MOVIE, BANK)
    )

    def length(row):
        return len(np.trim_zeros(decode_sound(bank.containers.read(row.sound)).pcm // 512)) // 1000

    def ways(step):
        return [(x.rect, x.action, x.target if x.action == Action.GO_TO else b"") for x in step.regions]

    return {
        "scripts": sorted(
            (slot.owner, text)
            for key in game.keys()  # noqa: SIM118
            for slot in script_slots(game.containers(key))
            if slot.script
            and (text := script_text(game.containers(key).read(slot.script), game.code_page).split())
        ),
        "views": [
            (scene.name, scene.position, view.name, view.heading, [(x.name, x.rect) for x in paintings])
            for scene in room.scenes
            for view in room.views(scene.view_table)
            for paintings in [room.paintings(view.painting_table)]
        ],
        "stars": sorted((star.name, star.position) for star in room.stars(room.header.star_table)),
        "flats": [(x.name, [(y.name, y.rect) for y in stage.buttons(n)]) for n, x in enumerate(stage.flats)],
        "props": [(x.name, x.initial_star, [y.name for y in x.poses]) for x in shop.members],
        "lines": [(x.name, x.text, [len(y.sprites) for y in puppet.layers(x.stance)]) for x in puppet.lines],
        "frames": [
            [(x.name, ways(each.logic(n))) for n, x in enumerate(each.frames) if x.name]
            + [(cue.time, cue.target) for cue in each.cues]
            for each in movie.segments()
        ],
        "sounds": [(row.name, length(row)) for row in bank.sounds] + [*map(length, bank.theme.playlist)],
    }


def notes(folder):
    return {path: re.findall(r"(.*)  # (.*)", path.read_text()) for path in folder.rglob("*.toml")}


@pytest.fixture
def project(tmp_path):
    return open_project(write(tmp_path / "sources", FILES))


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_are_built_again_and_no_comment_is_lost(project, seed):
    chance, heard, before = random.Random(seed), [], notes(project.path)
    project.listen(heard.append)
    for _ in range(2):
        for _ in range(20):
            with suppress(LimitError, FileError, LookupError, StopIteration):
                project.apply(some_edit(project.game, chance), "Edit")
                if any("Before you can save" in warning for each in heard[-1:] for warning in each.warnings):
                    project.undo()
        assert project.dirty
        project.save()
        assert heard[-1].warnings == ()
        assert described(open_playable(project.path)) == described(project.game)
    for path, pairs in before.items():
        assert all(f"# {note}" in path.read_text() for _, note in pairs)


def test_comments_stay_on_their_lines_when_things_are_renamed_and_moved(project):
    for edit in (
        lambda game: banks.move_sound(game, BANK, 0, 1),
        lambda game: banks.edit_theme(game, BANK, lambda theme: theme.move_step(0, 1)),
        lambda game: stages.move_flat(game, STAGE, 0, 1),
        lambda game: members.move_member(game, SHOP, 0, 1),
        lambda game: lines.move_line(game, PUPPET, 1, 2),
        lambda game: hotspots.reorder_hotspot(game, ROOM, 0, 0, 0, 1),
        lambda game: scenes.rename_scene(game, ROOM, 0, b"porch"),
    ):
        project.apply(edit(project.game), "Edit")
    before = notes(project.path)
    project.save()
    for path, pairs in notes(project.path).items():
        assert len(pairs) == len(before[path]) and all(note in line for line, note in pairs)


def test_scripts_and_props_follow_a_renaming_in_the_same_step(project):
    for edit in (
        lambda game: banks.rename_sound(game, BANK, 0, b"ding"),
        lambda game: members.rename_member(game, SHOP, 1, b"torch"),
        lambda game: stages.rename_flat(game, STAGE, 1, b"north"),
        lambda game: lines.rename_line(game, PUPPET, 1, b"hi"),
        lambda game: stars.rename_star(game, ROOM, b"rug", b"carpet"),
    ):
        before = described(project.game)
        project.apply(edit(project.game), "Rename")
        project.undo()
        assert described(project.game) == before
        project.redo()
    project.save()
    assert re.findall(r'"(\w+)"', (project.path / "boot/boot.dfs").read_text()) == ["ding", "torch", "north"]
    assert 'puppetspeak ("hi")' in (project.path / "ann/puppet.dfs").read_text()
    assert 'star = "carpet"' in (project.path / "kit/shop.toml").read_text()
    assert described(open_playable(project.path)) == described(project.game)


def test_a_text_that_may_mean_a_renamed_thing_is_pointed_out_and_left(project):
    heard, owner = [], script_slots(project.game.containers(STAGE))[0].owner
    project.apply(write_script(project.game, STAGE, owner, handler("x", "lamp")), "Script")
    project.listen(heard.append)
    project.apply(members.rename_member(project.game, SHOP, 1, b"torch"), "Rename")
    assert sorted(heard[0].change.files) == ["bootfile", SHOP]
    assert heard[0].warnings[:2] == (
        "In bootfile, the prop 'lamp' has its new name too.",
        "Check the other texts in map.stg that spell the prop 'lamp'.",
    )


@pytest.mark.parametrize(
    ("edit", "thing"),
    [
        (lambda game: banks.delete_sound(game, BANK, 0), "sound 'chime'"),
        (lambda game: Change({MOVIE: Deleted()}), "file 'show.mov'"),
    ],
)
def test_deleting_what_is_in_use_warns_at_once_and_never_breaks_the_folder(project, edit, thing):
    heard, before = [], described(project.game)
    project.listen(heard.append)
    project.apply(edit(project.game), "Delete")
    assert f"Before you can save, bootfile must stop using the {thing}." in heard[0].warnings
    with pytest.raises(BuildError, match=rf"boot\.dfs:\d: the game has no {thing}"):
        project.save()
    assert project.dirty and described(open_playable(project.path)) == before
