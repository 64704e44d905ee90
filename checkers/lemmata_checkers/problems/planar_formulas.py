"""Formulas that come with a drawing in which no two connections cross."""

from dataclasses import dataclass
from functools import cached_property

from lemmata_checkers.errors import BadInput
from lemmata_checkers.problems.base import BY_ATLAS, integers, rows, set_fields
from lemmata_checkers.problems.embeddings import is_plane
from lemmata_checkers.problems.formulas import (
    ONE_IN_THREE_SAT,
    POSITIVE_ONE_IN_THREE_SAT,
    THREE_SAT,
    Cnf,
    OneInThree,
    Satisfiability,
)


@dataclass(frozen=True)
class PlanarCnf(Cnf):
    """Each clause lists its literals clockwise.

    `around[x - 1]` lists, clockwise, the positions in `clauses` of those that hold the variable x.
    """

    around: tuple[tuple[int, ...], ...]
    made_by = "`embedded(formula)`"

    def __post_init__(self) -> None:
        super().__post_init__()
        set_fields(self, around=rows(self.around, "lists in `around`"))
        listed = [(x, j) for x, clauses in enumerate(self.around, 1) for j in clauses]
        held = {(abs(x), j) for j, clause in enumerate(self.clauses) for x in clause}
        if len(self.around) != self.variables or sorted(listed) != sorted(held):
            raise BadInput("`around` must list, for each variable, each of its clauses once")

    @property
    def incidence(self) -> list[list[int]]:
        """Each node's neighbours, clockwise. The variables are the first nodes, from 0."""
        of_variables = [[self.variables + j for j in clauses] for clauses in self.around]
        return of_variables + [[abs(x) - 1 for x in clause] for clause in self.clauses]


@dataclass(frozen=True)
class RectilinearCnf(Cnf):
    """The variables are segments of a line, in order. Each clause is a bar with legs to them.

    `levels` gives the height of each clause's bar: 1, 2, ... above the line, -1, -2, ... below.
    """

    levels: tuple[int, ...]
    made_by = "`rectilinear(formula)`"

    def __post_init__(self) -> None:
        super().__post_init__()
        set_fields(self, levels=integers(self.levels, "`levels`"))
        if len(self.levels) != len(self.clauses) or 0 in self.levels:
            raise BadInput("`levels` must give each clause a level other than 0")

    def legs(self, variable: int, above: bool) -> list[int]:
        """The clauses that reach the variable on one side, from left to right, by position."""
        return [j for *_, j in sorted(self._legs.get((variable, above), ()))]

    @cached_property
    def _legs(self) -> dict[tuple[int, bool], list[tuple[int, int, int]]]:
        """First come bars that end here, lowest first; last those that begin, highest first."""
        found: dict[tuple[int, bool], list[tuple[int, int, int]]] = {}
        for j, (clause, level) in enumerate(zip(self.clauses, self.levels, strict=True)):
            ends = sorted(map(abs, clause))
            for x in ends:
                way = (x < ends[-1]) - (x > ends[0])
                found.setdefault((x, level > 0), []).append((way, -way * abs(level), j))
        return found


def drawn_in_plane(formula: PlanarCnf) -> str:
    return "" if is_plane(formula.incidence) else "it is not drawn without crossings"


def nested(formula: RectilinearCnf) -> str:
    """From left to right, each leg must belong to the lowest of the bars that are above it."""
    for above in True, False:
        bars: list[int] = []  # those that have begun and not ended, the lowest last
        for x in range(1, formula.variables + 1):
            for j in formula.legs(x, above):
                ends = sorted(map(abs, formula.clauses[j]))
                if x == ends[0]:
                    clear = not bars or abs(formula.levels[j]) < abs(formula.levels[bars[-1]])
                    bars.append(j)
                else:
                    clear = bars[-1] == j
                if not clear:
                    return f"the clause {list(formula.clauses[j])} crosses another"
                if x == ends[-1]:
                    bars.pop()
    return ""


def monotone(formula: RectilinearCnf) -> str:
    for clause, level in zip(formula.clauses, formula.levels, strict=True):
        if any((x > 0) != (level > 0) for x in clause):
            return f"the clause {list(clause)} is neither positive and above nor negative and below"
    return ""


_DE_BERG = f"(de Berg and Khosravi 2010, {BY_ATLAS})"
_MULZER = (
    "(Mulzer and Rote, as an answer to the online question "
    '"Planarity Conditions for Planar 1-in-3 SAT" reports)'
)

PLANAR_3SAT = Satisfiability(
    "planar-3sat",
    "planar 3SAT",
    PlanarCnf,
    drawn_in_plane,
    within=THREE_SAT,
    known="is NP-complete (Lichtenstein 1982, as Pilz reports in arXiv 1710.07476).",
)
PLANAR_RECTILINEAR_3SAT = Satisfiability(
    "planar-rectilinear-3sat",
    "planar rectilinear 3SAT",
    RectilinearCnf,
    nested,
    within=THREE_SAT,
    known=f"is NP-complete, even for monotone formulas {_DE_BERG}.",
)
PLANAR_MONOTONE_RECTILINEAR_3SAT = Satisfiability(
    "planar-monotone-rectilinear-3sat",
    "planar monotone rectilinear 3SAT",
    RectilinearCnf,
    monotone,
    within=PLANAR_RECTILINEAR_3SAT,
    known=f"is NP-complete {_DE_BERG}.",
)
PLANAR_ONE_IN_THREE_SAT = OneInThree(
    "planar-1-in-3-sat",
    "planar 1-in-3 SAT",
    PlanarCnf,
    drawn_in_plane,
    within=ONE_IN_THREE_SAT,
    known=f"is NP-complete, even for positive formulas {_MULZER}.",
)
PLANAR_POSITIVE_RECTILINEAR_ONE_IN_THREE_SAT = OneInThree(
    "planar-positive-rectilinear-1-in-3-sat",
    "planar positive rectilinear 1-in-3 SAT",
    RectilinearCnf,
    nested,
    within=POSITIVE_ONE_IN_THREE_SAT,
    known=f"is NP-complete {_MULZER}.",
)
