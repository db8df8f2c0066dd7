"""Idling, changing the layout and drawing in the window."""

import numpy as np

from benchmarks.generating import Footage, room
from benchmarks.measuring import Row, best, duration, within
from benchmarks.play import LONGEST_WALK
from benchmarks.studio_window import Studio, longest_stall
from core.engine.playthrough.player import WalkPlayer
from core.engine.playthrough.steps import read_walk
from core.folders import DEMO
from core.formats.boot.builder import BootPlan
from core.formats.codecs.sprite import Sprite, encode_sprite
from core.formats.troupes.builder import MemberPlan, PoseFramePlan, PosePlan, TroupePlan
from studio.player.driver import Hold
from tests.support.rig import code, write_game

_CROWD = """code boot () ; opensetfile ("hall.set") ; clut ("set") ; framerate (1)
opencastfile ("crowd.cst") ; openshopfile ("things.shp")
for n = 0 to 9 ; actorset ("f" @ numtostring (n), "hall") ; actorvisible ("f" @ numtostring (n), true)
actorscale ("f" @ numtostring (n), 4000)
actorxyz ("f" @ numtostring (n), 400 + n * 10, n * 60 - 270, 160) ; endfor
for n = 0 to 29 ; propvisible ("f" @ numtostring (n), true)
propxy ("f" @ numtostring (n), 30 + calcmod (n, 10) * 50, 230 + n / 10 * 55) ; endfor ; endcode
code idle () ; forceupdate () ; endcode"""


def rows(bench):
    with Studio() as studio:
        yield from _idling(bench, studio)
        yield from _arranging(studio)
        yield from _crowd(bench, studio)


def _idling(bench, studio):
    studio.window.opener.open(DEMO)
    studio.until(lambda: studio.driver.session)
    session, walk = studio.driver.session, bench.folder / "kitchen.walk"
    walk.write_text(LONGEST_WALK.read_text().partition("shot kitchen")[0])
    player = WalkPlayer(session, lambda output: None)
    for _ in player.play(read_walk(walk, session.engine.library.game.code_page)):
        pass
    for title, paused, limit in (
        ("Idle in the demo's kitchen, with sound", False, 0.05),
        ("Paused", True, 0.001),
    ):
        studio.driver.hold(Hold.PAUSE, paused)
        studio.wait(4)
        share = best(lambda: studio.wait(2), 3) / 2
        yield Row(title, f"{share:.1%} of a core", "none" if paused else f"{limit:.0%}", share < limit)


def _arranging(studio):
    """While the demo plays."""
    commands = studio.window.commands

    def stall(id):
        return longest_stall(lambda: (commands[id].trigger(), studio.wait(0.5)))

    studio.driver.hold(Hold.PAUSE, False)
    for title, layouts in (
        ("The first change to Edit and to Debug: the longest stall", ("edit", "debug")),
        ("… in every change of layout after that", ("play", "edit", "play", "debug", "edit", "debug")),
    ):
        yield within(title, max(stall(f"layout.{name}") for name in layouts), 0.05)
    docks = [declared.id for declared, _ in commands if declared.id.startswith("dock.")]
    yield within("… in showing each dock for the first time", max(map(stall, docks)), 0.05)
    commands["layout.play"].trigger()


def _troupe(name, count, width, height):
    """Ovals that change in every frame."""
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    pictures = np.random.default_rng(1).integers(1, 255, (2, height, width), np.uint8)
    sprites = [encode_sprite(Sprite(each, x * x + y * y < 1, width // 2, height // 2)) for each in pictures]
    pose = PosePlan(b"stand", [PoseFramePlan(sprite, step) for step, sprite in enumerate(sprites)])
    return TroupePlan(name, [MemberPlan(b"f%d" % at, [pose]) for at in range(count)])


def _crowd(bench, studio):
    files = {
        "BOOTFILE": BootPlan(code(_CROWD)),
        "hall.set": room(Footage(bench), b"hall", 1),
        "crowd.cst": _troupe(b"crowd.cst", 10, 70, 180),
        "things.shp": _troupe(b"things.shp", 30, 48, 48),
    }
    studio.open(write_game(bench.folder / "crowd", files))
    studio.wait(0.2)
    studio.driver.hold(Hold.PAUSE)
    state = studio.driver.session.state
    assert sum(figure.drawn is not None for figure in (*state.actors.figures, *state.props.figures)) == 40
    composing = best(studio.driver.step, 200)
    yield Row("A frame with 10 actors and 30 props, all changing, composed", duration(composing))

    def show():
        studio.driver.step()
        studio.view.repaint()

    size = f"{studio.view.width()} × {studio.view.height()}"
    yield within(f"… and shown at {size}", best(show, 200), 0.002)
