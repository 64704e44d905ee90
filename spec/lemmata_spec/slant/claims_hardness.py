"""NP-completeness: the two gadgets that the slides show whole, and then a reduction of our own."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from lemmata_checkers.graphs import GridGraph, hamiltonian_cycles
from lemmata_checkers.grids.fragment import Fragment
from lemmata_checkers.puzzles import solves
from lemmata_spec.claims import assume, assumed, claim, derived
from lemmata_spec.fragments.reading import load_fragment
from lemmata_spec.hamiltonian import DEGREES_2_AND_3, MAX_DEGREE_3, Solved, Toured
from lemmata_spec.restrictions import Sizes
from lemmata_spec.slant import tile_checks
from lemmata_spec.slant.construction import CONSTRUCTION, SLANT, size
from lemmata_spec.slant.definitions import fillings
from lemmata_spec.slant.tile import TILE

TRANSCRIBED = "Transcribed from the slides, and checked alone, not in composition."
EDGE_STRIP, INCISION = (
    load_fragment(Path(__file__).parent / "gadgets" / f"{name}.gadget").fragment
    for name in ("edge-strip", "incision")
)


def ladder_routes(width: int) -> list[tuple[str, ...]]:
    """How a Hamiltonian path can cover two rows of a grid, if it comes in only at the ends.

    It zigzags through, in either phase, or goes along both rows and turns back at most once.
    A route is what it draws in the top row, on the rungs, and in the bottom row.
    """
    gaps = range(width + 1)
    phase = ["".join("- "[(c + first) % 2] for c in gaps) for first in (0, 1)]
    routes: list[tuple[str, ...]] = [(top, "|" * width, low) for top, low in (phase, phase[::-1])]
    for turn in -1, *gaps:
        row = "".join(" " if c == turn else "-" for c in gaps)
        rungs = "".join("|" if turn in (c, c + 1) else " " for c in range(width))
        routes.append((row, rungs, row))
    return routes


def imitates_a_ladder(strip: Fragment, opened: bool) -> bool:
    """Whether there is one local solution for each route, in which the lower wall is one piece
    apart from the middle rows. So is the upper wall, unless the strip is to be opened."""
    routes = []
    for top, rungs, bottom, *joined in map(strip.state, strip.local_solutions()):
        upper, lower, left, right, below = (value for (value,) in joined)
        if not (left and not upper if opened else upper) or right or below or not lower:
            return False
        drawn = (top, "- "), (rungs, " |"), (bottom, "- ")
        routes.append(tuple("".join(marks[x - 1] for x in cells) for cells, marks in drawn))
    return sorted(routes) == sorted(ladder_routes(len(strip.ports[1].places)))


@claim("slant/edge-strip", place="Slide 18", note=TRANSCRIBED)
def edge_strip() -> bool:
    """Between walls of 4s and 1s, two rows of 2s behave as a Hamiltonian path does on two rows of
    a grid: it zigzags through, or runs along both and turns back at most once."""
    return imitates_a_ladder(EDGE_STRIP, opened=False)


@claim("slant/incision", place="Slide 20", note=TRANSCRIBED)
def incision() -> bool:
    """The incision gadget lets the two rows of 2s take the same routes as in a plain strip. It
    breaks one wall in two, and joins one of the pieces to those rows."""
    return imitates_a_ladder(INCISION, opened=True)


source_hard = assumed(
    "slant/source-hard",
    "Hamiltonian cycle in max-degree-3 spanning subgraphs of a rectangular grid is NP-complete, "
    "and ASP-complete.",
    place="Results",
    note="The paper starts from max-degree-3 planar graphs, of which these are a subclass. "
    "Cited from MIT Hardness Group, FUN 2024, as in the Ice Walk paper.",
    brief="the source problem is hard (cited)",
)


@claim("slant/tile-forced", place="ours")
def tile_forced() -> bool:
    """Our reduction repeats a 12x12 pattern of diagonals, in which each edge of the grid has a wire
    of 16 cells. The clues alone force every cell that belongs to no wire."""
    return tile_checks.fixed_cells_are_forced(TILE)


@claim("slant/tile-wires", place="ours", uses=["slant/tile-forced"])
def tile_wires() -> bool:
    """The clues leave each wire two states, on and off. When on, it adds 1 to the degree of each of
    its two vertices. One more clue can hold it in either state."""
    return tile_checks.wires_turn_whole(TILE)


@claim("slant/tile-crossroads", place="ours")
def tile_crossroads() -> bool:
    """Each face of the grid has a tree of forced diagonals, its wall. A wire that is on joins its
    two vertices, and one that is off joins the walls of its two faces. It joins nothing else,
    closes no cycle, and leaves no even point out."""
    return tile_checks.wires_are_crossroads(TILE)


@claim("slant/low-degree", place="ours", weight=0.2)
def low_degree(g: Annotated[GridGraph, MAX_DEGREE_3]) -> bool:
    """A graph with a vertex of degree below 2 has no Hamiltonian cycle, and gets a one-cell board
    with no solution."""
    assume(not DEGREES_2_AND_3.admits(g))
    board = CONSTRUCTION.board(g)
    if board.shape != (1, 1) or any(solves(board, drawing) for drawing in fillings(board)):
        return False
    return not any(hamiltonian_cycles(g))


ON_DEGREES_2_AND_3 = replace(SLANT, name="slant-degrees-2-and-3", source=DEGREES_2_AND_3)
SMALL = Sizes(sampled=(4, 6), symbolic=(2, 2))


@claim(
    "slant/reduction",
    place="ours",
    uses=["slant/tile-forced", "slant/tile-wires", "slant/tile-crossroads"],
    weight=0.05,
)
def reduction(
    witness: Annotated[Toured, DEGREES_2_AND_3, SMALL]
    | Annotated[Solved, ON_DEGREES_2_AND_3, SMALL],
) -> bool:
    """For an r by c graph of degrees 2 and 3, the Hamiltonian cycles are in bijection with the
    solutions of its board, which has (12r-8)(12c-8) cells."""
    board = SLANT.build(witness.graph)
    return board.rows * board.cols == size(witness.graph) and SLANT.keeps(witness)


polynomial = assumed(
    "slant/polynomial",
    "Building the board takes polynomial time, and so do both maps and checking a solution.",
    place="Results",
    brief="polynomial time",
)

np_complete = derived(
    "slant/np-complete",
    "Slant is NP-complete, in the dense and in the sparse representation.",
    place="Abstract",
    uses=[
        "slant/source-hard",
        "slant/low-degree",
        "slant/reduction",
        "slant/sparse",
        "slant/polynomial",
    ],
    note="By our reduction. The paper's own is not in our copy, and is not checked.",
    main=True,
    brief="NP-complete, by our reduction",
)

asp_complete = derived(
    "slant/asp-complete",
    "Slant is ASP-complete in the dense representation.",
    place="ours",
    uses=["slant/source-hard", "slant/low-degree", "slant/reduction", "slant/polynomial"],
    note="The slides ask this. It follows since our reduction is a bijection.",
    main=True,
    brief="ASP-complete",
)
