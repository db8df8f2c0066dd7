import numpy as np
import pytest

from core.authoring.editing.puppets import answers, faces, films, lines, scripts
from core.authoring.editing.puppets.draft import PICTURE, placements, records_of
from core.authoring.editing.puppets.faces import Layer
from core.authoring.editing.puppets.preview import FacePreview
from core.formats.codecs.palette import decode_palette
from core.formats.codecs.sound import encode_sound
from core.formats.container import write_containers
from core.formats.contents import list_contents
from core.formats.errors import LimitError
from core.formats.pictures import Picture
from core.formats.puppets.builder import LinePlan, PuppetPlan, SpriteListPlan, StancePlan, build_puppet
from core.formats.puppets.reader import PuppetFile
from core.formats.survey import Role
from core.game.game import open_loose_file
from tests.support.editors import check_random_edits
from tests.support.plans import sprite

KEY, MOUTH = "t.pup", Layer(0, 2)
# Half a second of silence, then as much of a loud tone.
VOICE = encode_sound((np.sin(np.arange(11025)) * 9000 * (np.arange(11025) > 5512)).astype(np.int16), 11025)


def two_stances():
    """Both have the same mouths, which are not stored in order of size. 3 is past the count, and so hides."""
    mouths = SpriteListPlan([sprite(200, 6, 1), sprite(200, 6, 5), sprite(200, 6, 3)], 20, 12)
    stance = StancePlan([SpriteListPlan(), SpriteListPlan([sprite(140, 30, 20)], 5, 5), mouths])
    animation = [[-1, 0, mouth] for mouth in (0, 1, 2, 3, 0)]
    spoken = [LinePlan(b"l%d" % n, b"Words", animation=animation, stance=n % 2) for n in range(3)]
    return build_puppet(PuppetPlan(b"t", spoken, [stance, stance], screen_width=64, screen_height=160))


@pytest.fixture
def game(tmp_path):
    (tmp_path / KEY).write_bytes(write_containers(two_stances()))
    return open_loose_file(tmp_path / KEY)


def puppet(game, key=KEY):
    return PuppetFile(game.containers(key))


def film(game, line, key=KEY, most=12):
    preview, file = FacePreview(game, key), puppet(game, key)
    return [preview.picture(file.lines[line].stance, row).pixels for row in records_of(file, line)[:most]]


def mouths(game, line):
    return placements(records_of(puppet(game), line))[:, MOUTH.layer, PICTURE].tolist()


def random_edit(game, key, rng):
    file = puppet(game, key)
    line, place = rng.randrange(len(file.lines)), rng.randrange(len(file.lines))
    stance, script = rng.choice(faces.stances_of(file)), rng.randrange(len(file.scripts))
    at = Layer(stance, rng.choice([1, 2, 2, 6]))
    count = file.layers(stance)[at.layer].count
    index, name, by = rng.randrange(count or 1), b"n%d" % rng.randrange(9), (rng.randint(-9, 9), 3)
    pixels = np.full((rng.randint(1, 9), rng.randint(1, 9)), rng.randrange(128, 250), np.uint8)
    picture = Picture(pixels, decode_palette(file.header.palette))
    edits = [
        (lines.add_line, stance, b"Hello"),
        (lines.duplicate_line, line),
        (lines.rename_line, line, name),
        (lines.set_subtitle, line, b"word " * rng.randrange(9)),
        (lines.move_line, line, place),
        (lines.delete_line, line),
        (lines.set_stance, line, stance),
        (lines.replace_voice, line, VOICE),
        (lines.show_picture, line, at.layer, range(1, 3), rng.randint(-1, 1)),
        (faces.add_stance, stance),
        (faces.delete_stance, stance),
        (faces.add_picture, at, picture),
        (faces.shift_layer, at, *by),
        (scripts.add_script, script),
        (scripts.rename_script, script, name),
        (scripts.move_script, script, 0),
        (scripts.delete_script, script),
    ]
    if count:
        edits += [
            (faces.replace_picture, at, index, picture),
            (faces.duplicate_picture, at, index),
            (faces.shift_picture, at, index, *by),
            (faces.move_picture, at, index, rng.randrange(count)),
            (faces.delete_picture, at, index),
        ]
    # Completing a puppet of the browser port gives container 1 another role, and has a test of its own.
    is_complete = file.header.version != 0
    edits += [(answers.add_answer, name, VOICE)] * is_complete
    if rows := len(file.player_voices):
        row = rng.randrange(rows)
        edits += [
            (answers.duplicate_answer, row),
            (answers.rename_answer, row, name),
            (answers.set_words, row, name),
            (answers.replace_sound, row, VOICE),
            (answers.move_answer, row, 0),
            (answers.delete_answer, row),
        ]
    for pair in films.pairs_of(file)[:1] * is_complete:
        edits += [(films.add_picture, pair, picture)] * 3
        if shots := len(file.stance_change(*pair).sprites):
            shot = rng.randrange(shots)
            edits += [
                (films.replace_picture, pair, shot, picture),
                (films.shift_picture, pair, shot, *by),
                (films.duplicate_picture, pair, shot),
                (films.move_picture, pair, shot, 0),
                (films.delete_picture, pair, shot),
            ]
    edit, *arguments = rng.choice(edits)
    return edit(game, key, *arguments)


def changed_areas_cover_every_difference(before, after, key):
    for line in range(len(puppet(after, key).lines)):
        pictures, records = film(after, line, key, most=5), puppet(after, key).animation(line)
        for old, new, record in zip(pictures, pictures[1:], records[1:], strict=False):
            differs = old != new
            differs[record.changed.slices] = False
            assert not differs.any()


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_keep_a_puppet_sound(seed):
    roles, check = [Role.SPRITE, Role.SOUND], changed_areas_cover_every_difference
    check_random_edits(KEY, two_stances(), random_edit, seed=seed, check=check, roles=roles)


@pytest.mark.parametrize("path", ["peer/oriel.pup", "probe/game/Titanic1/PUPPETS2/ANN.PUP"])
def test_other_writers_puppets_can_be_edited(corpus, path):
    file, roles = corpus / path, [Role.SPRITE, Role.SOUND]
    check_random_edits(file.name, file.read_bytes(), random_edit, seed=1, steps=15, roles=roles)


@pytest.mark.parametrize("first", ["answer", "film"])
def test_the_ports_puppet_is_completed_to_take_answers_and_films_and_shows_as_before(corpus, first):
    old, key = open_loose_file(corpus / "peer/oriel.pup"), "oriel.pup"
    picture = Picture(np.full((4, 4), 130, np.uint8), decode_palette(puppet(old, key).header.palette))
    edits = {"answer": (answers.add_answer, b"yes", VOICE), "film": (films.add_picture, (0, 1), picture)}
    game = old
    for edit, *arguments in (edits.pop(first), *edits.values()):
        game = game.changed(edit(game, key, *arguments))
    contents = list_contents(game.containers(key))
    assert (contents.faults, contents.reader.repairs) == ([], [])
    assert game.containers(key).read(contents.reader.find_player_voice(b"yes")) == VOICE
    assert len(FacePreview(game, key).film(0, 1)) == 1
    texts = [
        [each.containers(key).read(row.script) for row in puppet(each, key).scripts] for each in (old, game)
    ]
    assert texts[0] == texts[1]
    for line in range(4):
        assert np.array_equal(film(old, line, key), film(game, line, key))
    changed_areas_cover_every_difference(old, game, key)


def test_a_picture_that_two_stances_share_changes_in_one_alone(game):
    edited = game.changed(faces.shift_picture(game, KEY, MOUTH, 1, 9, 4))
    assert not np.array_equal(film(game, 0), film(edited, 0))
    assert np.array_equal(film(game, 1), film(edited, 1))
    changed_areas_cover_every_difference(game, edited, KEY)


@pytest.mark.parametrize(
    ("edit", "arguments"), [(faces.move_picture, (0, 2)), (faces.duplicate_picture, (1,))]
)
def test_reordering_or_adding_pictures_changes_no_line(game, edit, arguments):
    assert np.array_equal(film(game, 0), film(game.changed(edit(game, KEY, MOUTH, *arguments)), 0))


def test_a_new_voice_opens_the_widest_mouth_where_it_is_loud(game):
    copied = game.changed(lines.duplicate_line(game, KEY, 0))
    edited = copied.changed(lines.replace_voice(copied, KEY, 1, VOICE))
    assert mouths(edited, 1)[:13] == [0] * 13
    assert mouths(edited, 1)[17:28] == [1] * 11
    assert mouths(edited, 0) == mouths(game, 0)
    assert not lines.voice_of(puppet(edited), 0).pcm.any()


def test_a_silent_line_lasts_as_long_as_its_new_words(game):
    added = game.changed(lines.add_line(game, KEY, 0))
    edited = added.changed(lines.set_subtitle(added, KEY, 3, b"A long speech. " * 6))
    voice = lines.voice_of(puppet(edited), 3)
    assert len(voice.pcm) / voice.rate > 4
    assert set(mouths(edited, 3)) == {0, 1, 2}


@pytest.mark.parametrize(
    ("edit", "arguments", "cause"),
    [
        (lines.set_subtitle, (0, b"x" * 256), "limit is 255"),
        (lines.rename_line, (0, b"x" * 32), "limit is 31"),
        (lines.rename_line, (1, b"words"), "earlier line"),
        (faces.delete_stance, (1,), "in use"),
        (scripts.delete_script, (0,), "at least one script"),
    ],
)
def test_what_the_original_could_not_use_is_refused(game, edit, arguments, cause):
    with pytest.raises(LimitError, match=cause):
        edit(game, KEY, *arguments)


def test_a_fidgets_longest_pause_gives_way_to_its_shortest(game):
    header = puppet(game.changed(lines.set_pause(game, KEY, 0, 250, longest=False))).header
    assert (header.shortest_fidgets[:2], header.longest_fidgets[:2]) == ((250, 300), (250, 600))


def test_a_layer_holds_32_pictures(game):
    for _ in range(29):
        game = game.changed(faces.duplicate_picture(game, KEY, MOUTH, 0))
    with pytest.raises(LimitError, match="at most 32"):
        faces.duplicate_picture(game, KEY, MOUTH, 0)


def test_the_engine_shows_an_edited_film_forwards_and_backwards(game):
    pair, palette = (0, 1), decode_palette(puppet(game).header.palette)
    for colour in (130, 131):
        picture = Picture(np.full((4, 4), colour, np.uint8), palette)
        game = game.changed(films.add_picture(game, KEY, pair, picture))
    game = game.changed(films.duplicate_picture(game, KEY, pair, 0))
    game = game.changed(films.shift_picture(game, KEY, pair, 1, 10, 0))
    there, back = (FacePreview(game, KEY).film(*way) for way in (pair, pair[::-1]))
    seen = [(130, 0), (0, 130), (131, 0)]
    assert [tuple(each.pixels[20, [32, 42]]) for each in there + back] == seen + seen[::-1]
    for _ in range(29):
        game = game.changed(films.duplicate_picture(game, KEY, pair, 0))
    with pytest.raises(LimitError, match="at most 32"):
        films.duplicate_picture(game, KEY, pair, 0)


def test_an_answer_finds_its_recording_and_a_copy_is_replaced_alone(game):
    for edit, *arguments in (
        (answers.add_answer, b"yes", VOICE),
        (answers.set_words, 0, b"Yes, sir."),
        (answers.duplicate_answer, 0),
        (answers.replace_sound, 1, other := encode_sound(np.zeros(512, np.int16), 11025)),
    ):
        game = game.changed(edit(game, KEY, *arguments))
    found = map(puppet(game).find_player_voice, (b"yes, SIR.", b"yes2"))
    assert list(map(game.containers(KEY).read, found)) == [VOICE, other]
    with pytest.raises(LimitError, match="another recording"):
        answers.set_words(game, KEY, 1, b"YES")
