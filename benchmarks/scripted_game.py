"""A made-up game with Titanic's load of scripts and subtitles, and next to no pictures.

It has 12,237 script containers in 382 files, of which 2,050 hold handlers, all different. Most of its objects
are props, so that every computed `sendtoprop` may reach any of them. Some hundreds of its lines are faulty.
"""

import os
import random

import numpy as np

from core.formats.boot.builder import BootPlan
from core.formats.codecs.sprite import Sprite, encode_sprite
from core.formats.geometry import Xyz
from core.formats.puppets.builder import LinePlan, PuppetPlan, PuppetScriptPlan
from core.formats.sets.plan import ScenePlan, SetPlan, ViewPlan
from core.formats.troupes.builder import MemberPlan, PoseFramePlan, PosePlan, TroupePlan
from tests.support.rig import code, write_game

FILES, SCRIPTS, WRITTEN, GLOBALS, LIBRARY = 382, 12_237, 2_050, 120, 76
ROOMS, PUPPETS, LINES = 78, 53, 120
_SHOPS = FILES - 1 - ROOMS - PUPPETS
_HEADERS = ("mousedown (at)", "setcursor (at)", "openprop ()", "closeprop ()")
_ANSWERS = 4


def write_scripted_game(folder):
    dice = random.Random(1)
    files = {"BOOTFILE": _boot(), **dict(_shops(dice))}
    files |= {f"room{at}.set": _room(dice, at) for at in range(ROOMS)}
    files |= {f"talk{at}.pup": _puppet(dice) for at in range(PUPPETS)}
    for path in write_game(folder, files).iterdir():
        # A file that has only just been written is not cached.
        os.utime(path, (0, 0))
    return folder


def _boot():
    boot = "code boot ()\n" + "".join(f"global flag{n}\n" for n in range(GLOBALS)) + "endcode\n"
    boot += "code mousedown (at) ; sendtoprop (hittest (at), mousedown (at)) ; endcode\n"
    boot += 'code begin () ; opensetfile ("room0.set") ; savegame ("Made up") ; endcode'
    post = "code setcursor (at) ; endcode\n" + "".join(
        f'code routine{n} (name) ; propowner (name, "frank") ; propvisible (name, true) ; endcode\n'
        for n in range(LIBRARY)
    )
    return BootPlan(code(boot), code(post))


def _flag(dice):
    return f"flag{dice.randrange(GLOBALS)}"


def _handler(dice, header):
    lines = [f"code {header}"]
    for _ in range(dice.randint(1, 4)):
        flag, prop = _flag(dice), f'"p{dice.randrange(_SHOPS)}x{dice.randrange(20)}"'
        lines += [
            f'if {flag} = {dice.randrange(9)} & propowner ({prop}) != "frank"',
            f"routine{dice.randrange(LIBRARY)} ({prop})",
            f'message ("Sentence number {dice.randrange(10**6)} of the story")',
            *['singlesound ("lost")'] * (dice.random() < 0.05),
            "else",
            f"{flag} = {flag} + 1",
            f"sendtoprop ({prop}, setcursor (0))",
            "endif",
        ]
    return "\n".join([*lines, "endcode\n"])


def _shops(dice):
    props = SCRIPTS - 3 - _SHOPS - 2 * ROOMS - PUPPETS
    written = set(dice.sample(range(props), WRITTEN - 2 - ROOMS - PUPPETS))
    dot = Sprite(np.ones((1, 1), np.uint8), np.ones((1, 1), bool), anchor_x=0, anchor_y=0)
    pose = PosePlan(b"still", [PoseFramePlan(encode_sprite(dot))])
    for shop in range(_SHOPS):
        members = []
        for place, number in enumerate(range(shop, props, _SHOPS)):
            own = _HEADERS[: dice.randint(1, 4)] if number in written else ()
            script = code("".join(_handler(dice, header) for header in own))
            members.append(MemberPlan(b"p%dx%d" % (shop, place), [pose], script))
        yield f"S{shop}.SHP", TroupePlan(b"s%d" % shop, members)


def _room(dice, at):
    ways = ((at + 1) % ROOMS, *dice.sample(range(ROOMS), 3))
    doors = "".join(f'if {_flag(dice)} = 1 ; opensetfile ("room{to}.set") ; endif ; ' for to in ways)
    scene = ScenePlan(b"s0", [ViewPlan(b"v0")], Xyz(0, 0, 0))
    return SetPlan(b"room%d" % at, [scene], script=code(f"code mousedown (at) ; {doors}endcode"))


def _puppet(dice):
    def words():
        return f"Remark number {dice.randrange(10**6)} about the ship, the ice and the weather."

    script = []
    for first in range(0, LINES, 2 * _ANSWERS):
        script.append(f"code topic{first} () ; local reply")
        script += [f'puppetbevel ("{words()}", {n})' for n in range(_ANSWERS)]
        script.append("reply = puppetevent (-1) ; switch reply")
        for n in range(_ANSWERS):
            said, flag = first + 2 * n, _flag(dice)
            script.append(f'case {n} ; puppetspeak ("l{said}") ; if {flag} = 0')
            script.append(f'puppetspeak ("l{said + 1}") ; {flag} = 1 ; endif')
        script.append("endswitch ; endcode")
    lines = [LinePlan(b"l%d" % n, words().encode()) for n in range(LINES)]
    return PuppetPlan(b"untitled", lines, scripts=[PuppetScriptPlan(b"Boot Script", code("\n".join(script)))])
