"""The Ice Walk paper, claim by claim.

The letters r, c, i, j, h, v, X and Y are the paper's, and `construction` has its formulas.
Lemmas 2.1 to 2.5 are stated for every spanning subgraph: their proofs never use the degree bound.
"""

from itertools import combinations, pairwise, permutations
from typing import Annotated

from lemmata_checkers.graphs import GridGraph
from lemmata_checkers.grid import Cell, around, components, edge
from lemmata_checkers.puzzles.icewalk import DRY, ICE
from lemmata_spec.claims import assume, assumed, claim, derived
from lemmata_spec.hamiltonian import MAX_DEGREE_3, Solved, Toured
from lemmata_spec.icewalk.construction import ICEWALK, PRINTED, horizontal_index, vertical_index
from lemmata_spec.restrictions import Natural, Positive, Sizes

thm_1_1 = assumed(
    "icewalk/thm-1.1",
    "Finding a Hamiltonian cycle in a max-degree-3 spanning subgraph of a rectangular grid "
    "is ASP-complete.",
    place="Theorem 1.1",
    note="Cited from MIT Hardness Group, FUN 2024, Theorem 17.",
    brief="the source problem is hard (cited)",
)


@claim("icewalk/component-index", place="Section 2.1", note="The proof of Lemma 2.1 uses this.")
def component_index(g: GridGraph) -> bool:
    """In a graph of r rows and c columns, the indices h and v of a vertex's horizontal and vertical
    components satisfy 0 <= h < c and 0 <= v < r."""
    return all(
        0 <= horizontal_index(g, vertex) < g.cols and 0 <= vertical_index(g, vertex) < g.rows
        for vertex in g.vertices
    )


@claim("icewalk/bounds", place="Section 2.1")
def bounds(r: Positive, c: Positive, i: Natural, j: Natural, h: Natural, v: Natural) -> bool:
    """If i and v are below r, and j and h below c, then (X, Y) is a cell of the board."""
    assume(i < r and j < c and h < c and v < r)
    return 0 <= PRINTED.x(r, j, v) < PRINTED.width(r, c) and 0 <= PRINTED.y(
        c, i, h
    ) < PRINTED.height(r, c)


@claim("icewalk/board", place="Section 2.1", uses=["icewalk/bounds", "icewalk/area"], weight=0.5)
def board(g: Annotated[GridGraph, Sizes(sampled=(6, 6), symbolic=(2, 2))]) -> bool:
    """Each vertex has a dry 1 of its own on the board, all other cells are ice, and the area is
    rc(2c+1)(2r+1)."""
    r, c, built = g.rows, g.cols, PRINTED.board(g)
    return (
        sorted(built.clues) == sorted(PRINTED.dry_cells(g).values())
        and built.alphabet == {(ICE, None), (DRY, 1)}
        and built.rows * built.cols == r * c * (2 * c + 1) * (2 * r + 1)
    )


@claim("icewalk/order", place="Proof of Lemma 2.1")
def order(n: Positive, a: Natural, b: Natural, s: Natural, t: Natural) -> bool:
    """In a graph of n columns, row b > a has a larger Y than row a, whatever the component indices
    s, t < n. The same holds of X, with rows and columns exchanged."""
    assume(a < b and s < n and t < n)
    return PRINTED.y(n, a, s) < PRINTED.y(n, b, t) and PRINTED.x(n, a, s) < PRINTED.x(n, b, t)


@claim("icewalk/lemma-2.1", place="Lemma 2.1", uses=["icewalk/order", "icewalk/component-index"])
def lemma_2_1(g: GridGraph) -> bool:
    """Coordinate order is preserved: a vertex above, or left of, another stays so."""
    dry = PRINTED.dry_cells(g)
    return all(
        (a.row >= b.row or dry[a].row < dry[b].row) and (a.col >= b.col or dry[a].col < dry[b].col)
        for a, b in permutations(g.vertices, 2)
    )


@claim(
    "icewalk/gap",
    place="Proof of Lemma 2.1",
    note="Lemma 2.2 cites Lemma 2.1 for this. The proof of that lemma shows it, and its statement "
    "does not. A gap of 2 would be enough.",
)
def gap(n: Positive, a: Natural, b: Natural, s: Natural, t: Natural) -> bool:
    """The dry cells of vertices in different rows are at least 3 rows apart, and likewise for
    columns."""
    assume(a < b and s < n and t < n)
    return (
        PRINTED.y(n, b, t) - PRINTED.y(n, a, s) >= 3
        and PRINTED.x(n, b, t) - PRINTED.x(n, a, s) >= 3
    )


@claim("icewalk/gap-attained", place="Proof of Lemma 2.1", exists=True)
def gap_attained(g: GridGraph) -> bool:
    """In some graph, the dry cells of two vertices in different rows are exactly 3 rows apart."""
    dry = PRINTED.dry_cells(g)
    pairs = combinations(g.vertices, 2)
    return any(a.row < b.row and dry[b].row - dry[a].row == 3 for a, b in pairs)


@claim("icewalk/lemma-2.2", place="Lemma 2.2", uses=["icewalk/gap"])
def lemma_2_2(g: GridGraph) -> bool:
    """No two dry cells are adjacent."""
    dry = set(PRINTED.dry_cells(g).values())
    return all(dry.isdisjoint(around(cell)) for cell in dry)


@claim("icewalk/lemma-2.3", place="Lemma 2.3", uses=["icewalk/lemma-2.1"])
def lemma_2_3(g: GridGraph) -> bool:
    """Two dry cells share a row iff their vertices lie in one horizontal component."""
    dry = PRINTED.dry_cells(g)
    parts = components(g.vertices, lambda a: [b for b in g.neighbours(a) if b.row == a.row])
    part_of = {vertex: part for part in parts for vertex in part}
    pairs = combinations(g.vertices, 2)
    return all((dry[a].row == dry[b].row) == (b in part_of[a]) for a, b in pairs)


@claim("icewalk/lemma-2.4", place="Lemma 2.4", uses=["icewalk/lemma-2.1"])
def lemma_2_4(g: GridGraph) -> bool:
    """Two dry cells share a column iff their vertices lie in one vertical component."""
    dry = PRINTED.dry_cells(g)
    parts = components(g.vertices, lambda a: [b for b in g.neighbours(a) if b.col == a.col])
    part_of = {vertex: part for part in parts for vertex in part}
    pairs = combinations(g.vertices, 2)
    return all((dry[a].col == dry[b].col) == (b in part_of[a]) for a, b in pairs)


def consecutive(cells: list[Cell]) -> set[tuple[Cell, Cell]]:
    """The pairs of these cells that share a row or a column, with no other between them."""
    by_rows, by_cols = sorted(cells), sorted(cells, key=lambda cell: (cell.col, cell.row))
    across = {(a, b) for a, b in pairwise(by_rows) if a.row == b.row}
    return across | {(a, b) for a, b in pairwise(by_cols) if a.col == b.col}


@claim("icewalk/lemma-2.5", place="Lemma 2.5", uses=["icewalk/lemma-2.3", "icewalk/lemma-2.4"])
def lemma_2_5(g: GridGraph) -> bool:
    """Track-edge correspondence: two dry cells are consecutive in a row or column iff their
    vertices are adjacent."""
    dry = PRINTED.dry_cells(g)
    tracks = consecutive(list(dry.values()))
    pairs = combinations(g.vertices, 2)
    return all((edge(dry[a], dry[b]) in tracks) == ((a, b) in g.edges) for a, b in pairs)


@claim("icewalk/lemma-2.6", place="Lemma 2.6", uses=["icewalk/lemma-2.2", "icewalk/lemma-2.5"])
def lemma_2_6(witness: Annotated[Toured, MAX_DEGREE_3] | Annotated[Solved, ICEWALK]) -> bool:
    """The Hamiltonian cycles of a max-degree-3 graph are in bijection with the solutions of its
    board. Replacing each edge of a cycle by the straight track between its dry cells gives a
    solution, replacing each track of a solution by its edge gives a cycle, and each map undoes the
    other."""
    return ICEWALK.keeps(witness)


@claim("icewalk/area", place="Proof of Theorem 2.7")
def area(r: Positive, c: Positive) -> bool:
    """The board for a graph of r rows and c columns has area rc(2c+1)(2r+1)."""
    return PRINTED.width(r, c) * PRINTED.height(r, c) == r * c * (2 * c + 1) * (2 * r + 1)


polynomial = assumed(
    "icewalk/polynomial",
    "Building the board takes polynomial time, and so do both maps of Lemma 2.6 and checking a "
    "solution.",
    place="Theorem 2.7",
    brief="polynomial time",
)

thm_2_7 = derived(
    "icewalk/thm-2.7",
    "Ice Walk is ASP-complete.",
    place="Theorem 2.7",
    uses=["icewalk/thm-1.1", "icewalk/lemma-2.6", "icewalk/area", "icewalk/polynomial"],
    main=True,
)

cor_2_8 = derived(
    "icewalk/cor-2.8",
    "Ice Walk is ASP-complete even when every dry cell is numbered.",
    place="Corollary 2.8",
    uses=["icewalk/thm-2.7", "icewalk/board"],
    main=True,
    brief="ASP-complete with every dry cell numbered",
)
