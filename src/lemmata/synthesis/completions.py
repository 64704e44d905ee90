"""A start with few open cells is settled outright: the gadget check decides each way to fill it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from math import prod

from lemmata.effort import Effort
from lemmata.synthesis.family import TileFamily
from lemmata.synthesis.minimising import clue_count
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import all_cells, all_edges
from lemmata_checkers.tiles import Tile

MOST_COMPLETIONS = 64


def settle(family: TileFamily, minimise: bool, deadline: float | None) -> tuple[Tile | None, bool]:
    """A tile that will do, if there is one; and whether certificates rule out every filling."""
    tiles = sorted(_completions(family), key=clue_count) if minimise else [*_completions(family)]
    for tile in tiles:
        if family.is_met_by(family.check(tile, deadline)):
            return tile, False
    results = (family.check(tile, deadline, Effort.QUICK, refute=True) for tile in tiles)
    return None, bool(tiles) and all(
        result and (result.verdict == "refuted" or (family.unique and result.unique is False))
        for result in results
    )


def _completions(family: TileFamily) -> Iterator[Tile]:
    """Every tile that agrees with the start, or none if there are too many."""
    draft, size = family.draft, family.size
    cells = [cell for cell in all_cells(size, size) if cell not in draft.squares]
    edges = [e for e in all_edges(size, size) if family.kind.walled and e not in draft.walls]
    options = [family.choices] * len(cells)
    if family.kind.on_lines:
        options = [
            each if max(c) < size - 1 else each[:1] for c, each in zip(cells, options, strict=True)
        ]
    if family.fixed_rim is None or prod(map(len, options)) << len(edges) > MOST_COMPLETIONS:
        return
    for squares, walls in product(product(*options), product((False, True), repeat=len(edges))):
        walled = {**draft.walls, **dict(zip(edges, walls, strict=True))}
        # A filling that gives one region two numbers is no tile.
        with suppress(BadInput):
            yield family.tile(
                {**draft.squares, **dict(zip(cells, squares, strict=True))},
                frozenset(pair for pair in walled if walled[pair]),
                family.fixed_rim,
            )
