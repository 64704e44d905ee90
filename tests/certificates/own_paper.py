"""A user's file, for the certificates that name something of a user's own."""

from dataclasses import replace

from lemmata import (
    WATER_WALK,
    Board,
    GridGraph,
    Natural,
    Positive,
    Square,
    assume,
    assumed,
    claim,
    edge,
    hamiltonian_cycles,
)
from lemmata_spec.icewalk.construction import COMPACT, ICEWALK_COMPACT

POND = replace(WATER_WALK, name="pond", title="Pond")
CITED = assumed("own/cited", "Something is hard.")


@claim("own/small-square")
def small_square(n: Natural) -> bool:
    """A square is below 50."""
    assume(n != 9)
    return n * n < 50


@claim("own/some-square", exists=True)
def some_square(n: Natural) -> bool:
    """Some square is 49."""
    return n * n == 49


@claim("own/growth")
def growth(n: Positive) -> bool:
    """Doubling makes a positive number larger."""
    return 2 * n > n


@claim("own/few-edges")
def few_edges(g: GridGraph) -> bool:
    """A grid graph has fewer than twice as many edges as vertices."""
    return len(g.edges) < 2 * g.rows * g.cols


@claim("own/pair")
def pair(pair: tuple[Positive, Positive]) -> bool:
    """Two positive numbers have a positive sum."""
    return sum(pair) > 0


@claim("own/crash")
def crash(n: int) -> bool:
    """One over a number is at most one."""
    return 1 / n <= 1


def blank(rows, cols):
    return lambda g: Board(WATER_WALK, [[Square()] * cols] * rows)


def ladder(promise, rows, cols):
    name = f"{promise}-{rows}x{cols}"
    return replace(UNMAPPED, name=name, build=blank(rows, cols), promise=promise)


UNMAPPED = replace(ICEWALK_COMPACT, promise="count", forward=None, back=None, size=None)
# A blank 1x2 board has no loop, a 2x2 has one, and a 2x3 has three.
NONE, ONE, THREE = (ladder("count", *shape) for shape in ((1, 2), (2, 2), (2, 3)))
NEVER, ALWAYS = ladder("solvability", 1, 2), ladder("solvability", 2, 2)
LARGE = replace(ICEWALK_COMPACT, name="large", size=lambda g: COMPACT.area(g) - 1)
ASTRAY = replace(ICEWALK_COMPACT, name="astray", forward=lambda g, cycle: cycle)
LOST = replace(ICEWALK_COMPACT, name="lost", back=lambda g, solution: [edge((0, 0), (0, 1))])
FLAT = replace(
    ICEWALK_COMPACT, name="flat", forward=None, back=lambda g, _: next(hamiltonian_cycles(g))
)
FLAT_COUNT = replace(FLAT, name="flat-count", promise="count")
