"""A test that a user's rules are the same all over a board, as every table assumes.

The cells are moved, and must then get the same constraints, moved likewise. Only some moves can be
tried, so a verdict still says that it takes this on trust.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import product
from math import prod
from typing import Any

from lemmata_checkers.constraints import All, Constraint, Is, Not, Sum, Table
from lemmata_checkers.constraints.graphs import Global
from lemmata_checkers.constraints.local import MAX_TABLE
from lemmata_checkers.constraints.partitions import PlacedPieces
from lemmata_checkers.encoding.formula import check_time
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell
from lemmata_checkers.grids.kind import GridBoard
from lemmata_checkers.grids.statement import constraints_of, system_of
from lemmata_checkers.grids.view import Outside

# These moves are always tried. The last passes any threshold that a rule is likely to have.
MOVES = (0, 1), (1, 0), (100_003, 1_000_003)
# These find a rule for one row or column. They are tried while the work, which counts cells,
# conditions and the rows of tables, stays within its bound.
MORE_MOVES, WORK = tuple((step, step) for step in range(1, 33)), 5_000


def check_same_everywhere(board: GridBoard, deadline: float | None) -> None:
    """The board is taken as a fragment. It is BadInput if its constraints change as it moves."""
    if board.kind.tested:
        return
    system = system_of(board, open=True)[0]
    forms = _Forms(board, system.ranges, 0, 0)
    here = forms.of(system.constraints)
    for down, right in MOVES + MORE_MOVES[: WORK // forms.work]:
        check_time(deadline)
        clues = {Cell(r + down, c + right): clue for (r, c), clue in board.clues.items()}
        moved = constraints_of(board.kind, clues, open=True)[0]
        if _Forms(board, system.ranges, down, right).of(moved) != here:
            raise BadInput(
                f"the rules of {board.kind.title} depend on where a cell is, so a fragment has no "
                f"table: they change when it moves {down} down and {right} right"
            )


class _Forms:
    """What constraints demand, with the move undone.

    The order of their parts is left out, since that of a set of cells changes with the cells.
    """

    def __init__(self, board: GridBoard, ranges: Any, down: int, right: int) -> None:
        self.places, self.ranges, self.down, self.right = board.kind.places, ranges, down, right
        self.work = len(board.clues)

    def of(self, rules: Iterable[Constraint]) -> set[Hashable]:
        return {self.constraint(rule) for rule in rules if getattr(rule, "when", True) is not False}

    def constraint(self, rule: Constraint) -> Hashable:
        if isinstance(rule, Sum):
            terms = _bag(zip(map(self.condition, rule.terms), rule.weights, strict=True))
            return self.condition(rule.when), terms, rule.low, rule.high
        if isinstance(rule, Table):
            return self.condition(rule.when), self.table(rule)
        if isinstance(rule, Global):
            return type(rule).__name__, self.graph(rule)
        return type(rule).__name__, frozenset(map(self.condition, rule.conditions()))

    def table(self, rule: Table) -> Hashable:
        """Its variables in a fixed order, and whether it allows each way to give them values."""
        names = list(map(self.variable, rule.names))
        ordered = sorted(set(names), key=repr)
        ranges, columns = [self.ranges.get(x, ()) for x in ordered], list(map(ordered.index, names))
        size = prod(map(len, ranges))
        self.work += size
        rows = product(*ranges) if size <= MAX_TABLE else ()  # the encoding refuses a larger one
        return tuple(ordered), bytes(rule.allows(tuple(row[i] for i in columns)) for row in rows)

    def graph(self, rule: Global) -> Hashable:
        """A node may have any name, so it is known by its condition and those of its edges."""
        edges = [(a, b, self.condition(condition)) for a, b, condition in rule.edges]
        touching: list[list[Hashable]] = [[] for _ in rule.nodes]
        for a, b, condition in edges:
            touching[a].append(condition)
            touching[b].append(condition)
        nodes = list(zip(map(self.condition, rule.nodes), map(_bag, touching), strict=True))
        ends = tuple if getattr(rule, "directed", False) else frozenset
        form = _bag(nodes), _bag((ends([nodes[a], nodes[b]]), x) for a, b, x in edges)
        if isinstance(rule, PlacedPieces):
            pieces = (frozenset(self.cell(rule.names[n]) for n in piece) for piece in rule.pieces)
            return form, frozenset(pieces)
        return form

    def condition(self, condition: Any) -> Hashable:
        self.work += 1
        if type(condition) is Not:
            return Not, self.condition(condition.condition)
        if type(condition) is All:
            return All, frozenset(map(self.condition, condition.conditions))
        if type(condition) is Is:
            return Is, self.variable(condition.variable), frozenset(condition.values)
        return condition if type(condition) is bool else self.variable(condition)

    def variable(self, name: Any) -> Hashable:
        if type(name) is Outside:
            # A detail that is a number is a serial one, which depends on the order of the links.
            detail = None if type(name.detail) is int else name.detail
            return Outside(name.what, name.cell and self.cell(name.cell), detail)
        y, x = self.places.spot(name)
        return self.places.place(y - 2 * self.down, x - 2 * self.right)

    def cell(self, cell: Any) -> Cell:
        return Cell(cell[0] - self.down, cell[1] - self.right)


def _bag(things: Iterable[Hashable]) -> Hashable:
    return frozenset(Counter(things).items())
