"""What else is true of the Ice Walk construction. None of this is in the paper."""

from dataclasses import replace
from typing import Annotated

from lemmata_spec.claims import assume, claim
from lemmata_spec.hamiltonian import ANY_DEGREE, MAX_DEGREE_3, Solved, Toured
from lemmata_spec.icewalk.construction import COMPACT, ICEWALK_COMPACT, PRINTED
from lemmata_spec.restrictions import Natural, Positive
from lemmata_spec.small_loops import is_simple_loop

UNBOUNDED = PRINTED.reduction("icewalk-any-degree", ANY_DEGREE)
NARROWER = replace(COMPACT, x=lambda r, j, v: j * r + v).reduction("icewalk-narrower")
SHORTER = replace(COMPACT, y=lambda c, i, h: i * c + h).reduction("icewalk-shorter")


@claim("icewalk/any-degree", place="ours", weight=0.5)
def any_degree(witness: Annotated[Toured, ANY_DEGREE] | Annotated[Solved, UNBOUNDED]) -> bool:
    """The bijection of Lemma 2.6 needs no bound on the degrees."""
    return UNBOUNDED.keeps(witness)


@claim("icewalk/no-crossings", place="ours", weight=0.5)
def no_crossings(solved: Annotated[Solved, UNBOUNDED]) -> bool:
    """No solution of a constructed board crosses itself, though the rules would let it."""
    return is_simple_loop(solved.solution)  # type: ignore[arg-type]


@claim("icewalk/compact", place="ours", weight=0.5)
def compact(witness: Annotated[Toured, MAX_DEGREE_3] | Annotated[Solved, ICEWALK_COMPACT]) -> bool:
    """The compact layout, with X = j(r+1)+v and Y = i(c+1)+h, gives a bijection too."""
    return ICEWALK_COMPACT.keeps(witness)


@claim("icewalk/compact-bounds", place="ours")
def compact_bounds(
    r: Positive, c: Positive, i: Natural, j: Natural, h: Natural, v: Natural
) -> bool:
    """In the compact layout too, (X, Y) is a cell of the board."""
    assume(i < r and j < c and h < c and v < r)
    x, y = COMPACT.x(r, j, v), COMPACT.y(c, i, h)
    return 0 <= x < COMPACT.width(r, c) and 0 <= y < COMPACT.height(r, c)


@claim("icewalk/compact-area", place="ours")
def compact_area(r: Positive, c: Positive) -> bool:
    """The compact board's area is (c(r+1)-1)(r(c+1)-1)."""
    return COMPACT.width(r, c) * COMPACT.height(r, c) == (c * (r + 1) - 1) * (r * (c + 1) - 1)


@claim("icewalk/compact-gap", place="ours")
def compact_gap(n: Positive, a: Natural, b: Natural, s: Natural, t: Natural) -> bool:
    """The compact layout keeps rows, and columns, in order and at least 2 apart."""
    assume(a < b and s < n and t < n)
    x, y = COMPACT.x, COMPACT.y
    return y(n, b, t) - y(n, a, s) >= 2 and x(n, b, t) - x(n, a, s) >= 2


@claim("icewalk/compact-tight-x", place="ours", exists=True)
def compact_tight_x(toured: Annotated[Toured, MAX_DEGREE_3]) -> bool:
    """The compact layout is tight: with X = jr+v, some cycle's tracks are no solution."""
    return not NARROWER.keeps(toured)


@claim("icewalk/compact-tight-y", place="ours", exists=True)
def compact_tight_y(toured: Annotated[Toured, MAX_DEGREE_3]) -> bool:
    """The compact layout is tight: with Y = ic+h, some cycle's tracks are no solution."""
    return not SHORTER.keeps(toured)
