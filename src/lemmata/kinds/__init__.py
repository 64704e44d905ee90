"""Kinds of loop puzzle by name: the shipped ones, and a user's own, which is tested first."""

from functools import cache

from lemmata import userfiles
from lemmata.kinds.agreement import Difference, depends_on_direction, difference
from lemmata_checkers.board import LoopKind
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.puzzles import KINDS

__all__ = ["Difference", "check_kind", "depends_on_direction", "difference", "kind_named"]


def kind_named(argument: str) -> LoopKind:
    """The kind that a shipped name, `FILE.py:NAME` or `FILE.py` stands for."""
    if argument.endswith(".py") or ".py:" in argument:
        return check_kind(userfiles.named(argument, LoopKind))
    for kind in KINDS.values():
        if argument.strip().lower() in (kind.name, kind.title.lower()):
            return kind
    raise BadInput(f"{argument!r} is no loop puzzle; use {', '.join(KINDS)} or FILE.py:NAME")


@cache
def check_kind(kind: LoopKind) -> LoopKind:
    """The kind itself, if its rules and its description agree on a fixed sample of small boards.

    Otherwise it raises BadInput, with the smallest board found as the exception's note.
    """
    if kind in KINDS.values():
        return kind
    # A certificate or a link names its kind, and would be read with the shipped rules.
    if kind.name.lower() in (*KINDS, "slant"):
        raise BadInput(f"{kind.name} is a shipped puzzle; give yours a name of its own")
    if not kind.grounds or not set(kind.numbered) <= set(kind.grounds):
        raise BadInput(f"{kind.title} needs a ground, and can number only grounds that it has")
    try:
        found = difference(kind)
    except (BadInput, Undecided):
        raise
    except Exception as error:
        raise BadInput(f"the rules of {kind.title} fail: {userfiles.explain(error)}") from None
    if found:
        refusal = BadInput(str(found))
        refusal.add_note(found.drawing)
        raise refusal
    return kind
