"""Which families are tried, and when: narrow ones first, and each pass with more work."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from time import monotonic
from typing import Any, NamedTuple

from lemmata import shards
from lemmata.kinds import kind_named
from lemmata.shards import Runner, Shard
from lemmata.synthesis.attempt import Learnt, SearchTask, TaskResult, carry_out
from lemmata.synthesis.family import TileFamily
from lemmata_checkers.codec import dump, load
from lemmata_checkers.errors import BadInput
from lemmata_checkers.tiles import Tile

# The work that a family gets in the first pass, and the factor for each later one.
WORK, GROWTH = 4_000_000, 3
SMALL_CLUE = 3


class Candidate(NamedTuple):
    """A family to try, from this pass on, with so many times the usual work."""

    family: TileFamily
    first_pass: int = 0
    weight: float = 1


def candidates(widest: TileFamily, alone: bool) -> list[Candidate]:
    """Some narrow parts of the family, the likeliest first, and then all of it.

    If it is not `alone`, other sizes are tried too, and a large whole tile is not worth the work.
    """
    late = int(widest.size > 9 and not alone)
    found = [c._replace(first_pass=c.first_pass + late) for c in _narrow(widest)]
    if alone or widest.size <= 5:
        found.append(Candidate(widest, weight=4 if alone else 0.5))
    kept: dict[object, Candidate] = {}
    for candidate in found:
        if candidate.family.choices and not is_unbalanced(candidate.family):
            # A larger bound on the clues may allow no more squares.
            family = candidate.family
            same = str(replace(family, largest=0, unusual=False)), *family.choices, family.tight
            kept.setdefault(str(family) if family == widest else same, candidate)
    return list(kept.values())


def _narrow(widest: TileFamily) -> Iterator[Candidate]:
    """The parts of a family in which sound tiles are least rare."""
    size, cells, usual = widest.size, widest.size**2, replace(widest, unusual=False)
    numbered, rules = widest.kind.description.numbered_regions, widest.kind.description
    small = replace(usual, largest=min(widest.largest, SMALL_CLUE))
    if widest.enters_once:
        yield Candidate(replace(usual, sealed=True, rounds=0), weight=4)
    elif numbered and widest.radius is None:
        # A long visit that is forced leaves little room for any other.
        clues = sorted(
            range(cells // 4 + 1, widest.largest + 1), key=lambda n: abs(n - 0.46 * cells)
        )
        yield from (
            Candidate(replace(usual, tight=True, largest=n, rounds=0), 0, 3) for n in clues[:7]
        )
    radii = [None] if widest.radius is None else [0, 1, 2]
    # Where the grounds alone may do, they are tried without numbers too.
    first = [replace(usual, largest=0)] * (len(usual.grounds) > 1) + [small]
    for family, radius in product((*first, usual, widest), radii):
        later = family not in first
        family = replace(family, radius=radius, rounds=min(widest.rounds, 1))
        drawn = widest.draft.squares or widest.draft.walls or widest.directed
        # Corners can stop nothing if that takes regions, which reach beyond them.
        by_squares = widest.alphabet.around or widest.alphabet.those(rules.barred)
        if not drawn and (not widest.alphabet.has_regions or radius == 0 or by_squares):
            for depth, open_corners in product(range(1, min(size // 2, 3) + 1), (False, True)):
                narrow = replace(family, depth=depth, open_corners=open_corners)
                if depth < 3 or (size > 7 and not later):
                    yield Candidate(narrow, later + (depth == 3), 0.5 if later else 1)
        if drawn or (size <= 5 and not later):
            yield Candidate(
                family, weight=4 if drawn else 1 if widest.alphabet.has_regions else 0.5
            )
    if widest.radius is not None and size == 5:
        yield Candidate(replace(usual, sealed=True, rounds=0), 0, 3)


def is_unbalanced(family: TileFamily) -> bool:
    """Whether a path must pass every cell just once, and the chessboard colours forbid it."""
    rules, squares, tile = family.kind.description, family.alphabet.squares, family.blank
    if not all(family.fills or rules.must_visit(s) for s in squares):
        return False
    colours = [
        (sum(tile.exit_cell(a)), sum(tile.exit_cell(b))) for a, b in tile.ways if tile.allows(a, b)
    ]
    return any(a % 2 or b % 2 if family.size % 2 else (a + b) % 2 == 0 for a, b in colours)


class FoundTile(NamedTuple):
    family: TileFamily
    result: TaskResult


class Schedule:
    """Runs passes over the candidates, and keeps what each attempt has learnt for the next."""

    def __init__(self, name: str | None, runner: Runner, seed: int, minimise: bool) -> None:
        """`name` is that by which another process finds the kind."""
        self.name, self.runner, self.seed, self.minimise = name, runner, seed, minimise
        self.ruled_out: list[str] = []
        self.nearest: list[tuple[int, TileFamily, Tile]] = []
        self._learnt: dict[str, Learnt] = defaultdict(Learnt)
        self._dropped: set[tuple[str, str | None]] = set()

    def one_tile(self, tried: Sequence[Candidate], passes: int) -> FoundTile | None:
        for number in range(passes):
            if found := self._try(tried, number, None):
                return found
        return None

    def one_of_each(
        self, tried: Sequence[Sequence[Candidate]], passes: int
    ) -> list[FoundTile] | None:
        """The tiles of a set must agree on the state at their exits, which the first one fixes.

        If a later tile is not found with that state, it goes first in the next pass.
        """
        found: dict[str | None, dict[int, FoundTile]] = defaultdict(dict)
        order = list(range(len(tried)))
        for number in range(passes):
            state = None
            for index in order:
                if index not in found[state]:
                    if (success := self._try(tried[index], number, state)) is None:
                        break
                    state = success.result.exit_state
                    found[state][index] = success
            else:
                return [found[state][index] for index in range(len(tried))]
            order = [index, *(other for other in order if other != index)]
        return None

    def _try(self, tried: Sequence[Candidate], number: int, state: str | None) -> FoundTile | None:
        """The first success in the order given, so that it does not depend on the processes."""
        if self.runner.deadline is not None and monotonic() > self.runner.deadline:
            return None
        tasks = [
            SearchTask(
                family,
                f"{self.seed} {number}",
                int(WORK * weight * GROWTH**number),
                state,
                self.minimise,
                self._learnt[str(family)],
            )
            for family, first_pass, weight in tried
            if first_pass <= number
            and self._dropped.isdisjoint((str(family), s) for s in (None, state))
        ]
        for task, result in zip(tasks, self._results(tasks), strict=True):
            if result.tile is not None:
                return FoundTile(task.family, result)
            name = str(task.family)
            self._learnt[name] = result.learnt
            if result.nearest:
                self.nearest.append((result.nearest[0], task.family, result.nearest[1]))
            if result.exhausted:
                self._dropped.add((name, state))
                self.ruled_out += [name] * (state is None)
        return None

    def _results(self, tasks: Sequence[SearchTask]) -> Iterator[TaskResult]:
        if self.name is None or not tasks:
            yield from (carry_out(task, self.runner.deadline) for task in tasks)
            return
        kind = tasks[0].family.kind
        for data in self.runner.run([Shard(_shard, (self.name, dump(task))) for task in tasks]):
            if data is not None and "error" in data:
                raise BadInput(data["error"])
            yield TaskResult() if data is None else load(TaskResult, data, {kind.name: kind})


def _shard(name: str, task: Any) -> Any:
    kind = kind_named(name)
    try:
        return dump(carry_out(load(SearchTask, task, {kind.name: kind}), shards.deadline()))
    except BadInput as error:
        return {"error": str(error)}
