"""Why a search found nothing: a pair of exits with no path, or the faults of the nearest miss."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from lemmata.effort import Effort
from lemmata.gadgets import GadgetResult
from lemmata.synthesis.designer import Designer
from lemmata.synthesis.family import TileFamily
from lemmata.synthesis.schedule import is_unbalanced
from lemmata.synthesis.work import WorkLimit
from lemmata_checkers.errors import Undecided
from lemmata_checkers.grid import Side
from lemmata_checkers.tiles import Tile
from lemmata_spec.tiles.gadget import pairs

WORK, COMPARED, NAMED = 1_000_000, 4, 4


def missing_paths(family: TileFamily, deadline: float | None) -> Iterator[str]:
    """Sentences on the pairs of exits that no tile of the family joins."""
    tiles = f"{family.size}x{family.size} tile of the family"
    if is_unbalanced(family):
        yield f"No {tiles} has its paths: the chessboard colours let none pass each cell once."
        return
    every, lacking = pairs(family.blank), list[list[tuple[Side, Side]]]()
    for ways in [*([way] for way in every), every]:
        if len(ways) == 1 or not lacking:
            with suppress(Undecided), WorkLimit(WORK, deadline) as meter:
                if not Designer(family, Random(0), meter, ways).propose():
                    lacking.append(ways)
    for ways in lacking:
        what = f"a path between {ways[0][0].name} and {ways[0][1].name}"
        yield f"No {tiles} has {what if len(ways) == 1 else 'all its paths at once'}."


def nearest_miss(
    misses: Sequence[tuple[int, TileFamily, Tile]], deadline: float | None
) -> tuple[GadgetResult, str] | None:
    """Of the proposals that came furthest, the one with the fewest faults, and what they are."""
    furthest = sorted(misses, key=lambda miss: -miss[0])[:COMPARED]
    results = (family.check(tile, deadline, Effort.QUICK) for _, family, tile in furthest)
    tabled = [result for result in results if result and result.table]
    if not tabled:
        return None
    best = min(tabled, key=lambda result: (len(result.survivors), len(result.routes)))
    strays = [state.name for state in best.survivors]
    more = f" and {len(strays) - NAMED} more" * (len(strays) > NAMED)
    counts = (f"{pair} has {n or 'no'} paths" for pair, n in best.paths.items() if n != 1)
    faults = [f"these stray states survive: {', '.join(strays[:NAMED])}{more}"] * bool(strays)
    sound = "it is proved, but " * (best.verdict == "proved")
    if not faults and not sound:
        return best, best.reason
    return best, f"In the nearest miss {sound}{'; '.join([*faults, *counts])}."
