"""A two-disc game with a file of every kind, and random changes to it."""

from functools import cache

from hypothesis import strategies as st

from core.authoring.project.finding import Found, find_playable
from core.authoring.project.opening import project_of
from core.edit.change import Change, Created, Deleted, Patched
from core.formats.container import write_containers
from core.formats.scripts.text import compile_script, script_text
from core.formats.sets.layout import Painting, PaintingTable
from core.formats.survey import Owner
from core.game.draft import Draft
from core.game.mods.making import make_mod
from core.game.mods.model import ModInfo
from core.game.mods.storage import mod_bytes, parse_mod
from core.game.script_edits import script_slots, write_script
from tests.support.installs import BOOT, write_folder
from tests.support.plans import sample_files

HALL, HALL_2 = "titanic1/data/hall.set", "titanic2/data/hall.set"
SHOP, STAGE = "titanic1/data/kit.shp", "titanic1/data/test.stg"
DOOR = Owner("painting", b"door", (b"Porch", b"east"))
LAMP = Owner("prop", b"Lamp")


@cache
def stored_samples():
    return {name.upper(): write_containers(items) for name, items in sample_files().items()} | {
        "BOOTFILE": BOOT
    }


def write_two_discs(folder):
    write_folder(folder / "Titanic1" / "DATA", stored_samples())
    write_folder(folder / "Titanic2" / "DATA", {"Hall.set": stored_samples()["HALL.SET"]})
    return folder


def write_flat(folder):
    """As the GOG edition lies."""
    write_folder(folder / "LOCAL", stored_samples())
    return write_folder(folder, {"BOOTFILE": BOOT})


def handler(name, word="x"):
    return f'code {name} ()\n\tmessage ("{word}")\nendcode\n'


def script_number(game, key, owner):
    return next(slot.script for slot in script_slots(game.containers(key)) if slot.owner == owner)


def text_of(game, key, owner):
    return script_text(game.containers(key).read(script_number(game, key, owner)), game.code_page)


def contents(game):
    files = {key: game.containers(key) for key in game.keys()}  # noqa: SIM118
    return {key: {n: file.read(n) for n in range(file.count) if file.has(n)} for key, file in files.items()}


@st.composite
def changes(draw, game):
    """New, altered, copied and removed containers and files; they need not make sense to the engine."""
    key = draw(st.sampled_from([key for key in game.keys() if key != game.boot_key] + [game.boot_key]))  # noqa: SIM118
    everything = [data for file in contents(game).values() for data in file.values()]
    old = st.sampled_from(everything)
    spliced = st.builds(
        lambda data, at, new: data[:at] + new + data[at + 2 :], old, st.integers(0, 99), st.binary()
    )
    item = st.none() | st.binary(max_size=40) | old | spliced
    kind = draw(st.integers(0, 7))
    if kind == 0:
        name = draw(st.sampled_from(["titanic1/data/new.set", "titanic2/movies/new.mov"]))
        return Change({name: Created([b"head", *draw(st.lists(item, max_size=3))])})
    if kind == 1 and key != game.boot_key:
        return Change({key: Deleted()})
    numbers = st.integers(1, game.next_number(key) + 1)
    return Change({key: Patched(draw(st.dictionaries(numbers, item, min_size=1, max_size=3)))})


def mod_of(game, change, name="mod"):
    """Through the file's bytes, as a user would get it."""
    return parse_mod(mod_bytes(make_mod(game, game.changed(change), ModInfo(name))), f"{name}.dfmod")


def write_mod(path, game, change):
    path.write_bytes(mod_bytes(mod_of(game, change, path.stem)))
    return path


def with_handler(game, name, word="x", key=HALL, owner=DOOR):
    return write_script(game, key, owner, f"{text_of(game, key, owner)}\n{handler(name, word)}")


def with_hotspot(game, name):
    """One more painting beside the door, with a script of its own."""
    draft = Draft(game)
    file = draft.file(HALL)
    table = next(slot for slot in script_slots(file) if slot.owner == DOOR).references[0][0]
    script = file.add(compile_script(handler("mousedown", name), game.code_page))
    with file.editing(PaintingTable, table) as record:
        record.paintings = [*record.paintings, Painting.new(name=name.encode(), script=script)]
    return draft.change()


def open_project(path):
    """As the window opens a path."""
    found = find_playable(path, None, [], lambda *_: None)
    return project_of(found.game, [found.mod] if found.mod else []) if isinstance(found, Found) else found
