"""The records of a puppet."""

from core.formats.header import FileHeader, PaletteField
from core.formats.layout import I16, Numbers, Record, RectField, Ref, Rows, Text

PLAYER_VOICE_TABLE = 1
SCRIPT_TABLE = 2
STANCE_DIRECTORY = 3

STANCES = 4
STANCE_PAIRS = ((0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3))
LAYER_NAMES = (
    "background",
    "body",
    "head",
    "eyes",
    "eyebrows",
    "nose",
    "jaw",
    "left arm",
    "first hands",
    "right arm",
    "second hands",
)
LAYER_PICTURE_LIMIT = 32
HIDDEN = -1
BAND_HEIGHT = 120
RECORDS_A_SECOND = 30
FIDGET_NAMES = (b"idle 1", b"idle 2", b"idle 3", b"idle 4")


class Line(Record):
    SIZE = 312
    stance = I16(0, "The stance whose pictures the animation uses", limits=(0, STANCES - 1))
    record_count = I16(6, "Number of animation records", limits=(1, 0x7FFF))
    voice = Ref(8, "The recording, whose length is the line's")
    animation = Ref(12, "The animation")
    text = Text(24, 256, "The subtitle; not shown if it starts with *")
    name = Text(280, 32, "The line's name")


class PuppetHeader(FileHeader):
    SIZE = 0x870
    player_speaks = I16(0x020, "Not 0: the player's answers are heard")
    picture_area = RectField(0x022, "The screen without the band of answers")
    palette = PaletteField(0x03A, "The palette of all pictures")
    shortest_fidgets = Numbers(0x83A, "<4i", "Least ticks between two plays of each of idle 1 to idle 4")
    longest_fidgets = Numbers(0x84A, "<4i", "Most ticks between two plays of each of idle 1 to idle 4")
    band = Ref(0x85A, "The picture behind the answers")
    name = Text(0x85E, 16, "What currentpuppet () returns")
    line_count = I16(0x86E, "Number of lines", limits=(1, 0x7FFF))
    lines = Rows(0x870, Line, line_count, "The lines; the first is the resting pose")


class PlayerVoice(Record):
    SIZE = 296
    voice = Ref(0, "The recording")
    text = Text(8, 256, "The answer that it speaks")
    name = Text(264, 32, "The recording's name")


class PlayerVoiceTable(Record):
    SIZE = 24
    count = I16(0x16, "Number of recordings")
    voices = Rows(0x18, PlayerVoice, count, "The recordings")


class ScriptEntry(Record):
    SIZE = 40
    script = Ref(0, "The script")
    name = Text(8, 32, "The script's name")


class ScriptTable(Record):
    SIZE = 24
    count = I16(0x16, "Number of scripts", limits=(1, 0x7FFF))
    scripts = Rows(0x18, ScriptEntry, count, "The scripts; the first receives openpuppet and closepuppet")


class SpriteList(Record):
    """A layer of a stance, or the film between two stances."""

    SIZE = 262
    count = I16(0, "Number of pictures", limits=(0, LAYER_PICTURE_LIMIT))
    anchor_y = I16(2, "Row at which a film is drawn; a layer's home row")
    anchor_x = I16(4, "Column at which a film is drawn; a layer's home column")
    slots = Numbers(6, "<64i", "Container numbers of the pictures; junk beyond the count")

    @property
    def sprites(self) -> tuple[int, ...]:
        return self.slots[: max(0, self.count)]


class StanceDirectory(Record):
    SIZE = 1610
    stances = Numbers(0x16, f"<{STANCES}i", "Container numbers of the four stances")
    changes = Rows(0x26, SpriteList, len(STANCE_PAIRS), "Films between stances 0-1, 0-2, 0-3, 1-2, 1-3, 2-3")


class Stance(Record):
    SIZE = 2904
    layers = Rows(22, SpriteList, len(LAYER_NAMES), "The layers, back to front")


class Placement(Record):
    SIZE = 6
    picture = I16(0, "Index of the layer's picture; any other value hides the layer", default=HIDDEN)
    y = I16(2, "Row of the picture's anchor on the screen")
    x = I16(4, "Column of the picture's anchor on the screen")


class AnimationRecord(Record):
    """Two ticks of a line."""

    SIZE = 82
    changed = RectField(8, "Covers every pixel that differs from the record before")
    layers = Rows(16, Placement, len(LAYER_NAMES), "What each layer shows")
