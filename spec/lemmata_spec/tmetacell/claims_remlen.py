"""Section 2.3 of the T-metacell paper, second part: Remembered Length with no shaded cell."""

from itertools import product
from typing import Annotated

from lemmata_checkers.grid import Side
from lemmata_spec.claims import assume, claim, derived
from lemmata_spec.tiles.orientation import VertexType
from lemmata_spec.tiles.tilings import LaidFrom, TiledCycle, TiledSolution, works
from lemmata_spec.tmetacell import pictures
from lemmata_spec.tmetacell.claims_framework import FROM_CERTIFICATE, FROM_DIRECTED
from lemmata_spec.tmetacell.islands import islands, ocean, passages
from lemmata_spec.tmetacell.shipped import GADGETS, RECONSTRUCTED

REMLEN = LaidFrom(GADGETS["remlen-paper"])


def vertex_type(ins: str, outs: str) -> VertexType:
    return VertexType(frozenset(Side[s] for s in ins), frozenset(Side[s] for s in outs))


# Two edges in, or two out, on adjacent or opposite sides. Which way round the paper draws the
# adjacent ones does not matter: by `rotation-classes`, no four tiles are enough.
FOUR_TYPES = (
    vertex_type("WS", "E"),
    vertex_type("WE", "S"),
    vertex_type("E", "WS"),
    vertex_type("S", "WE"),
)


@claim(
    "tmetacell/four-gadgets",
    place="Section 2.3",
    erratum='The paper says that its four tiles, "rotated, cover all type of degree-3 vertex". A '
    "tile whose two in-edges, or two out-edges, are on adjacent sides has a mirror image that no "
    "rotation gives. The rules are the same in a mirror, so the tiles may be reflected too.",
    draw=pictures.directed_vertex,
)
def four_gadgets(vertex: VertexType) -> bool:
    """The four directed tiles, rotated, cover every type of vertex of degree 3."""
    assume(vertex.is_tile)
    return any(vertex in tile.rotations() for tile in FOUR_TYPES)


@claim("tmetacell/rotation-classes", place="Section 2.3")
def rotation_classes() -> bool:
    """A vertex of degree 3 with an edge in and an edge out has one of 24 types, which form 6
    classes under rotation."""
    sides = ["".join(chosen) for chosen in product(*(("", side.name) for side in Side))]
    types = [t for ins, outs in product(sides, sides) if (t := vertex_type(ins, outs)).is_tile]
    return len(types) == 24 and len({t.rotations() for t in types}) == 6


@claim("tmetacell/four-gadgets-repaired", place="Section 2.3")
def four_gadgets_repaired(vertex: VertexType) -> bool:
    """The four directed tiles, rotated and reflected, cover every type of vertex of degree 3."""
    assume(vertex.is_tile)
    return any(vertex in tile.rotations() | tile.reflected().rotations() for tile in FOUR_TYPES)


@claim(
    "tmetacell/remlen-islands",
    place="Section 2.3",
    note="No solver finishes on these boards, so the solutions tried are made of the tiles' listed "
    f"paths, rerouted at random wherever the rules allow. {RECONSTRUCTED}",
    weight=0.1,
)
def remlen_islands(case: Annotated[TiledSolution, REMLEN]) -> bool:
    """A tile's ocean is its biggest region, which surrounds two islands. A solution passes each
    tile once: through two ocean cells, all of one island, all but five ocean cells in one section,
    all of the other island, and three ocean cells."""
    for tile, sections in passages(case.laid, case.solution):
        in_ocean = [(True, 2), (True, len(ocean(tile)) - 5), (True, 3)]
        on_islands = sorted((False, len(island)) for island in islands(tile))
        if sections[::2] != in_ocean or sorted(sections[1::2]) != on_islands:
            return False
    return True


@claim(
    "tmetacell/remlen-gadgets",
    place="Section 2.3",
    uses=["tmetacell/remlen-islands"],
    note=RECONSTRUCTED,
    weight=0.1,
)
def remlen_gadgets(
    witness: Annotated[TiledCycle, REMLEN] | Annotated[TiledSolution, REMLEN],
) -> bool:
    """The four ocean-and-island tiles, rotated and reflected, are directed T-metacells."""
    return works(REMLEN.gadget, witness)


remlen_np = derived(
    "tmetacell/remlen-np",
    "Remembered Length is NP-complete, even with no shaded cell.",
    place="Section 2.3",
    uses=[*FROM_DIRECTED, "tmetacell/remlen-gadgets", *FROM_CERTIFICATE],
    main=True,
    brief="Remembered Length is NP-complete",
    note="The source problem is the directed one, though Section 1.4 names the undirected one.",
)
