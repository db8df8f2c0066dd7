"""Makes a puppet from nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from core.formats.assembly import GREY_PALETTE, Assembly, about, addressable
from core.formats.codecs.sound import encode_sound
from core.formats.codecs.sprite import Sprite, SpriteHeader, encode_sprite
from core.formats.errors import LimitError
from core.formats.geometry import Rect
from core.formats.layout import joined
from core.formats.puppets.layout import (
    BAND_HEIGHT,
    HIDDEN,
    LAYER_NAMES,
    LAYER_PICTURE_LIMIT,
    PLAYER_VOICE_TABLE,
    RECORDS_A_SECOND,
    SCRIPT_TABLE,
    STANCE_DIRECTORY,
    STANCE_PAIRS,
    STANCES,
    AnimationRecord,
    Line,
    Placement,
    PlayerVoice,
    PlayerVoiceTable,
    PuppetHeader,
    ScriptEntry,
    ScriptTable,
    SpriteList,
    Stance,
    StanceDirectory,
)
from core.formats.scripts.tokens import EMPTY_SCRIPT

_SILENCE_RATE = 22050


class Placed(NamedTuple):
    """A layer's picture with its anchor somewhere other than at home."""

    picture: int
    x: int
    y: int


@dataclass(frozen=True)
class SpriteListPlan:
    """Encoded sprites and where their anchors go: a layer, or the film between two stances."""

    sprites: Sequence[bytes] = ()
    x: int = 256
    y: int = 132


@dataclass(frozen=True)
class StancePlan:
    layers: Sequence[SpriteListPlan] = ()


@dataclass(frozen=True)
class StanceChangePlan:
    """The film runs from stance `old` to stance `new`, and backwards the other way."""

    old: int
    new: int
    film: SpriteListPlan


@dataclass(frozen=True)
class LinePlan:
    """Each record of the animation gives, layer by layer, a picture's index or `HIDDEN`.

    Without an animation every layer shows its first picture. Without a voice the line is silent for as long
    as its animation.
    """

    name: bytes
    text: bytes = b""
    voice: bytes | None = None
    animation: Sequence[Sequence[int | Placed]] = ()
    stance: int = 0


@dataclass(frozen=True)
class PuppetScriptPlan:
    name: bytes
    script: bytes = EMPTY_SCRIPT


@dataclass(frozen=True)
class PlayerVoicePlan:
    text: bytes
    voice: bytes
    name: bytes = b""


@dataclass(frozen=True)
class PuppetPlan:
    """`band` is an encoded sprite, or `None` for a black one. Fidget intervals are in ticks."""

    name: bytes
    lines: Sequence[LinePlan]
    stances: Sequence[StancePlan] = (StancePlan(),)
    scripts: Sequence[PuppetScriptPlan] = (PuppetScriptPlan(b"Boot Script"),)
    stance_changes: Sequence[StanceChangePlan] = ()
    player_voices: Sequence[PlayerVoicePlan] = ()
    band: bytes | None = None
    palette: bytes = GREY_PALETTE
    shortest_fidgets: tuple[int, int, int, int] = (65, 300, 600, 1020)
    longest_fidgets: tuple[int, int, int, int] = (200, 600, 1200, 1980)
    screen_width: int = 512
    screen_height: int = 384


def build_puppet(plan: PuppetPlan) -> list[bytes | None]:
    if not plan.lines or not plan.scripts:
        raise LimitError("a puppet needs at least one line and one script")
    if not 1 <= len(plan.stances) <= STANCES:
        raise LimitError(f"a puppet has from 1 to {STANCES} stances, not {len(plan.stances)}")
    area = Rect(0, 0, plan.screen_height - BAND_HEIGHT, plan.screen_width)
    if area.empty:
        raise LimitError(f"a puppet needs a screen more than {BAND_HEIGHT} pixels high")
    header = PuppetHeader.new(
        name=plan.name,
        player_speaks=int(bool(plan.player_voices)),
        picture_area=area,
        palette=plan.palette,
        shortest_fidgets=plan.shortest_fidgets,
        longest_fidgets=plan.longest_fidgets,
    )
    file = Assembly()
    for _ in range(STANCE_DIRECTORY + 1):
        file.reserve()
    with about("the band"):
        header.band = file.add_sprite(black_band(area.width) if plan.band is None else plan.band)
    file.put(SCRIPT_TABLE, ScriptTable.new(scripts=[_add_script(file, script) for script in plan.scripts]))
    stances = [_add_stance(file, stance, index) for index, stance in enumerate(plan.stances)]
    stances += stances[:1] * (STANCES - len(stances))
    file.put(STANCE_DIRECTORY, StanceDirectory.new(stances=stances, changes=_add_changes(file, plan)))
    header.lines = [_add_line(file, plan, line, area) for line in plan.lines]
    voices = [_add_player_voice(file, voice) for voice in plan.player_voices]
    file.put(PLAYER_VOICE_TABLE, PlayerVoiceTable.new(voices=voices))
    file.put(0, header)
    return file.containers


def black_band(width: int) -> bytes:
    pixels = np.zeros((BAND_HEIGHT, width), np.uint8)
    return encode_sprite(Sprite(pixels, pixels == 0, anchor_x=width // 2, anchor_y=BAND_HEIGHT // 2))


def _add_script(file: Assembly, plan: PuppetScriptPlan) -> ScriptEntry:
    with about("script", plan.name):
        return ScriptEntry.new(name=addressable(plan.name), script=file.add_script(plan.script))


def _add_player_voice(file: Assembly, plan: PlayerVoicePlan) -> PlayerVoice:
    with about("player voice", plan.text):
        return PlayerVoice.new(text=plan.text, name=plan.name, voice=file.add_sound(plan.voice))


def _add_sprites(file: Assembly, plan: SpriteListPlan) -> SpriteList:
    if len(plan.sprites) > LAYER_PICTURE_LIMIT:
        raise LimitError(f"it has {len(plan.sprites)} pictures in a list; the limit is {LAYER_PICTURE_LIMIT}")
    record = SpriteList.new(count=len(plan.sprites), anchor_y=plan.y, anchor_x=plan.x)
    record.slots = (*map(file.add_sprite, plan.sprites), *record.slots[len(plan.sprites) :])
    return record


def _add_stance(file: Assembly, plan: StancePlan, index: int) -> int:
    with about(f"stance {index}"):
        number = file.reserve()
        return file.put(number, Stance.new(layers=[_add_sprites(file, layer) for layer in _all_layers(plan)]))


def _all_layers(plan: StancePlan) -> list[SpriteListPlan]:
    if len(plan.layers) > len(LAYER_NAMES):
        raise LimitError(f"it has {len(plan.layers)} layers; the limit is {len(LAYER_NAMES)}")
    return [*plan.layers, *[SpriteListPlan()] * (len(LAYER_NAMES) - len(plan.layers))]


def _add_changes(file: Assembly, plan: PuppetPlan) -> list[SpriteList]:
    films: dict[tuple[int, int], SpriteList] = {}
    for change in plan.stance_changes:
        with about(f"the change from stance {change.old} to {change.new}"):
            pair = (min(change.old, change.new), max(change.old, change.new))
            if pair not in STANCE_PAIRS or pair[1] >= len(plan.stances) or pair in films:
                raise LimitError("each pair of the puppet's stances can have one film")
            film = change.film
            sprites = film.sprites if change.old < change.new else film.sprites[::-1]
            films[pair] = _add_sprites(file, SpriteListPlan(sprites, film.x, film.y))
    return [films.get(pair) or SpriteList.new() for pair in STANCE_PAIRS]


def _add_line(file: Assembly, puppet: PuppetPlan, plan: LinePlan, area: Rect) -> Line:
    with about("line", plan.name):
        if not 0 <= plan.stance < len(puppet.stances):
            raise LimitError(f"its stance must be from 0 to {len(puppet.stances) - 1}, not {plan.stance}")
        layers = _all_layers(puppet.stances[plan.stance])
        resting = [0 if layer.sprites else HIDDEN for layer in layers]
        moments = [_placed(record, layers) for record in plan.animation or [resting]]
        line = Line.new(name=plan.name, text=plan.text, stance=plan.stance, record_count=len(moments))
        line.voice = file.add_sound(silence(len(moments)) if plan.voice is None else plan.voice)
        records = [
            AnimationRecord.new(
                changed=_changed_area(moments[index - 1], moment, layers, area) if index else area,
                layers=[Placement.new(**placed._asdict()) for placed in moment],
            )
            for index, moment in enumerate(moments)
        ]
        line.animation = file.add(joined(records))
        return line


def silence(records: int) -> bytes:
    """A voice as long as that many records of an animation."""
    return encode_sound(np.zeros(records * _SILENCE_RATE // RECORDS_A_SECOND, np.int16), _SILENCE_RATE)


def _placed(record: Sequence[int | Placed], layers: Sequence[SpriteListPlan]) -> list[Placed]:
    if len(record) > len(layers):
        raise LimitError(f"an animation record has {len(record)} layers; the limit is {len(layers)}")
    entries = [*record, *[HIDDEN] * (len(layers) - len(record))]
    return [
        entry if isinstance(entry, Placed) else Placed(entry, layer.x, layer.y)
        for entry, layer in zip(entries, layers, strict=True)
    ]


def _changed_area(old: list[Placed], new: list[Placed], layers: Sequence[SpriteListPlan], area: Rect) -> Rect:
    boxes = []
    for before, after, layer in zip(old, new, layers, strict=True):
        for placed in (before, after) if before != after else ():
            if 0 <= placed.picture < len(layer.sprites):
                sprite = SpriteHeader(layer.sprites[placed.picture])
                box = Rect(0, 0, sprite.height, sprite.width)
                boxes.append(box.moved(placed.x - sprite.anchor_x, placed.y - sprite.anchor_y).clipped(area))
    visible = [box for box in boxes if not box.empty]
    return reduce(Rect.joined, visible) if visible else Rect(0, 0, 0, 0)
