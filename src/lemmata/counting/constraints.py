"""Counting the solutions of local constraints without listing them.

It branches on one variable after another, counts the parts that fall apart separately, and
remembers each part's count. The cost is exponential in the width of the parts.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any

from lemmata.counting.clauses import branching_order, simplified
from lemmata.counting.limits import CannotSweep, Limits, Sweep, advance
from lemmata_checkers.constraints.system import SystemEncoding
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.errors import Undecided
from lemmata_checkers.grids.kind import GridBoard

# A part is its free variables and its unmet long clauses, each set as the bits of an integer.
Part = tuple[int, int]
# A step yields the parts that it needs counted, and is sent their counts.
Step = Generator[Part, int, int]
# What one call of `count` may cost, in variables that are looked at.
ALLOWANCE = 10_000_000
MAX_VARIABLES = 50_000


class ModelCounter:
    """Models count as one if they agree on the `shown` variables."""

    def __init__(
        self, view: ClauseView, shown: Iterable[Any], limits: Limits | None = None
    ) -> None:
        self.limits, self.work = limits or Limits(view.deadline), 0
        self.known: dict[Part, int] = {}
        names = {abs(x) for name in shown for x in view.choices(name).values()}
        self.fixed, clauses = simplified(view, names)
        variables = branching_order(names - set(map(abs, self.fixed)), clauses, view.deadline)
        if len(variables) > MAX_VARIABLES:
            raise CannotSweep(f"the count has over {MAX_VARIABLES:,} free variables")
        self.variables, self.bit = variables, {x: 1 << i for i, x in enumerate(variables)}
        self.shown = sum(bit for x, bit in self.bit.items() if x in names)
        self.long = [clause for clause in clauses if len(clause) != 2]
        self.spans = [sum(self.bit[abs(x)] for x in clause) for clause in self.long]
        # By literal: those that it implies, and the long clauses that hold it, listed and as bits.
        self.implied, self.holding = defaultdict(list), defaultdict(list)
        self.meets, self.beside = defaultdict[int, int](int), defaultdict[int, int](int)
        for x, y in (pair for c in clauses if len(c) == 2 for pair in (c, c[::-1])):
            self.implied[-x].append(y)
            self.beside[abs(x)] |= self.bit[abs(y)]
        for number, clause in enumerate(self.long):
            for x in clause:
                self.holding[x].append(number)
                self.meets[x] |= 1 << number

    def count(self, assumptions: Sequence[int]) -> int:
        """The models in which these literals are true."""
        if (total := advance(self.sweep(assumptions), self.work + ALLOWANCE - 1)) is None:
            raise Undecided("the count needs more work than it was allowed")
        return total

    def sweep(self, assumptions: Sequence[int] = ()) -> Sweep:
        """It yields the work done so far. The steps are on a list, since they nest deeply."""
        if () in self.long or any(-x in self.fixed for x in assumptions):
            return 0
        whole = (1 << len(self.variables)) - 1, (1 << len(self.long)) - 1
        steps, sent = [self._product(whole, [x for x in assumptions if x not in self.fixed])], None
        while steps:
            try:
                part = steps[-1].send(sent)  # type: ignore[arg-type]
            except StopIteration as finished:
                steps.pop()
                sent = finished.value
                continue
            if (sent := self.known.get(part)) is None:
                steps.append(self._sum(part))
                self.work += part[0].bit_count() + 10
                each = 250 + (len(self.variables) + len(self.long)) // 7
                self.limits.check(each * (len(self.known) + len(steps)))
                yield self.work
        return sent or 0

    def _sum(self, part: Part) -> Step:
        """Branch on the part's first variable."""
        shown, total = part[0] & self.shown, 0
        x = self.variables[_lowest(shown or part[0])]
        for literal in x, -x:
            # With nothing shown, all that matters is whether there is a model.
            if shown or not total:
                total += yield from self._product(part, [literal])
        self.known[part] = total
        return total

    def _product(self, part: Part, waiting: list[int]) -> Step:
        """Make these literals true, propagate, and multiply the counts of the parts left."""
        (free, unmet), true = part, set[int]()
        for x in waiting:
            if not free & self.bit[abs(x)]:
                if -x in true:
                    return 0
                continue
            true.add(x)
            free, unmet = free ^ self.bit[abs(x)], unmet & ~self.meets[x]
            waiting += self.implied[x]
            for number in self.holding[-x]:
                if unmet >> number & 1 and (left := self.spans[number] & free).bit_count() < 2:
                    if not left:
                        return 0
                    y = self.variables[_lowest(left)]
                    waiting.append(y if y in self.long[number] else -y)
        total = 1
        for piece in sorted(self._parts(free, unmet), key=lambda piece: piece[0].bit_count()):
            if piece[0].bit_count() == 1 and not piece[1]:
                total *= 2 if piece[0] & self.shown else 1
            elif total:
                total *= yield piece
        return total

    def _parts(self, free: int, unmet: int) -> Iterator[Part]:
        while free:
            before, waiting = (free, unmet), free & -free
            while waiting:
                free &= ~waiting
                reached = clauses = 0
                for x in map(self.variables.__getitem__, _members(waiting)):
                    reached |= self.beside[x]
                    clauses |= self.meets[x] | self.meets[-x]
                for number in _members(clauses & unmet):
                    reached |= self.spans[number]
                waiting, unmet = reached & free, unmet & ~clauses
            yield before[0] ^ free, before[1] ^ unmet


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (top := bits.bit_length() - 1)
        bits ^= 1 << top


def sweep_grid(board: GridBoard, limits: Limits) -> Sweep:
    # Listing comes first, since it settles a puzzle with few solutions at once.
    yield 10**6
    encoding = board.kind.encode(board, limits.deadline)
    if not isinstance(encoding, SystemEncoding) or encoding.deferred:
        raise CannotSweep(
            f"the solutions of {board.kind.title} can be counted only by listing them"
        )
    return (yield from ModelCounter(encoding, board.ranges, limits).sweep())
