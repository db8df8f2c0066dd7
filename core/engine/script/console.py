"""Script text typed from outside: looks, which can never alter a run, and console lines, which may."""

from functools import lru_cache

from core.engine.commands.table import COMMANDS, LANGUAGE
from core.engine.engine import Engine
from core.engine.errors import Fault, ScriptError, quoted
from core.engine.inputs import ConsoleLine
from core.engine.outputs import ConsoleReply
from core.engine.script import syntax
from core.engine.script.chains import Frame, Link
from core.engine.script.expressions import evaluate, prepare_expression
from core.engine.script.program import Handler, Prepared, Script
from core.engine.script.values import Value
from core.engine.waiting import Run, finished
from core.formats.errors import FileError
from core.formats.scripts.keywords import IDS
from core.formats.scripts.text import ScriptTextError, scan_tokens
from core.formats.scripts.tokens import BREAK, NAME, Token
from core.formats.text import CodePage

_OWNER = b"Message Box"
_DECLARATIONS = {IDS[word] for word in ("global", "local", "dumpglobal", "dumplocal")}


def look(engine: Engine, text: str, frame: Frame | None = None) -> Value:
    """The value of an expression as `frame` sees it. Raises `ScriptError`, and reports nothing."""
    script, prepared = prepare_look(text, engine.library.game.code_page)
    state = engine.state
    result, allowance, watching = state.result, state.clock.allowance, engine.watching_commands
    engine.watching_commands = False
    engine.frames.append(_frame(engine, script, frame))
    try:
        value: Value = prepared.run(engine.frames[-1])
    except FileError as error:
        raise ScriptError(None, str(error)) from None
    finally:
        engine.frames.pop()
        state.result, state.clock.allowance, engine.watching_commands = result, allowance, watching
        engine.rearm()
    return value


@lru_cache(maxsize=256)
def prepare_look(text: str, code_page: CodePage) -> tuple[Script, Prepared]:
    """Raises `ScriptError` unless the text is one expression that neither waits nor changes anything."""
    script = _compile(text, code_page)
    node = _expression(script)
    for part in syntax.descendants(node):
        if isinstance(part, syntax.Broken):
            raise ScriptError(part.fault, part.cause)
        if isinstance(part, syntax.Call):
            raise ScriptError(None, f"the handler {quoted(part.name)} cannot be called just to look")
        if isinstance(part, syntax.Use) and (part.command.waits or part.command.changes):
            raise ScriptError(None, f"{part.command.name} would change the run, so it cannot be used to look")
    return script, prepare_expression(node)


def run_console_line(engine: Engine, line: ConsoleLine) -> Run[None]:
    code_page = engine.library.game.code_page
    engine.state.clock.statements += 1
    known = line.depth is not None and 0 <= line.depth < len(engine.frames)
    context = engine.frames[line.depth or 0] if known else None
    depth = len(engine.frames)
    # An error here is the typist's, so it must not cost the game its next event.
    waiting_error, engine.error_waiting = engine.error_waiting, True
    if engine.hooks:
        engine.hooks.send_started((), line.text, False)
    try:
        script = _compile(code_page.decode(line.text), code_page)
        engine.frames.append(_frame(engine, script, context))
        reply = ConsoleReply((yield from _perform(script, engine.frames[-1])))
    except (ScriptError, FileError) as error:
        reply = ConsoleReply(None, str(error))
    finally:
        del engine.frames[depth:]
        engine.error_waiting = waiting_error
    engine.notices.append(reply)
    # The stop at the end of the line needs a moment of its own.
    engine.state.clock.statements += 1
    if engine.hooks:
        engine.hooks.send_ended()


def _perform(script: Script, frame: Frame) -> Run[Value | None]:
    if not _is_statement(script):
        node = _expression(script)
        if isinstance(node, syntax.Call) and _returns_nothing(frame, node.name):
            node = syntax.Call(node.name, node.arguments, node.tidy, wants_value=False)
            yield from evaluate(prepare_expression(node), frame)
            return None
        value: Value = yield from evaluate(prepare_expression(node), frame)
        return value
    position: int = yield from finished(script.prepare(0)(frame))
    if position >= script.junk_offset:
        yield from finished(script.prepare(position)(frame))
    return None


def _is_statement(script: Script) -> bool:
    kind = script.kind(0)
    if (kind, True) in COMMANDS and (kind, False) in COMMANDS:
        # A property sets if it has the arguments for that.
        parser = script.parser(0)
        parser.use(COMMANDS[kind, True])
        return not parser.broken
    return (kind, True) in COMMANDS or kind in _DECLARATIONS or (kind == NAME and script.kind(1) == IDS["="])


def _returns_nothing(frame: Frame, name: bytes) -> bool:
    for link in frame.chain[frame.index :]:
        script = frame.engine.library.script(link)
        if handler := script.handlers.get(name.lower()):
            for token in script.tokens[handler.body :]:
                if token.kind in (IDS["return"], IDS["endcode"], IDS["code"]):
                    return token.kind != IDS["return"]
    return True


def _compile(text: str, code_page: CodePage) -> Script:
    try:
        tokens = scan_tokens(text.strip(), code_page)
    except ScriptTextError as error:
        raise ScriptError(Fault.TEXT_DOES_NOT_COMPILE, error.cause) from None
    if any(token.kind == BREAK for token in tokens):
        raise ScriptError(Fault.TEXT_DOES_NOT_COMPILE, "only one line can be given here")
    return Script([*tokens, Token(BREAK)], LANGUAGE)


def _expression(script: Script) -> syntax.Node:
    parser = script.parser(0)
    node = parser.expression()
    if parser.broken or parser.peek() == BREAK:
        return node
    return syntax.Broken(Fault.END_OF_LINE_EXPECTED, f"the line should end before {parser.describe_next()}")


@lru_cache(maxsize=256)
def _handler(script: Script) -> Handler:
    return Handler(script, b"console", (), 0, 0)


def _frame(engine: Engine, script: Script, context: Frame | None) -> Frame:
    handler = _handler(script)
    if context is None:
        # Container 0 of any file reads as an empty script.
        chain = (Link(engine.library.game.boot_key, 0, _OWNER), engine.post_link)
        return Frame(engine, chain, 0, 0, handler, False)
    frame = Frame(engine, context.chain, context.offered_at, context.index, handler, False)
    frame.locals = context.locals
    return frame
