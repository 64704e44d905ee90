"""Section 3 of the T-metacell paper leaves open whether the three puzzles are ASP-complete.

They are, by tiles of our own. None of this is in the paper.
"""

from typing import Annotated

from lemmata_spec.claims import Claim, claim, derived
from lemmata_spec.hamiltonian import DIRECTED, MAX_DEGREE_3, Solved, Toured
from lemmata_spec.restrictions import Sizes
from lemmata_spec.tiles.tilings import LaidFrom, TiledCycle, TiledSolution, works
from lemmata_spec.tmetacell.shipped import GADGETS, TILE_REDUCTIONS

NOTHING_TILES, WATERWALK_TILES, REMLEN_TILES = (
    LaidFrom(GADGETS[name]) for name in ("nothing", "waterwalk", "remlen")
)
NOTHING, WATERWALK, REMLEN = (
    TILE_REDUCTIONS[name] for name in ("nothing-walled", "waterwalk", "remlen")
)
SMALL = Sizes(sampled=(3, 4), symbolic=(2, 2))


@claim("tmetacell/nothing-unique", place="ours", weight=0.1)
def nothing_unique(
    witness: Annotated[TiledCycle, NOTHING_TILES] | Annotated[TiledSolution, NOTHING_TILES],
) -> bool:
    """Our 7x7 All or Nothing tile is a T-metacell that is locally unique: it has just one path
    between each pair of exits."""
    return NOTHING_TILES.gadget.unique and works(NOTHING_TILES.gadget, witness)


@claim("tmetacell/waterwalk-unique", place="ours", weight=0.1)
def waterwalk_unique(
    witness: Annotated[TiledCycle, WATERWALK_TILES] | Annotated[TiledSolution, WATERWALK_TILES],
) -> bool:
    """Our 5x5 Water Walk tile is a locally unique T-metacell."""
    return WATERWALK_TILES.gadget.unique and works(WATERWALK_TILES.gadget, witness)


@claim("tmetacell/remlen-unique", place="ours", weight=0.1)
def remlen_unique(
    witness: Annotated[TiledCycle, REMLEN_TILES] | Annotated[TiledSolution, REMLEN_TILES],
) -> bool:
    """Our four 5x5 Remembered Length tiles, rotated and reflected, are locally unique directed
    T-metacells."""
    return REMLEN_TILES.gadget.unique and works(REMLEN_TILES.gadget, witness)


@claim("tmetacell/nothing-bijection", place="ours", weight=0.02)
def nothing_bijection(
    witness: Annotated[Toured, MAX_DEGREE_3, SMALL] | Annotated[Solved, NOTHING, SMALL],
) -> bool:
    """The Hamiltonian cycles of a max-degree-3 graph are in bijection with the solutions of the
    All or Nothing board that is laid for it from our 7x7 tile with a wall all round."""
    return NOTHING.keeps(witness)


@claim("tmetacell/waterwalk-bijection", place="ours", weight=0.02)
def waterwalk_bijection(
    witness: Annotated[Toured, MAX_DEGREE_3, SMALL] | Annotated[Solved, WATERWALK, SMALL],
) -> bool:
    """The Hamiltonian cycles of a max-degree-3 graph are in bijection with the solutions of the
    Water Walk board that is laid for it from our 5x5 tile."""
    return WATERWALK.keeps(witness)


@claim("tmetacell/remlen-bijection", place="ours", weight=0.02)
def remlen_bijection(
    witness: Annotated[Toured, DIRECTED, SMALL] | Annotated[Solved, REMLEN, SMALL],
) -> bool:
    """The Hamiltonian cycles of a directed max-degree-3 graph are in bijection with the solutions
    of the Remembered Length board that is laid for it from our four 5x5 tiles. That board has no
    shaded cell."""
    return REMLEN.keeps(witness)


def _asp(name: str, title: str, source: str = "tmetacell/source", even: str = "") -> Claim:
    return derived(
        f"tmetacell/{name}-asp",
        f"{title} is ASP-complete{even}.",
        place="ours",
        uses=[source, f"tmetacell/{name}-bijection", "tmetacell/polynomial"],
        note="Section 3 leaves this open.",
        main=True,
        brief=f"{title} is ASP-complete",
    )


nothing_asp = _asp("nothing", "All or Nothing")
waterwalk_asp = _asp("waterwalk", "Water Walk")
remlen_asp = _asp(
    "remlen", "Remembered Length", "tmetacell/source-directed", ", even with no shaded cell"
)
