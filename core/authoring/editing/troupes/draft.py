"""A shop or cast while it is being edited."""

from collections.abc import Sequence
from typing import NamedTuple

from core.authoring.editing.sharing import SharingDraft
from core.formats.codecs.sprite import SpriteHeader
from core.formats.errors import LimitError
from core.formats.geometry import Rect
from core.formats.kinds import Kind, identify
from core.formats.layout import joined
from core.formats.troupes.layout import PLAY_ORDER_LIMIT, MemberRecord, PoseEntry, PoseFrame, PoseRecord
from core.formats.troupes.reader import Member, Pose, TroupeFile
from core.formats.troupes.survey import CAST_WORDS, SHOP_WORDS
from core.game.draft import Draft
from core.game.game import Game


class PoseAt(NamedTuple):
    member: int
    pose: int


def member_at(troupe: TroupeFile, member: int) -> Member:
    """Whatever has happened to the others."""
    return troupe.member(troupe.member_numbers[member])


def pose_at(troupe: TroupeFile, at: PoseAt) -> Pose:
    return troupe.pose(member_at(troupe, at.member).poses[at.pose].pose)


class TroupeDraft(SharingDraft):
    """`troupe` reads the file as it was."""

    def __init__(self, game: Game, key: str) -> None:
        super().__init__(Draft(game), key)
        self.troupe = TroupeFile(self.before)
        self.words = CAST_WORDS if identify(self.before) is Kind.CAST else SHOP_WORDS

    def poses(self, member: int) -> list[PoseEntry]:
        return [row.detached() for row in member_at(self.troupe, member).poses]

    def set_poses(self, member: int, poses: Sequence[PoseEntry]) -> None:
        """Always in place, since saved games know a member by its container."""
        with self.file.editing(MemberRecord, self.troupe.member_numbers[member]) as record:
            record.poses = poses

    def frames(self, at: PoseAt) -> list[PoseFrame]:
        return [frame.detached() for frame in pose_at(self.troupe, at).frames]

    def set_frames(self, at: PoseAt, frames: Sequence[PoseFrame], order: Sequence[int] | None = None) -> None:
        poses, old = self.poses(at.member), pose_at(self.troupe, at)
        record = self.file.record(PoseRecord, old.number).editable()
        if joined(frames) != joined(old.frames) or order:
            record.frames = frames
        if order is not None:
            set_order(record, order)
            if len(order) != len(old.play_order):
                words = self.words
                self.draft.warn(
                    f"A {words.member} saved in this {words.pose} keeps its old length until it changes."
                )
        poses[at.pose].pose = self.write(old.number, bytes(record.data))
        if poses[at.pose].pose != old.number:
            self.set_poses(at.member, poses)

    def set_sprite(self, frame: PoseFrame, sprite: bytes) -> None:
        """For this frame alone, which also holds a copy of the size and anchor."""
        header = SpriteHeader(sprite)
        frame.sprite = self.write(frame.sprite, sprite)
        if (frame.bounds.width, frame.bounds.height) != (header.width, header.height):
            frame.bounds = Rect(0, 0, header.height, header.width)
        frame.anchor_x, frame.anchor_y = header.anchor_x, header.anchor_y


def set_order(record: PoseRecord, order: Sequence[int]) -> None:
    if not 1 <= len(order) <= PLAY_ORDER_LIMIT:
        raise LimitError(f"a play order has from 1 to {PLAY_ORDER_LIMIT} entries, not {len(order)}")
    if min(order) < 1:
        raise LimitError("a play order counts steps from 1")
    record.play_length, record.play_order = len(order), (*order, *record.play_order[len(order) :])
