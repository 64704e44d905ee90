"""Section 1.1 of the T-metacell paper: every vertex can be a tile with three exits.

G is a spanning subgraph of a rectangular grid, and H its complement. The tile of a vertex of
degree 2 has one exit too many, which is its *spare exit*.
"""

from collections import Counter
from typing import Annotated

from lemmata_checkers.graphs import GridGraph
from lemmata_checkers.grid import edge
from lemmata_spec.claims import claim
from lemmata_spec.hamiltonian import DEGREES_2_AND_3, MAX_DEGREE_3, Toured
from lemmata_spec.restrictions import Sizes
from lemmata_spec.tiles.orientation import (
    closed_sides,
    complement,
    connections,
    orient,
    spare_exits,
)
from lemmata_spec.tmetacell import pictures

Tileable = Annotated[GridGraph, DEGREES_2_AND_3, Sizes(symbolic=(2, 3))]


@claim(
    "tmetacell/min-degree",
    place="Section 1.1",
    erratum='The paper says that "every vertex in G has degree at least two", but the class that '
    "it names bounds degrees only from above. A graph with a smaller degree has no Hamiltonian "
    "cycle, so it can be sent to a fixed no-instance.",
    draw=pictures.low_degrees,
)
def min_degree(g: Annotated[GridGraph, MAX_DEGREE_3]) -> bool:
    """Every vertex of a max-degree-3 spanning subgraph has degree at least 2."""
    return all(g.degree(vertex) >= 2 for vertex in g.vertices)


@claim("tmetacell/min-degree-repaired", place="Section 1.1", weight=0.5)
def min_degree_repaired(toured: Annotated[Toured, MAX_DEGREE_3]) -> bool:
    """Every vertex has degree at least 2 if the graph has a Hamiltonian cycle, so the other graphs
    may be mapped to a fixed no-instance."""
    return all(toured.graph.degree(vertex) >= 2 for vertex in toured.graph.vertices)


@claim(
    "tmetacell/complement-degrees",
    place="Section 1.1",
    erratum='The paper says that "H consists only of degree-1 and degree-2 vertices". It defines H '
    "as the full complement, whose degrees grow with the graph. If H is taken within the grid, "
    "corners have degree 0. The argument needs only degree at most 2 within the grid.",
    draw=pictures.complements,
)
def complement_degrees(g: Tileable) -> bool:
    """If G has degrees 2 and 3, its complement H has degrees 1 and 2 only."""
    return all(len(g.vertices) - 1 - g.degree(vertex) in (1, 2) for vertex in g.vertices)


@claim("tmetacell/complement-degree-zero", place="Section 1.1", exists=True)
def complement_degree_zero(g: Tileable) -> bool:
    """If G has degrees 2 and 3, its complement within the grid can have a vertex of degree 0."""
    h = complement(g)
    return any(h.degree(vertex) == 0 for vertex in h.vertices)


@claim("tmetacell/complement-degrees-repaired", place="Section 1.1", weight=0.8)
def complement_degrees_repaired(g: Tileable) -> bool:
    """If G has degrees 2 and 3, its complement within the grid has degrees at most 2."""
    h = complement(g)
    return all(h.degree(vertex) <= 2 for vertex in h.vertices)


@claim(
    "tmetacell/orientation",
    place="Section 1.1",
    uses=["tmetacell/min-degree", "tmetacell/complement-degrees"],
    weight=0.8,
)
def orientation(g: Tileable) -> bool:
    """If G has degrees 2 and 3, its complement H within the grid can be oriented so that every
    in-degree and out-degree is at most 1."""
    h = complement(g)
    arcs = orient(h)
    tails, heads = Counter(a for a, _ in arcs), Counter(b for _, b in arcs)
    each_edge_once = sorted(edge(a, b) for a, b in arcs) == sorted(h.edges)
    return each_edge_once and all(tails[v] <= 1 and heads[v] <= 1 for v in h.vertices)


@claim(
    "tmetacell/spare-exit",
    place="Section 1.1",
    uses=["tmetacell/orientation"],
    erratum='The paper says that "the extra exit always faces a non-exit side of the adjacent '
    'cell". A vertex on the border of the grid may have no outward edge of H, and at a corner both '
    "unused sides face the border. No loop can use such an exit, so the construction still works.",
    draw=pictures.outward_exits,
)
def spare_exit(g: Tileable) -> bool:
    """The spare third exit of the tile for a vertex of degree 2 faces the closed side of a
    neighbouring tile, which is its side with no exit."""
    closed = closed_sides(g)
    return all(closed.get(v.step(side)) == side.opposite for v, side in spare_exits(g).items())


@claim(
    "tmetacell/spare-exit-repaired",
    place="Section 1.1",
    uses=["tmetacell/orientation"],
    weight=0.8,
)
def spare_exit_repaired(g: Tileable) -> bool:
    """A spare exit faces a neighbour's closed side or the border, and so the tiles connect along
    exactly the edges of G."""
    closed = closed_sides(g)
    facing = ((closed.get(v.step(side)), side.opposite) for v, side in spare_exits(g).items())
    leads_nowhere = all(found in (None, wanted) for found, wanted in facing)
    return leads_nowhere and connections(g.rows, g.cols, closed) == g.edges
