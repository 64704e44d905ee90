"""Section 2.2 of the T-metacell paper: Water Walk."""

from typing import Annotated

from lemmata_spec.claims import claim, derived
from lemmata_spec.restrictions import Sizes
from lemmata_spec.tiles.tilings import LaidFrom, TiledCycle, TiledSolution, works
from lemmata_spec.tmetacell.claims_framework import FROM_CERTIFICATE, FROM_UNDIRECTED
from lemmata_spec.tmetacell.shipped import GADGETS, RECONSTRUCTED

WATERWALK = LaidFrom(GADGETS["waterwalk-paper"])
SMALL = Sizes(symbolic=(2, 2))


@claim("tmetacell/waterwalk-gadget", place="Section 2.2", note=RECONSTRUCTED, weight=0.1)
def waterwalk_gadget(
    witness: Annotated[TiledCycle, WATERWALK, SMALL] | Annotated[TiledSolution, WATERWALK],
) -> bool:
    """The Water Walk tile is a T-metacell, with two paths between exits on adjacent sides and
    three between exits on opposite sides."""
    counted = all(
        len(routes) == (3 if pair == {side.opposite for side in pair} else 2)
        for (_, pair), routes in WATERWALK.gadget.table.items()
    )
    return counted and WATERWALK.gadget.complete and works(WATERWALK.gadget, witness)


waterwalk_np = derived(
    "tmetacell/waterwalk-np",
    "Water Walk is NP-complete.",
    place="Section 2.2",
    uses=[*FROM_UNDIRECTED, "tmetacell/waterwalk-gadget", *FROM_CERTIFICATE],
    main=True,
)
