import wave

import numpy as np
import pytest
from PIL import Image

from core.authoring.editing.files import delete_file, new_file, set_bytes
from core.authoring.editing.frames import replace_frame
from core.authoring.editing.importing import (
    Matching,
    PictureImport,
    PictureTarget,
    encoded_sound,
    encoded_sprite,
)
from core.authoring.editing.tables import unused_name
from core.authoring.exports import picture_files
from core.formats.codecs.palette import palette_from_rgb, shown_colours
from core.formats.codecs.sound import decode_sound
from core.formats.codecs.sprite import decode_sprite
from core.formats.contents import list_contents
from core.formats.errors import LimitError
from core.formats.kinds import kind_by_name
from core.formats.pictures import Picture, PictureDecoder
from core.formats.stages.layout import Button
from core.formats.survey import Role
from core.formats.text import CodePage
from core.game.draft import Draft
from core.game.game import open_game
from tests.support.editing import STAGE, write_two_discs

PALETTE = palette_from_rgb(np.random.default_rng(1).integers(1, 255, (128, 3), np.uint8).repeat(2, axis=0))


@pytest.fixture
def game(tmp_path):
    return open_game(write_two_discs(tmp_path / "game"))


def frames(file):
    decoder, uses = PictureDecoder(file), list_contents(file).uses
    return [(use, decoder.decode(use)) for use in uses if use.role is Role.FRAME]


def check_replacing(game, key, most=None):
    before = frames(game.containers(key))
    for target, old in before[:most]:
        file, new = Draft(game).file(key), np.full_like(old.pixels, 77)
        assert target.number in replace_frame(file, target.number, new)
        for (use, was), (_, now) in zip(before, frames(file), strict=True):
            shows_it = target.number in use.chain[-1:]
            assert np.array_equal(now.pixels, new if shows_it else was.pixels)
            assert np.array_equal(now.depth, was.depth)
    return len(before)


def test_replacing_any_frame_keeps_the_others_and_all_depth(game):
    assert sum(check_replacing(game, key) for key in game.keys()) > 10  # noqa: SIM118


def test_replacing_frames_of_outside_chains_keeps_the_others(corpus):
    game = open_game(corpus / "probe" / "game")
    for key in ("titanic1/data/hall.set", "titanic1/data/main.stg", "titanic1/movies/waves.mov"):
        assert check_replacing(game, key, 4) > 2


@pytest.mark.parametrize("extension", ["stg", "set", "shp", "cst", "pup", "mov", "trk"])
def test_a_new_file_of_each_kind_is_sound(game, extension):
    key = f"titanic1/data/fresh.{extension}"
    contents = list_contents(game.changed(new_file(game, key)).containers(key))
    assert (contents.kind, contents.faults) == (kind_by_name(key), [])


@pytest.mark.parametrize("name", [".stg", "ninechars.stg", "a b.stg", "é.stg", "a.txt", "a.ti", "test.stg"])
def test_a_name_that_the_original_could_not_open_is_refused(game, name):
    with pytest.raises(LimitError):
        new_file(game, f"titanic1/data/{name}")


def test_files_are_deleted_but_never_the_boot_file(game):
    assert not game.changed(delete_file(game, STAGE)).has(STAGE)
    with pytest.raises(LimitError, match="boot file"):
        delete_file(game, game.boot_key)


def test_bytes_cannot_be_set_past_the_end(game):
    with pytest.raises(LimitError, match="has only"):
        set_bytes(game, STAGE, 0, len(game.containers(STAGE).read(0)), b"x")


@pytest.mark.parametrize(
    ("wanted", "name"), [(b"new", b"new"), (b"A", b"A3"), (b"a2", b"a3"), (b"x" * 15, b"x" * 14 + b"2")]
)
def test_a_taken_name_gets_a_number(wanted, name):
    rows = [Button.new(name=each) for each in (b"a", b"a2", b"x" * 15)]
    assert unused_name(wanted, rows, CodePage.MAC_ROMAN) == name


def test_an_exported_sprite_comes_back_with_its_indexes_mask_and_anchor(tmp_path):
    pixels = np.arange(10, 40, dtype=np.uint8).reshape(5, 6)
    mask = pixels % 4 > 0
    (tmp_path / "s.png").write_bytes(picture_files(Picture(pixels, PALETTE, mask, (2, -3)))[".png"])
    source = PictureImport(tmp_path / "s.png", PictureTarget(PALETTE))
    sprite = decode_sprite(encoded_sprite(source.matched(source.usual_matching()), (0, 0)))
    assert np.array_equal(sprite.pixels, pixels * mask)
    assert np.array_equal(sprite.mask, mask)
    assert (sprite.anchor_x, sprite.anchor_y) == (2, -3)


def test_new_colours_show_the_picture_as_it_is_and_spare_other_entries(tmp_path):
    Image.new("RGB", (40, 10), (200, 30, 90)).save(tmp_path / "p.png")
    source = PictureImport(tmp_path / "p.png", PictureTarget(PALETTE, (8, 6)))
    assert source.usual_matching().shown
    picture = source.matched(Matching(range(128, 255), new_colours=True))
    assert picture.pixels.shape == (6, 8)
    assert (shown_colours(picture.palette)[picture.pixels] == (200, 30, 90)).all()
    assert np.array_equal(picture.palette[:128], PALETTE[:128])


def test_a_loud_recording_is_turned_down_rather_than_clipped(tmp_path):
    tone = np.sin(np.arange(22050) / 20)
    with wave.open(str(tmp_path / "t.wav"), "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes((32000 * tone).astype("<i2").tobytes())
    pcm = decode_sound(encoded_sound(tmp_path / "t.wav")).pcm[: len(tone)]
    assert np.abs(pcm - 16128 * tone).max() < 300
