"""Section 2.1 of the T-metacell paper: All or Nothing.

"Such a region is dead" is tested the other way round, as "no region that a solution visits is
such", so that a counterexample comes with its solution.
"""

from typing import Annotated

from lemmata_checkers.tiles import Composition
from lemmata_spec.claims import assume, claim, derived
from lemmata_spec.restrictions import Sizes
from lemmata_spec.tiles.tilings import LaidFrom, TiledCycle, TiledSolution, works
from lemmata_spec.tmetacell import pictures
from lemmata_spec.tmetacell.claims_framework import FROM_CERTIFICATE, FROM_UNDIRECTED
from lemmata_spec.tmetacell.regions import (
    RegionLoop,
    adjacent_regions,
    encloser,
    foundational_regions,
    is_leaf_rich,
    one_cell_regions,
)
from lemmata_spec.tmetacell.shipped import GADGETS, RECONSTRUCTED

NOTHING = LaidFrom(GADGETS["nothing-paper"])


@claim(
    "tmetacell/crosses-twice",
    place="Proofs 2.2 and 2.4",
    erratum='Both proofs say that "a valid loop must cross the boundary of any visited region '
    'exactly twice". A loop that lies inside one region crosses no boundary. That region has no '
    "leaves and is no single cell, so Lemmas 2.1 and 2.3 survive.",
)
def crosses_twice(case: RegionLoop) -> bool:
    """A solution crosses the boundary of each region that it visits exactly twice."""
    assume(case.is_solution)
    return all(case.crossings(region) == 2 for region in case.visited)


@claim("tmetacell/crosses-twice-repaired", place="Proofs 2.2 and 2.4")
def crosses_twice_repaired(case: RegionLoop) -> bool:
    """A solution crosses the boundary of each region that it visits exactly twice, unless it lies
    inside that region."""
    assume(case.is_solution)
    return all(case.crossings(region) == 2 or case.lies_inside(region) for region in case.visited)


@claim(
    "tmetacell/enclosed-cell",
    place="Proof 2.2",
    uses=["tmetacell/crosses-twice"],
    caution="Proof 2.2 speaks only of the cell inside a tile. On other boards the loop may stay in "
    "the two regions. Two adjacent regions elsewhere force it out, by rule 3.",
    draw=pictures.enclosed_cells,
)
def enclosed_cell(case: RegionLoop) -> bool:
    """On any board, a one-cell region that another region encloses is dead: no solution visits
    it."""
    assume(case.is_solution)
    return all(encloser(case.board, region) is None for region in case.visited)


@claim(
    "tmetacell/enclosed-cell-repaired",
    place="Proof 2.2",
    uses=["tmetacell/crosses-twice"],
    weight=1.7,
)
def enclosed_cell_repaired(case: RegionLoop) -> bool:
    """A one-cell region that another region encloses is dead if two adjacent regions lie outside
    both."""
    assume(case.is_solution)
    alive = [{cell, outer} for cell in case.visited if (outer := encloser(case.board, cell))]
    assume(alive)
    return not any(pair.isdisjoint(both) for both in alive for pair in adjacent_regions(case.board))


@claim(
    "tmetacell/lemma-2.1",
    place="Lemma 2.1",
    uses=["tmetacell/enclosed-cell"],
    note=f"A board of one tile is left out; no graph is laid as one. {RECONSTRUCTED}",
    weight=0.35,
)
def lemma_2_1(case: Annotated[TiledSolution, NOTHING]) -> bool:
    """In a board of two or more tiles, the one-cell region inside every tile is dead."""
    visited = RegionLoop(case.laid.board, case.solution).visited
    return one_cell_regions(case.laid).isdisjoint(visited)


@claim("tmetacell/lemma-2.3", place="Lemma 2.3", uses=["tmetacell/crosses-twice"], weight=1.7)
def lemma_2_3(case: RegionLoop) -> bool:
    """A leaf-rich region is dead. That is a region with at least three leaves, which are cells
    adjacent to exactly one other cell of it."""
    assume(case.is_solution)
    return not any(is_leaf_rich(region) for region in case.visited)


@claim("tmetacell/lemma-2.5", place="Lemma 2.5", note=RECONSTRUCTED, weight=0.15)
def lemma_2_5(laid: Annotated[Composition, NOTHING, Sizes(symbolic=(1, 2))]) -> bool:
    """In a board of two or more tiles, any region that holds a foundational part of a tile is
    leaf-rich."""
    return all(is_leaf_rich(region) for region in foundational_regions(laid))


@claim(
    "tmetacell/dead-regions-apart",
    place="Section 2.1",
    note=f"Rule 3 needs this, and the paper does not state it. {RECONSTRUCTED}",
    weight=0.15,
)
def dead_regions_apart(laid: Annotated[Composition, NOTHING]) -> bool:
    """In a board of two or more tiles, no two of the regions that Lemmas 2.1, 2.3 and 2.5 show to
    be dead are adjacent."""
    dead = foundational_regions(laid) | one_cell_regions(laid)
    return not any(pair <= dead for pair in adjacent_regions(laid.board))


@claim(
    "tmetacell/nothing-gadget",
    place="Section 2.1",
    uses=[
        "tmetacell/lemma-2.1",
        "tmetacell/lemma-2.3",
        "tmetacell/lemma-2.5",
        "tmetacell/dead-regions-apart",
    ],
    note=RECONSTRUCTED,
    weight=0.1,
)
def nothing_gadget(
    witness: Annotated[TiledCycle, NOTHING] | Annotated[TiledSolution, NOTHING],
) -> bool:
    """The 11x11 All or Nothing tile is a T-metacell."""
    return works(NOTHING.gadget, witness)


nothing_np = derived(
    "tmetacell/nothing-np",
    "All or Nothing is NP-complete.",
    place="Section 2.1",
    uses=[*FROM_UNDIRECTED, "tmetacell/nothing-gadget", *FROM_CERTIFICATE],
    main=True,
)
