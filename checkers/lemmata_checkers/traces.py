"""The instructions that a predicate executes, to compare runs on symbols and on integers."""

import dis
import gc
import sys
from collections.abc import Callable
from functools import cache
from types import CodeType, FrameType
from typing import Any

Trace = list[tuple[CodeType, int]]

# The modules that call a predicate. They, and what they use of Python's, are no part of it.
CALLERS = {
    *("lemmata_spec.claims", "lemmata_spec.restrictions"),
    *("lemmata_checkers.annotations", "lemmata_checkers.truth"),
}
# What answers otherwise for a symbol than for an integer, with no error.
INTROSPECTION = {"type": type, "id": id, "dir": dir, "vars": vars, "getsizeof": sys.getsizeof}
INTROSPECTION_NAMES = {*INTROSPECTION, "is_", "is_not"}


def traced(call: Callable[[], Any], symbols: str) -> tuple[Any, Trace, str]:
    """The call's value, its trace, and anything in it that could tell a symbol from an integer.

    `symbols` names the module whose methods act for the symbols.
    """
    trace: Trace = []
    doubts: list[str] = []
    root, before = sys._getframe(), sys.gettrace()

    def enter(frame: FrameType, event: str, argument: Any) -> Any:
        """Follow a call, unless it is made for the predicate's callers or for a symbol."""
        owner = frame
        while owner.f_back and _module(owner).partition(".")[0] in sys.stdlib_module_names:
            owner = owner.f_back
        if _module(owner) in CALLERS:
            return None
        above: FrameType | None = frame
        while above is not None and above is not root:
            if _module(above) == symbols:
                return None
            above = above.f_back
        named = [*map(frame.f_globals.get, frame.f_code.co_names), *frame.f_locals.values()]
        doubts.extend(f"`{n}`" for n, f in INTROSPECTION.items() if any(x is f for x in named))
        frame.f_trace, frame.f_trace_opcodes = step, True
        return step

    def step(frame: FrameType, event: str, argument: Any) -> Any:
        if event == "opcode":
            trace.append((frame.f_code, frame.f_lasti))
        elif event == "exception" and issubclass(argument[0], TypeError | AttributeError):
            doubts.append(f"a caught {argument[0].__name__}")
        return step

    root.f_trace_opcodes = True  # Python 3.12 reports no instruction unless this comes first
    collecting = gc.isenabled()
    gc.disable()  # the collector calls code that is no part of the predicate
    sys.settrace(enter)
    try:
        value = call()
    finally:
        sys.settrace(before)
        if collecting:
            gc.enable()
    doubts += filter(None, (_introspecting(code).get(offset) for code, offset in trace))
    return value, trace, next(iter(doubts), "")


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


@cache
def _introspecting(code: CodeType) -> dict[int, str]:
    """By offset, the instructions that ask what an object is, and not what its value is."""
    found, last = {}, None
    for instruction in dis.get_instructions(code):
        name, value = instruction.opname, instruction.argval
        if (
            name.startswith(("LOAD_GLOBAL", "LOAD_ATTR", "LOAD_METHOD"))
            and value in INTROSPECTION_NAMES
        ):
            found[instruction.offset] = f"`{value}`"
        harmless = last == "__class__" or any(last is x for x in (None, True, False))
        if name == "IS_OP" and not harmless:
            found[instruction.offset] = "`is`"
        last = value if name in ("LOAD_CONST", "LOAD_ATTR") else name
    return found
