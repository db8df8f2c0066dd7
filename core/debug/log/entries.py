"""An event of the log as a tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum

from core.debug.log.trail import Kind, Note, StoredEvent
from core.debug.moments import Moment
from core.debug.source.listing import ScriptId
from core.engine.script.chains import Chain
from core.engine.script.running import Outcome
from core.formats.text import CodePage


class Result(Enum):
    """What a link did. For an event or a call, what came of the whole."""

    RUNNING = "running"
    NO_HANDLER = "no handler"
    PASSED = "passed"
    HANDLED = "handled"
    ERROR = "error"


@dataclass(slots=True)
class Entry:
    """An event or a call holds its links; a link holds what its handler did.

    `text` is plain text. The source is `handler` of `script`, at `line` if that is not 0.
    `subject` names the object that got the event, or the global or object that changed.
    """

    kind: Kind
    text: str
    moment: Moment
    result: Result | None = None
    script: ScriptId | None = None
    handler: str = ""
    line: int = 0
    children: list["Entry"] = field(default_factory=list)
    subject: str = ""

    def walk(self) -> Iterator["Entry"]:
        """Itself and all below it, in order."""
        yield self
        for child in self.children:
            yield from child.walk()


_RESULTS = {Outcome.PASSED.value: Result.PASSED, Outcome.FAILED.value: Result.ERROR}


@dataclass(slots=True)
class _Call:
    entry: Entry
    chain: Chain
    next_link: int
    link: Entry | None = None
    """The handler that is running."""


def event_tree(event: StoredEvent, code_page: CodePage) -> Entry:
    return _Reader(event, code_page).read()


class _Reader:
    def __init__(self, event: StoredEvent, code_page: CodePage) -> None:
        self._event = event
        self._code_page = code_page
        self._moment = Moment(event.tick, event.statement + 1)
        self._top = Entry(Kind.NOTE, "", self._moment)
        self._calls: list[_Call] = []

    def read(self) -> Entry:
        event, atoms = self._event, iter(self._event.atoms)
        for atom in atoms:
            if isinstance(atom, Note):
                self._note(atom)
            elif isinstance(atom, bytes):
                index, statements, ticks = next(atoms), next(atoms), next(atoms)
                self._moment = Moment(event.tick + ticks, event.statement + statements + 1)
                self._enter(self._code_page.decode(atom), index)
            elif isinstance(atom, tuple):
                self._send(atom, self._code_page.decode(next(atoms)))
            elif atom is None:
                self._end_plain_call()
                self._end()
            else:
                self._leave(_RESULTS.get(atom, Result.HANDLED))
        return self._top.children[0]

    def _parent(self) -> Entry:
        return (self._calls[-1].link or self._calls[-1].entry) if self._calls else self._top

    def _open(self, entry: Entry, chain: Chain, first: int) -> None:
        self._parent().children.append(entry)
        self._calls.append(_Call(entry, chain, first))

    def _send(self, chain: Chain, name: str) -> None:
        if chain:
            me = self._code_page.decode(chain[0].me)
            entry = Entry(
                Kind.EVENT, f"{name} → {me}", self._moment, Result.RUNNING, handler=name, subject=me
            )
            self._open(entry, chain, 0)
        else:
            self._open(Entry(Kind.CONSOLE, name, self._moment), chain, 0)

    def _enter(self, name: str, index: int) -> None:
        call = self._calls[-1]
        continues = (
            call.link is None and call.entry.handler.lower() == name.lower() and index >= call.next_link
        )
        if not continues:
            self._end_plain_call()
            # A call in the arguments of a `sendto` is the sender's.
            callers = (each for each in reversed(self._calls) if each.link or not each.chain)
            call = next(callers, self._calls[-1])
            first = call.next_link - 1 if call.link and call.chain else index
            self._open(Entry(Kind.CALL, name, self._moment, Result.RUNNING, handler=name), call.chain, first)
            call = self._calls[-1]
        self._skip_to(call, index)
        call.link = self._link(call, index, Result.RUNNING)
        call.next_link = index + 1
        if call.entry.script is None:
            call.entry.script, call.entry.moment = call.link.script, self._moment

    def _leave(self, result: Result) -> None:
        self._end_plain_call()
        call = self._calls[-1]
        assert call.link
        call.link.result = call.entry.result = result
        call.link = None
        if result is Result.HANDLED:
            self._end_plain_call()

    def _end_plain_call(self) -> None:
        """A plain call has no mark for its end: it is over once none of its handlers follows."""
        if self._calls[-1].entry.kind is Kind.CALL and self._calls[-1].link is None:
            self._end()

    def _end(self) -> None:
        call = self._calls.pop()
        if call.entry.result in (Result.RUNNING, Result.PASSED):
            self._skip_to(call, len(call.chain))
        if call.entry.result is Result.RUNNING:
            call.entry.result = Result.NO_HANDLER

    def _skip_to(self, call: _Call, index: int) -> None:
        for skipped in range(call.next_link, index):
            self._link(call, skipped, Result.NO_HANDLER)

    def _link(self, call: _Call, index: int, result: Result) -> Entry:
        entry = Entry(Kind.LINK, call.entry.handler, self._moment, result, handler=call.entry.handler)
        # The chain of a call made by a console line is not known.
        if index < len(call.chain):
            file, container, me = call.chain[index]
            entry.text = entry.subject = self._code_page.decode(me)
            entry.script = ScriptId(file, container)
        call.entry.children.append(entry)
        return entry

    def _note(self, note: Note) -> None:
        if self._calls:
            self._end_plain_call()
        parent = self._parent()
        if note.kind is Kind.CALL:
            parent.text += f": {parent.handler} ({note.text})"
        elif note.kind is Kind.LINK:
            parent.text += f" = {note.text}"
        else:
            entry = Entry(note.kind, note.text, self._moment, None, parent.script, parent.handler)
            if note.kind is Kind.CHANGE:
                entry.subject = note.text.partition(": ")[0]
            if place := note.place:
                entry.script, entry.line = ScriptId(place.file, place.container), place.line
                entry.handler = self._code_page.decode(place.handler)
            parent.children.append(entry)
