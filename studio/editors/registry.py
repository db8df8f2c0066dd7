"""Which editor opens what. They are slow to import, so the window starts without them."""

import functools
import pkgutil
from collections.abc import Callable

from core.formats.kinds import Kind
from studio.editors.common.editor import Context, Editor
from studio.editors.common.steps import Steps

_FILE_EDITORS: dict[Kind, str] = {
    Kind.SET: "studio.editors.rooms.editor:RoomEditor",
    Kind.SHOP: "studio.editors.troupes.editor:TroupeEditor",
    Kind.CAST: "studio.editors.troupes.editor:TroupeEditor",
    Kind.PUPPET: "studio.editors.puppets.editor:PuppetEditor",
    Kind.STAGE: "studio.editors.stages.editor:StageEditor",
    Kind.MOVIE: "studio.editors.movies.editor:MovieEditor",
    Kind.TRACK: "studio.editors.banks.editor:BankEditor",
}


def importing_editors() -> Steps:
    for kind in _FILE_EDITORS:
        yield functools.partial(file_editor, kind)


def file_editor(kind: Kind) -> Callable[[Context, str], Editor] | None:
    """`None` for a kind that has only the hex editor. The first call is slow, and may be on any thread."""
    return pkgutil.resolve_name(_FILE_EDITORS[kind]) if kind in _FILE_EDITORS else None
