"""Sections 1.1 to 1.3 of the T-metacell paper: laying tiles for a graph, and what that achieves."""

from itertools import permutations
from typing import Annotated

from lemmata_checkers.graphs import DirectedGraph, GridGraph
from lemmata_spec.claims import assume, assumed, claim
from lemmata_spec.hamiltonian import DIRECTED, MAX_DEGREE_3
from lemmata_spec.restrictions import Sizes
from lemmata_spec.tiles.composing import Spanning, compose
from lemmata_spec.tiles.tilings import CertifiedTiling, LaidFrom, certified_gadget, works
from lemmata_spec.tmetacell.shipped import GADGETS

SMALL = Sizes(symbolic=(2, 2))
# What each theorem of Section 2 takes from this file.
FROM_UNDIRECTED = ["tmetacell/source", "tmetacell/layout", "tmetacell/polynomial"]
FROM_DIRECTED = ["tmetacell/source-directed", "tmetacell/layout-directed", "tmetacell/polynomial"]
FROM_CERTIFICATE = ["tmetacell/composition", "tmetacell/tile-argument"]

source = assumed(
    "tmetacell/source",
    "Finding a Hamiltonian cycle in a max-degree-3 spanning subgraph of a rectangular grid is "
    "ASP-complete, and so NP-complete.",
    place="Sections 1.1 and 1.3",
    note="Cited from Tang and from MIT Hardness Group.",
    brief="the source problems are hard (cited)",
)

source_directed = assumed(
    "tmetacell/source-directed",
    "Finding a Hamiltonian cycle in a directed max-degree-3 spanning subgraph of a rectangular "
    "grid is ASP-complete, and so NP-complete.",
    place="Section 1.2",
    note="Cited from MIT Hardness Group.",
    brief="the source problems are hard (cited)",
)


def is_laid_exactly(g: Spanning) -> bool:
    """Whether each of our sets of tiles, directed if the graph is, has just its connections."""
    sets = [x.tiles for x in GADGETS.values() if x.tiles.directed == isinstance(g, DirectedGraph)]
    passable = all(
        any(g.leads(a, v) and g.leads(v, b) for a, b in permutations(g.neighbours(v), 2))
        for v in g.vertices
    )
    laid = (compose(tiles, g) for tiles in sets)
    return all(each.graph == g if each else not passable for each in laid)


@claim("tmetacell/layout", place="Section 1.1", uses=["tmetacell/spare-exit"], weight=0.3)
def layout(g: Annotated[GridGraph, MAX_DEGREE_3, SMALL]) -> bool:
    """The tiles laid for a max-degree-3 graph connect along exactly its edges. Tiles are laid
    unless some vertex has degree below 2, and such a graph goes to a fixed no-instance."""
    return is_laid_exactly(g)


@claim(
    "tmetacell/layout-directed",
    place="Section 1.2",
    uses=["tmetacell/spare-exit", "tmetacell/four-gadgets"],
    weight=0.7,
)
def layout_directed(g: Annotated[DirectedGraph, DIRECTED, SMALL]) -> bool:
    """The tiles laid for a directed max-degree-3 graph connect along exactly its arcs. Tiles are
    laid unless some vertex lacks an arc in or an arc out, and such a graph goes to a fixed
    no-instance."""
    return is_laid_exactly(g)


@claim(
    "tmetacell/composition",
    place="Sections 1.1 and 1.3",
    note="This tests the argument on paper that every gadget certificate rests on.",
    weight=0.3,
)
def composition(case: CertifiedTiling) -> bool:
    """Take any board that is laid from two or more tiles of a set that Lemmata's gadget checker
    accepts. The tiles' paths turn each Hamiltonian cycle of their connections into a solution, and
    each solution is one path from exit to exit in every tile. If the set is locally unique, cycles
    and solutions correspond one to one."""
    gadget = certified_gadget(case.certificate)
    assume(gadget and LaidFrom(gadget).admits(case.witness))
    return gadget is not None and works(gadget, case.witness)


argument = assumed(
    "tmetacell/tile-argument",
    "Tiles that Lemmata's gadget checker accepts work on every board that is laid from them, and "
    "the description of each puzzle that the checker reads agrees with the puzzle's rules.",
    place="ours",
    note="The first is argued on paper in the manual, and tmetacell/composition tests it. "
    "The second is tested.",
    brief="our argument on paper for certified tiles",
)


polynomial = assumed(
    "tmetacell/polynomial",
    "Laying the tiles and both maps of solutions take polynomial time, and so does checking a "
    "solution of each of the three puzzles.",
    place="Section 2",
    brief="polynomial time",
)
