"""Bringing what is open up to date after an edit. Scripts, sprites and sounds refresh by themselves."""

from contextlib import suppress

import numpy as np

from core.engine import navigation, stages, troupes
from core.engine.cache import Cache
from core.engine.engine import Engine
from core.engine.errors import ScriptError
from core.engine.library import Library
from core.engine.renamed_files import follow_moves
from core.engine.script.program import Language
from core.engine.sound.tracks import close_track, read_track
from core.engine.state.figures import OpenTroupe, Sort
from core.engine.state.places import OpenStage
from core.engine.state.screen import Repaint
from core.engine.state.session import State
from core.engine.state.sound import Track
from core.formats.codecs.palette import Palette, decode_palette
from core.formats.errors import FileError
from core.formats.names import Table
from core.formats.sets.reader import SetFile
from core.formats.stages.reader import StageFile
from core.formats.troupes.reader import Member, TroupeFile
from core.game.game import Game
from core.game.moves import move_files, moves_between


def library_for(state: State, game: Game, cache: Cache, language: Language) -> Library:
    """Until `rebind`, what is open under a key that an edit has taken away can still be read."""
    now, bound = game.at(state.revision), game.at(state.bound_revision)
    has_lost = not all(map(now.has, now.keys_changed_since(state.bound_revision)))
    return Library(now, cache, language, bound if has_lost else None)


def rebind(engine: Engine) -> None:
    """Runs between passes. What still exists keeps its state, by name. No event is sent."""
    state, library = engine.state, engine.library
    changed = library.game.keys_changed_since(state.bound_revision)
    if state.set and state.set.move and state.set.file.key in changed:
        return
    bound, state.bound_revision = library.game.at(state.bound_revision), state.revision
    if library.former:
        library = library_for(state, library.game, library.cache, library.language)
        engine.use(library)
        moves = moves_between(bound, library.game)
        follow_moves(state, moves, bound, library.game)
        bound = bound.changed(move_files(bound, moves))
    before = Library(bound, library.cache, library.language)
    changed &= {file.key for file in state.open_files()}
    if not changed:
        return
    state.screen.request(Repaint.EVERYTHING)
    kept, failure = set(library.game.keys()), None
    for file in state.open_files():
        try:
            if file.key in changed:
                _rebind_file(engine, before, file.key, deleted=file.key not in kept)
        except (ScriptError, FileError) as error:
            # One broken file must not leave the others stale.
            failure = failure or error
    with suppress(FileError):
        _recolour(engine, before)
    if failure:
        raise failure


def _recolour(engine: Engine, before: Library) -> None:
    """If the screen has the palette of the room or the stage, it gets the edited one."""
    state = engine.state
    for reader, place in ((SetFile, state.set), (StageFile, state.stage)):
        if place and np.array_equal(state.screen.palette, _palette(before, reader, place.file.key)):
            state.screen.palette = _palette(engine.library, reader, place.file.key)
            return


def _palette(library: Library, reader: type[SetFile] | type[StageFile], key: str) -> Palette:
    file = library.reader(SetFile, key) if reader is SetFile else library.reader(StageFile, key)
    return decode_palette(file.header.palette)


def _rebind_file(engine: Engine, before: Library, key: str, *, deleted: bool) -> None:
    state = engine.state
    for sort in Sort:
        for troupe in [troupe for troupe in state.roster(sort).troupes if troupe.file.key == key]:
            if deleted:
                troupes.drop_troupe(engine, sort, troupe)
            else:
                _rebind_troupe(engine, before, sort, troupe)
    for track in [track for track in state.tracks if track.file.key == key]:
        if deleted:
            close_track(state, track)
        else:
            _rebind_track(engine, track)
    if state.stage and state.stage.file.key == key:
        if deleted:
            state.stage = None
            stages.blank_stage(engine)
        else:
            _rebind_stage(engine, before, state.stage)
    if state.set and state.set.file.key == key:
        if deleted:
            state.set = None
        else:
            navigation.check_viewport(engine, engine.library.reader(SetFile, key))
            navigation.install_set(engine, state.set)
            navigation.resolve_and_show(engine)


def _rebind_stage(engine: Engine, before: Library, stage: OpenStage) -> None:
    flats, same_name = stages.stage_file(engine).flats, None
    # The edit may be the one that mends the file.
    with suppress(FileError):
        old = before.reader(StageFile, stage.file.key).flats
        same_name = flats.position(old[min(stage.flat, len(old) - 1)].name)
    stage.decoded_flat = None
    stages.make_current(engine, stage.flat if same_name is None else same_name)


def _rebind_troupe(engine: Engine, before: Library, sort: Sort, troupe: OpenTroupe) -> None:
    roster, key = engine.state.roster(sort), troupe.file.key
    new, old = engine.library.reader(TroupeFile, key), Table[Member]()
    with suppress(FileError):
        old = before.reader(TroupeFile, key).members
    roster.troupes[roster.troupes.index(troupe)] = OpenTroupe(troupe.file, new.header.name, new.header.script)
    old_names = {member.number: member.name for member in old}
    newly_named = {member.number: member for member in new.members if old.find(member.name) is None}
    for figure in [figure for figure in roster.figures if figure.file == key]:
        member = new.members.find(old_names.get(figure.member, figure.name))
        if member is None and figure.member in newly_named:
            member = newly_named[figure.member]
            if figure.name == old_names.get(figure.member):
                figure.name = member.name
        if member is None:
            troupes.remove_figure(engine, figure)
            continue
        figure.member, figure.script, figure.drawn = member.number, member.script, None
        if member.poses and member.poses.find(figure.pose) is None:
            figure.pose = member.poses[0].name
        pose = troupes.pose_in(engine.library, figure.file, figure.member, figure.pose)
        figure.step_count = pose.play_length if pose else 0
        figure.step = min(figure.step, max(0, figure.step_count - 1))
    for member in newly_named.values():
        if roster.figure(member.name) is None:
            roster.figures.append(troupes.new_figure(engine, sort, key, member))


def _rebind_track(engine: Engine, track: Track) -> None:
    settings = {sound.name.lower(): sound for sound in track.sounds}
    fresh = read_track(engine, track.file, track.rank)
    track.name, track.sounds = fresh.name, fresh.sounds
    for sound in track.sounds:
        if known := settings.get(sound.name.lower()):
            sound.volume, sound.pan, sound.loop = known.volume, known.pan, known.loop
