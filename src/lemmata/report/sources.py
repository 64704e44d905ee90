"""A predicate's text, and the text of the definitions that it calls."""

import ast
import inspect
from collections.abc import Callable, Iterator
from textwrap import dedent
from types import FunctionType
from typing import Any

from lemmata_checkers.annotations import analyse
from lemmata_spec.claims import Claim
from lemmata_spec.userfiles import is_users

MOST_HELPERS = 16


def source_of(function: Callable[..., Any], bare: bool = False) -> str:
    """`bare` leaves out the decorator and the docstring, which the page shows anyway."""
    try:
        source = dedent(inspect.getsource(function))
        node = ast.parse(source).body[0]
    except (OSError, TypeError, SyntaxError):
        return "# The source of this function is not available."
    if not bare or not isinstance(node, ast.FunctionDef):
        return source.rstrip()
    lines, first = source.splitlines(), node.body[0]
    if ast.get_docstring(node) and node.lineno < first.lineno < node.body[-1].lineno:
        del lines[first.lineno - 1 : first.end_lineno]
    return "\n".join(lines[node.lineno - 1 :])


def helpers(claim: Claim) -> list[FunctionType]:
    """The paper's or the user's functions and methods that it reaches, the nearest first."""
    found: list[Any] = [claim.predicate] if isinstance(claim.predicate, FunctionType) else []
    waiting = list(claim.parameters.values())
    for annotation in waiting:
        waiting += analyse(annotation).parts if analyse(annotation).origin is object else ()
    owners = [analyse(annotation).origin for annotation in waiting]
    for function in found:
        found += [f for f in dict.fromkeys(_called(function, owners)) if f not in found]
    return found[1 : MOST_HELPERS + 1]


def _called(function: FunctionType, owners: list[Any]) -> Iterator[FunctionType]:
    codes = [function.__code__]
    for code in codes:
        codes += filter(inspect.iscode, code.co_consts)
    names = [name for code in codes for name in code.co_names]
    values = [function.__globals__[name] for name in names if name in function.__globals__]
    owners += (x if inspect.isclass(x) or inspect.ismodule(x) else type(x) for x in values)
    methods = (vars(owner).get(name) for owner in dict.fromkeys(owners) for name in names)
    for value in (*values, *methods):
        value = getattr(value, "fget", None) or getattr(value, "__wrapped__", value)
        if not isinstance(value, FunctionType) or value.__name__ == "assume":
            continue
        if value.__module__.startswith("lemmata_spec.") or is_users(value.__globals__):
            yield value
