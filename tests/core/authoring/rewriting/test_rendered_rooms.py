import numpy as np
import pytest

from core.authoring.opening import open_playable
from core.authoring.project.sourced import NotInSources
from core.edit.change import Change, Patched
from core.formats.codecs.frame import encode_frame
from core.formats.geometry import Rect, Xyz
from core.formats.sets.layout import Painting, PaintingTable, StarRecord, ViewTable
from core.formats.sets.reader import SetFile
from core.game.draft import Draft, set_field
from core.game.script_edits import script_slots, write_script
from tests.support.editing import contents, handler, open_project
from tests.support.installs import write_folder
from tests.support.models import Workshop, box, paint

KEY = "hall.set"
ROOM = b"""model = "hall.glb"  # from Blender
turn_step = 64

[scenes.gate]

[hotspots]
floor = {}

[stars]
rug = [0, 0, -2]
"""


@pytest.fixture
def project(tmp_path):
    manifest = b"format = 1\nscreen = [128, 128]\nview = [32, 16]\n"
    write_folder(tmp_path, {"game.toml": manifest, "boot/boot.toml": b"", "hall/room.toml": ROOM})
    floor = Workshop().add("floor", box((-9, -1, -9), (9, 0, 9)), paint((0.3, 0.3, 0.3)))
    floor.mark("gate", (0, 0, 0)).save(tmp_path / "hall/hall.glb")
    return open_project(tmp_path)


def test_scripts_stars_and_new_hotspots_go_into_the_sources(tmp_path, project):
    floors = [
        slot.owner for slot in script_slots(project.game.containers(KEY)) if slot.owner.name == b"floor"
    ]
    assert len(floors) > 1
    project.apply(write_script(project.game, KEY, floors[0], handler("mousedown")), "Script")
    room, draft = SetFile(project.game.containers(KEY)), Draft(project.game)
    project.apply(
        set_field(project.game, KEY, room.header.star_table, StarRecord, 8, "position", Xyz(50, -125, 0)),
        "Move",
    )
    view = room.containers.record(ViewTable, room.scenes[0].view_table).views[1]
    with draft.file(KEY).editing(PaintingTable, view.painting_table) as table:
        script = draft.file(KEY).add(bytes(8))
        table.paintings = [*table.paintings, Painting.new(name=b"mat", rect=Rect(1, 1, 3, 3), script=script)]
    project.apply(draft.change(), "Add a hotspot")
    project.save()
    assert contents(open_playable(tmp_path)) == contents(project.game)
    assert (tmp_path / "hall/floor.dfs").read_text() == handler("mousedown")
    text = (tmp_path / "hall/room.toml").read_text()
    assert all(part in text for part in ("# from Blender", "rug = [0.5, 0.0, -1.25]", "mat = [1, 1, 2, 2]"))


def test_a_frame_is_refused_with_the_reason(project):
    room = SetFile(project.game.containers(KEY))
    picture = room.shots(room.scenes[0].left_ring)[0].picture
    with pytest.raises(NotInSources, match="frames of a room that is rendered"):
        project.apply(Change({KEY: Patched({picture: encode_frame(np.zeros((16, 32), np.uint8))})}), "Paint")
