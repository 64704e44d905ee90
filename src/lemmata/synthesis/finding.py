"""The whole search, and what it reports."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from lemmata.effort import Effort
from lemmata.formats import link
from lemmata.gadgets import check_gadget
from lemmata.gadgets.comparing import compared
from lemmata.kinds import check_kind, kind_named
from lemmata.kinds.checks import agreement, check_squares
from lemmata.shards import Runner
from lemmata.synthesis.alphabet import every_square
from lemmata.synthesis.attempt import TaskResult
from lemmata.synthesis.completions import settle
from lemmata.synthesis.diagnosis import missing_paths, nearest_miss
from lemmata.synthesis.family import TileFamily
from lemmata.synthesis.minimising import clue_count
from lemmata.synthesis.request import widest_families
from lemmata.synthesis.schedule import FoundTile, Schedule, candidates, is_unbalanced
from lemmata_checkers.board import LoopKind
from lemmata_checkers.errors import Undecided
from lemmata_spec.gadget_file import write_gadget
from lemmata_spec.tiles.gadget import Gadget


@dataclass(frozen=True)
class GadgetSearch:
    """What a search for a tile found. One value feeds the terminal and the JSON."""

    gadget: Gadget | None
    # If there is none: whether that is because the family has none, and not for want of time.
    complete: bool
    # The family that each tile came from or, if there is none, the widest of each size.
    families: tuple[str, ...]
    ruled_out: tuple[str, ...] = ()
    fewest_clues: bool | None = None  # if asked for: whether those families have no tile with fewer
    left_out: tuple[str, ...] = ()  # if there is none: what the widest family does not hold
    refuted: bool = False  # whether every tile that was asked for is shown to fail
    reasons: tuple[str, ...] = ()  # if there is none: what stands in the way
    nearest: Gadget | None = None  # if there is none: the proposal with the fewest faults
    rests_on: tuple[str, ...] = ()  # for a user's kind: what the result takes on trust
    certificate: dict[str, Any] | None = field(default=None, repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        tiles = self.gadget.tiles.tiles if self.gadget else ()
        urls = [link(tile.board) for tile in tiles]
        return {
            "found": self.gadget is not None,
            "url": (urls if len(urls) > 1 else urls[0]) if any(urls) else None,
            "unique": self.gadget and self.gadget.unique,
            "complete": None if self.gadget else self.complete,
            "families": self.families,
            "ruled_out": self.ruled_out,
            "left_out": self.left_out,
            "refuted": self.refuted,
            "reasons": self.reasons,
            "nearest": self.nearest and write_gadget(self.nearest),
            "rests_on": self.rests_on,
            "clues": sum(map(clue_count, tiles)) if tiles else None,
            "fewest_clues": self.fewest_clues,
            "gadget": self.gadget and write_gadget(self.gadget),
        }


def find_gadget(
    kind: LoopKind | str,
    size: int | None = None,
    *,
    unique: bool = False,
    directed: bool | None = None,
    forced: bool = False,
    start: str | None = None,
    minimise: bool = False,
    grounds: str | None = None,
    max_clue: int | None = None,
    rounds: int | None = None,
    effort: Effort = Effort.STANDARD,
    seed: int = 0,
    runner: Runner | None = None,
) -> GadgetSearch:
    """Search for a tile, or for a directed set if the rules depend on the loop's direction.

    With no size it tries several. `start` is the text of a partly drawn tile. A kind that is given
    by its name, or as `FILE.py:NAME`, is searched by the runner's processes, and any other here.
    """
    puzzle = kind_named(kind) if isinstance(kind, str) else check_kind(kind)
    sets = widest_families(puzzle, size, unique, directed, forced, start, grounds, max_clue, rounds)
    passes = Effort(effort).pick(1, 3, 5)
    schedule = Schedule(kind if isinstance(kind, str) else None, runner or Runner(), seed, minimise)
    widest, refuted = sets[-1][0], False
    found: Sequence[FoundTile] | None
    if widest.directed:
        each = ([candidates(family, True) for family in families] for families in sets)
        found = next(filter(None, (schedule.one_of_each(tried, passes) for tried in each)), None)
    else:
        tried = [c for (family,) in sets for c in candidates(family, len(sets) == 1)]
        found = [one] if (one := schedule.one_tile(tried, passes)) else None
        if not found and len(sets) == 1:
            tile, refuted = settle(widest, minimise, schedule.runner.deadline)
            found = [FoundTile(widest, TaskResult(tile))] if tile else None
    refuted = refuted and _has_every_square(widest, max_clue)
    report = _certified(found, schedule) if found else _nothing_found(sets, schedule, refuted)
    if (not found and report.ruled_out) or report.fewest_clues:
        # The search passed over the squares that the description, rightly or not, treats alike.
        squares = every_square(puzzle, widest.grounds, widest.largest)
        check_squares(puzzle, [*squares, *widest.alphabet.squares], 2 * widest.size)
    return replace(report, rests_on=tuple(agreement(puzzle)))


def _has_every_square(family: TileFamily, max_clue: int | None) -> bool:
    """Whether an undecided cell could hold all that the puzzle and the request allow."""
    kind = family.kind
    if len(family.draft.squares) == family.size**2 or not set(kind.numbered) & set(family.grounds):
        return True
    # Clues of several numbers are not all listed, even up to the largest number.
    return max_clue is not None and max(kind.clue_lengths, default=1) == 1


def _certified(found: Sequence[FoundTile], schedule: Schedule) -> GadgetSearch:
    """The tiles as one set, which is checked again as a whole."""
    first = found[0].family
    tiles = first.as_set(*(result.tile for _, result in found if result.tile))
    # The search is over, and a tile is not thrown away for the sake of these few seconds.
    result = compared(check_gadget(tiles, refute=False), None, thorough=True)
    if result.verdict != "proved" or (first.unique and not result.unique):
        raise Undecided(f"each tile is proved alone, but the set is not. {result.reason}")
    name = f"{first.kind.name}-{first.size}x{first.size}"
    note = f"Found by search, with seed {schedule.seed}."
    routes = frozenset(route for route in result.routes if route.tile < len(tiles.tiles))
    gadget = Gadget(name, tiles, "ours", note, routes, result.complete)
    fewest = all(result.exhausted for _, result in found) if schedule.minimise else None
    families = tuple(str(family) for family, _ in found)
    ruled_out = tuple(family for family in schedule.ruled_out if family not in families)
    return GadgetSearch(gadget, False, families, ruled_out, fewest, certificate=result.certificate)


def _nothing_found(
    sets: Sequence[Sequence[TileFamily]], schedule: Schedule, refuted: bool
) -> GadgetSearch:
    def is_empty(family: TileFamily) -> bool:
        return str(family) in schedule.ruled_out or is_unbalanced(family)

    deadline = schedule.runner.deadline
    # A set has no tile if any one of its families has none.
    widest = [next(filter(is_empty, families), families[0]) for families in sets]
    reasons = [
        why for family in widest if is_empty(family) for why in missing_paths(family, deadline)
    ]
    miss = nearest_miss(schedule.nearest, deadline)
    return GadgetSearch(
        None,
        refuted or all(map(is_empty, widest)),
        tuple(map(str, widest)),
        tuple(schedule.ruled_out),
        left_out=() if refuted else tuple(widest[-1].left_out),
        refuted=refuted,
        reasons=(*reasons, *(miss[1:] if miss else ())),
        nearest=miss and Gadget("nearest-miss", miss[0].tiles),
    )
