"""Section 2.3 of the T-metacell paper, first part: Remembered Length with shaded cells.

The *shaded board* of a grid graph is its bounding rectangle, shaded where the graph has no vertex.
"""

from typing import Annotated

from lemmata_checkers.graphs import GridGraph, InducedGraph, hamiltonian_cycles
from lemmata_checkers.grid import components
from lemmata_spec.claims import assume, claim
from lemmata_spec.hamiltonian import INDUCED, Solved, Toured
from lemmata_spec.restrictions import Sizes
from lemmata_spec.small_loops import all_loops
from lemmata_spec.tmetacell import pictures
from lemmata_spec.tmetacell.shading import (
    REMLEN_SHADED,
    full_grid,
    has_hamiltonian_path,
    is_solvable,
)

SMALL = Sizes(sampled=(3, 4), symbolic=(2, 2))
REPAIR = "tmetacell/remlen-shading-repaired"


@claim(
    "tmetacell/remlen-shading",
    place="Section 2.3",
    erratum='The paper reduces from "finding a Hamiltonian path", by "shading any vertices not '
    'present in the original grid graph". The puzzle asks for a loop, and not for a path. The '
    "theorem holds by the repair, and also by the paper's own tiles.",
    draw=pictures.graph_and_board,
)
def remlen_shading(g: Annotated[InducedGraph, SMALL]) -> bool:
    """A grid graph has a Hamiltonian path iff its shaded board has a solution. That board is its
    bounding rectangle, shaded where the graph has no vertex."""
    assume(len(g.vertices) >= 2)
    return has_hamiltonian_path(g) == is_solvable(g)


@claim(
    "tmetacell/remlen-shading-deleted-edges",
    place="Section 2.3",
    caution="Shading removes vertices only, so the loop may use an edge that a subgraph lacks. "
    "The paper may fairly be read as meaning induced subgraphs.",
    draw=pictures.graph_and_board,
    repair=REPAIR,
)
def remlen_shading_deleted_edges(g: Annotated[GridGraph, SMALL]) -> bool:
    """A connected subgraph whose shaded board has a solution has a Hamiltonian path."""
    assume(len(list(components(g.vertices, g.neighbours))) == 1 and is_solvable(g))
    return has_hamiltonian_path(g)


@claim(
    "tmetacell/remlen-shading-required-edges",
    place="Section 2.3",
    erratum='The paper reduces from a problem on a "required-edge subgraph" of a grid, by shading '
    "alone. Even if a cycle is meant, nothing on the board records which edges are required. The "
    "theorem holds by the repair, and also by the paper's own tiles.",
    flaw="gap",
    draw=pictures.required_edges,
    repair=REPAIR,
)
def remlen_shading_required_edges(required: Annotated[GridGraph, SMALL]) -> bool:
    """If some edges of a full grid are required and its shaded board has a solution, then a
    Hamiltonian cycle uses every required edge."""
    grid = full_grid(required)
    assume(is_solvable(grid))
    return any(required.edges <= cycle for cycle in hamiltonian_cycles(grid))


@claim(
    "tmetacell/remlen-shading-unbarred",
    place="Section 2.3",
    caution="The printed rules require the unshaded cells, and are fairly read as barring the "
    "shaded ones. The reduction needs that.",
    draw=pictures.loop_through_shading,
    repair=REPAIR,
)
def remlen_shading_unbarred(g: Annotated[InducedGraph, SMALL]) -> bool:
    """If some loop passes through all unshaded cells of a grid graph's shaded board, and perhaps
    through shaded ones too, then the graph has a Hamiltonian path."""
    passed = ({cell for pair in loop for cell in pair} for loop in all_loops(g.rows, g.cols))
    assume(len(g.vertices) >= 2 and any(cells.issuperset(g.vertices) for cells in passed))
    return has_hamiltonian_path(g)


@claim(REPAIR, place="Section 2.3", weight=0.5)
def remlen_shading_repaired(
    witness: Annotated[Toured, INDUCED] | Annotated[Solved, REMLEN_SHADED],
) -> bool:
    """With shaded cells barred, the Hamiltonian cycles of an induced grid graph are exactly the
    solutions of its shaded board."""
    return REMLEN_SHADED.keeps(witness)
