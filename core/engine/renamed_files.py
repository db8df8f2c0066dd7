"""What the state knows of a file follows it to a new name. The scripts' own variables cannot."""

from collections.abc import Mapping

from core.engine.state.session import State
from core.formats.kinds import Kind, kind_by_name
from core.game.game import Game
from core.game.moves import inner_name
from core.game.search_path import Found


def follow_moves(state: State, moves: Mapping[str, str], before: Game, after: Game) -> None:
    def moved(file: Found) -> Found:
        return file._replace(key=moves.get(file.key, file.key))

    for opened in (*state.tracks, state.set, state.stage, state.puppet):
        if opened:
            opened.file = moved(opened.file)
    rooms, tracks = (_inner_names(kind, moves, before, after) for kind in (Kind.SET, Kind.TRACK))
    state.camera.set_name = _renamed(state.camera.set_name, rooms)
    for roster in (state.props, state.actors):
        roster.troupes[:] = [troupe._replace(file=moved(troupe.file)) for troupe in roster.troupes]
        for figure in roster.figures:
            figure.file, figure.set = moves.get(figure.file, figure.file), _renamed(figure.set, rooms)
    for cricket in state.crickets.values():
        cricket.set = _renamed(cricket.set, rooms)
    for playing in (state.channels.voice, state.channels.theme, *state.channels.effects):
        if playing:
            playing.file = moves.get(playing.file, playing.file)
            playing.track = _renamed(playing.track, tracks)


def _inner_names(kind: Kind, moves: Mapping[str, str], before: Game, after: Game) -> dict[bytes, bytes]:
    names = (
        (inner_name(before.containers(old)), inner_name(after.containers(new)))
        for old, new in moves.items()
        if kind_by_name(old) is kind
    )
    return {old.lower(): new for old, new in names if old and new}


def _renamed(name: bytes, names: Mapping[bytes, bytes]) -> bytes:
    return names.get(name.lower(), name)
