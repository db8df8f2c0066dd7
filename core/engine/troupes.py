"""Opening and closing shops and casts, and finding their props and actors."""

from core.engine import sets
from core.engine.engine import Engine
from core.engine.errors import unknown
from core.engine.files import open_file
from core.engine.library import Library
from core.engine.script.calls import send
from core.engine.script.chains import Chain, Link
from core.engine.state.figures import Figure, OpenTroupe, Sort, remove_by_swap
from core.engine.timers import drop_walk, stop_loop
from core.engine.waiting import Run
from core.formats.saves.model import LoopKind
from core.formats.troupes.reader import Member, Pose, TroupeFile


def figure_named(engine: Engine, sort: Sort, name: bytes) -> Figure:
    figure = engine.state.roster(sort).figure(name)
    if figure is None:
        raise unknown(sort.figure, name)
    return figure


def troupe_named(engine: Engine, sort: Sort, name: bytes) -> OpenTroupe:
    troupe = engine.state.roster(sort).troupe(name)
    if troupe is None:
        raise unknown(f"open {sort.troupe}", name)
    return troupe


def pose_in(library: Library, key: str, member: int, name: bytes) -> Pose | None:
    file = library.reader(TroupeFile, key)
    return file.find_pose(file.member(member), name)


def troupe_chain(engine: Engine, troupe: OpenTroupe) -> Chain:
    return Link(troupe.file.key, troupe.script, troupe.name), engine.post_link


def figure_chain(engine: Engine, figure: Figure) -> Chain:
    troupe = engine.state.roster(figure.sort).troupe_of(figure)
    return Link(figure.file, figure.script, figure.name), *troupe_chain(engine, troupe)


def tell_figure(engine: Engine, sort: Sort, name: bytes, event: bytes) -> Run[None]:
    """By name, so the earlier of two namesakes gets the events of both."""
    return send(engine, figure_chain(engine, figure_named(engine, sort, name)), event)


def new_figure(engine: Engine, sort: Sort, key: str, member: Member) -> Figure:
    first = member.poses[0] if member.poses else None
    steps = engine.library.reader(TroupeFile, key).pose(first.pose).play_length if first else 0
    figure = Figure(
        sort=sort,
        name=member.name,
        file=key,
        member=member.number,
        script=member.script,
        pose=first.name if first else b"None",
        step=max(0, steps - 1),
        step_count=steps,
        set=member.initial_set,
        star=member.initial_star,
    )
    figure.in_world = sets.seat(engine, figure)
    return figure


def open_troupe(engine: Engine, sort: Sort, name: bytes) -> Run[None]:
    found, file = open_file(engine, TroupeFile, name)
    figures = [new_figure(engine, sort, found.key, member) for member in file.members]
    troupe = OpenTroupe(found, file.header.name, file.header.script)
    roster = engine.state.roster(sort)
    roster.troupes.append(troupe)
    roster.figures += figures
    yield from _tell_troupe(engine, sort, troupe, "open")
    yield from _tell_members(engine, sort, troupe, "open")


def send_troupe_closing(engine: Engine, sort: Sort, troupe: OpenTroupe) -> Run[None]:
    yield from _tell_members(engine, sort, troupe, "close")
    if troupe in engine.state.roster(sort).troupes:
        yield from _tell_troupe(engine, sort, troupe, "close")


def close_troupe(engine: Engine, sort: Sort, troupe: OpenTroupe) -> Run[None]:
    yield from send_troupe_closing(engine, sort, troupe)
    drop_troupe(engine, sort, troupe)


def drop_troupe(engine: Engine, sort: Sort, troupe: OpenTroupe) -> None:
    roster = engine.state.roster(sort)
    if troupe not in roster.troupes:
        return
    index = 0
    while index < len(roster.figures):
        if roster.figures[index].file == troupe.file.key:
            remove_figure(engine, roster.figures[index])
        else:
            index += 1
    remove_by_swap(roster.troupes, roster.troupes.index(troupe))


def remove_figure(engine: Engine, figure: Figure) -> None:
    """As in the original, its pixels stay until something else repaints them."""
    figures = engine.state.roster(figure.sort).figures
    remove_by_swap(figures, figures.index(figure))
    stop_loop(engine.state, LoopKind[figure.sort.name], figure.name)
    if figure.sort is Sort.ACTOR:
        drop_walk(engine.state, figure.name)


def _tell_troupe(engine: Engine, sort: Sort, troupe: OpenTroupe, verb: str) -> Run[None]:
    chain = troupe_chain(engine, troupe_named(engine, sort, troupe.name))
    return send(engine, chain, f"{verb}{sort.troupe}".encode())


def _tell_members(engine: Engine, sort: Sort, troupe: OpenTroupe, verb: str) -> Run[None]:
    # The table is read afresh at each index, so instances that the handlers make are told too.
    index = 0
    while index < len(figures := engine.state.roster(sort).figures):
        if figures[index].file == troupe.file.key:
            yield from tell_figure(engine, sort, figures[index].name, f"{verb}{sort.figure}".encode())
        index += 1
