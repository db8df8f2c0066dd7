"""Makes a stage from nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.formats.assembly import GREY_PALETTE, Assembly, about, addressable, black_frame, check_frame
from core.formats.codecs.frame import frame_size, is_self_contained, pitch_of
from core.formats.errors import LimitError
from core.formats.geometry import Rect
from core.formats.scripts.tokens import EMPTY_SCRIPT
from core.formats.stages.layout import Button, ButtonTable, Flat, FlatFlag, StageHeader


@dataclass(frozen=True)
class ButtonPlan:
    name: bytes
    rect: Rect
    script: bytes = EMPTY_SCRIPT


@dataclass(frozen=True)
class FlatPlan:
    """The picture is an encoded frame, which may build on the flat before; `None` is a black one."""

    name: bytes
    picture: bytes | None = None
    buttons: Sequence[ButtonPlan] = ()
    script: bytes = EMPTY_SCRIPT


@dataclass(frozen=True)
class StagePlan:
    name: bytes
    flats: Sequence[FlatPlan]
    script: bytes = EMPTY_SCRIPT
    palette: bytes = GREY_PALETTE
    width: int = 512
    height: int = 384


def build_stage(plan: StagePlan) -> list[bytes | None]:
    if not plan.flats:
        raise LimitError("a stage needs at least one flat")
    file = Assembly()
    file.reserve()
    header = StageHeader.new(name=plan.name, width=plan.width, height=plan.height, palette=plan.palette)
    header.script = file.add_script(plan.script)
    header.flats = [_add_flat(file, plan, flat, first=index == 0) for index, flat in enumerate(plan.flats)]
    file.put(0, header)
    return file.containers


def _add_flat(file: Assembly, stage: StagePlan, plan: FlatPlan, *, first: bool) -> Flat:
    with about("flat", plan.name):
        picture = black_frame(stage.width, stage.height) if plan.picture is None else plan.picture
        stands_alone = check_frame(picture, stage.width, stage.height)
        if first and not stands_alone and not is_self_contained(picture, pitch=pitch_of(stage.width)):
            raise LimitError("the first flat's picture must not build on another")
        flat = Flat.new(name=addressable(plan.name), picture_size=len(picture))
        flat.flags = FlatFlag.KEY if first or stands_alone else 0
        flat.width, flat.height = frame_size(picture)
        flat.script = file.add_script(plan.script)
        flat.picture = file.add(picture)
        flat.button_table = file.reserve()
        buttons = [_add_button(file, button) for button in plan.buttons]
        file.put(flat.button_table, ButtonTable.new(buttons=buttons))
        return flat


def _add_button(file: Assembly, plan: ButtonPlan) -> Button:
    with about("button", plan.name):
        return Button.new(name=plan.name, rect=plan.rect, script=file.add_script(plan.script))
