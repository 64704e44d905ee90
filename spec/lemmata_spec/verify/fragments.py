"""Certificates about gadgets with ports: a fragment's table, a set, and a layout that fails."""

from collections import ChainMap
from typing import Any

from lemmata_checkers.codec import load
from lemmata_checkers.errors import Rejected, Undecided
from lemmata_checkers.grids.fragment import Fragment, StateTable
from lemmata_checkers.grids.kind import GridKind
from lemmata_checkers.grids.sets import GadgetLayout, GadgetSet
from lemmata_checkers.grids.tables import check_table
from lemmata_checkers.grids.theorem import kept_and_obstacles
from lemmata_checkers.puzzles.cells.slant import SLANT_GRID
from lemmata_spec.fragments.gadget import state_text
from lemmata_spec.library import Library
from lemmata_spec.verify.wording import proviso, some

TABLE = "solutions, every, complete"
# The most states that a sentence lists.
LISTED = 16


def fragment(library: Library, fragment: Any, **evidence: Any) -> str:
    part = _load(Fragment, fragment, library)
    table, kind = check_table(part, **evidence), part.kind
    what = "{}x{} {} fragment".format(*part.board.shape, kind.title)
    states = _states(part, table)
    if part.open:
        return f"No board that holds the {what} has a state but these: {states}.{_proviso(kind)}"
    return f"As a board of its own, the {what} has just these states: {states}.{_proviso(kind)}"


def gadget_set(library: Library, gadgets: Any) -> str:
    stated = _load(GadgetSet, gadgets, library)
    try:
        obstacles = kept_and_obstacles(stated)[1]
    except Undecided as error:
        raise Rejected(f"the set cannot be decided: {error}") from None
    if obstacle := next(iter(obstacles), None):
        raise Rejected(obstacle.reason)
    tables = "; ".join(
        f"{m.fragment.name} ({_states(m.fragment, m.table)})" for m in stated.members
    )
    moves = " or ".join(["turned"] * stated.turn + ["mirrored"] * stated.mirror) or "as drawn"
    layouts = "layout with a port" if stated.kind.nonempty else "layout"
    return (
        f"In every {layouts} of these {stated.size}x{stated.size} {stated.kind.title} gadgets, "
        f"{moves}, the solutions give exactly the consistent values of the ports: {tables}."
        + _proviso(stated.kind)
    )


def layout(library: Library, layout: Any, **evidence: Any) -> str:
    laid = _load(GadgetLayout, layout, library)
    how, kind = laid.refutation(check_table(laid.fragment, **evidence)), laid.board.kind
    count = some(len(laid.placed), f"{kind.title} gadget")
    return f"A layout of {count} fails, by the tables given for them: {how}.{_proviso(kind)}"


def _load(shape: Any, data: Any, library: Library) -> Any:
    return load(shape, data, ChainMap({SLANT_GRID.name: SLANT_GRID}, library.named("problem")))  # type: ignore[arg-type]


def _states(part: Fragment, table: StateTable) -> str:
    rows = [
        (state_text(part, state) or "no port") + f" in {some(count or 0, 'way')}" * bool(count)
        for state, count in list(table.items())[:LISTED]
    ]
    return ", ".join(rows + [f"and {len(table) - LISTED:,} more"] * (len(table) > LISTED)) or "none"


def _proviso(kind: GridKind) -> str:
    return "" if kind.tested else f"{proviso(kind)} {same_everywhere(kind)}"


def same_everywhere(kind: GridKind) -> str:
    return f"This takes the rules of {kind.title} to be the same all over a board."
