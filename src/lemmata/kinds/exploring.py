"""The search for a difference on boards that are made to fit their loops.

The two statements can differ only at the edge of what is a solution, so the search keeps solutions
and changes them a little. It favours those that take the automaton a way not seen before, as a
coverage-guided fuzzer does. It also stretches them until they fail, and so finds every limit on a
length that either statement has.
"""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from math import prod
from random import Random

from lemmata.kinds.cases import DrawnBoard, Fill, flipped_near
from lemmata.kinds.comparison import OVERHEAD, Comparer
from lemmata.kinds.faces import every_loop
from lemmata.kinds.reading import steps_taken
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, edge

# The parts of a board that a new loop is drawn on, either way up.
PARTS = (2, 2), (2, 3), (2, 4), (2, 6), (2, 9), (3, 3), (3, 4), (3, 4), (3, 5), (4, 4)
# So many solutions are kept besides those that did something new.
RECENT = 24

# A solution, and the cells at which it did something new.
Kept = tuple[DrawnBoard, Sequence[Cell]]


class Explorer:
    """It draws on parts of the `sources`, and uses these squares, on boards up to `longest`."""

    def __init__(
        self,
        comparer: Comparer,
        sources: Sequence[Board],
        squares: Iterable[Square],
        longest: int,
        random: Random,
    ) -> None:
        self.comparer, self.sources, self.random = comparer, sources, random
        self.kind, self.longest = sources[0].kind, longest
        given = {*squares, Square(self.kind.grounds[0])}
        self.plain = sorted({Square(square.ground) for square in given})
        self.squares = sorted({*given, *self.plain}, key=repr)
        self.clues = [square for square in self.squares if max(square.numbers, default=0) > 2]
        # The clues that no stretching has yet turned from broken to satisfied.
        self.unmet = list(self.clues)
        self.seen: set[Hashable] = set()
        self.novel: list[Kept] = []
        self.recent: list[Kept] = []

    def run(self) -> None:
        """Until the comparer's work is spent, and up to twice as long again for unmet clues."""
        comparer, random, spare = self.comparer, self.random, 2 * self.comparer.work
        while comparer.work > 0:
            comparer.work -= OVERHEAD
            chance = random.random()
            if chance < 0.04 or not self.recent:
                self._start()
            elif chance < 0.14:
                self._stretch(self._pick()[0])
            elif chance < 0.2 and self.clues:
                self._fit(random.choice(self.clues))
            else:
                case, cells = self._pick()
                self._repair(self._changed(case, cells) or case, 3)
        while comparer.work > -spare and self.recent and self.unmet:
            comparer.work -= OVERHEAD
            self._fit(random.choice(self.unmet))
            if random.random() < 0.2:
                self._start()

    def keep(self, case: DrawnBoard) -> None:
        """Take in a solution."""
        board, loop = case.board, case.loop
        self.comparer.work -= len(loop)
        visited, numbers = set(loop), self.comparer.numbers | board.numbers
        features: dict[Hashable, Cell] = dict(steps_taken(board, loop, numbers))
        features |= {board[cell]: cell for cell in board.cells if cell not in visited}
        if new := [cell for feature, cell in features.items() if feature not in self.seen]:
            self.seen.update(features)
            self.novel.append((case, new))
        if len(self.recent) == RECENT:
            self.recent.pop(self.random.randrange(RECENT))
        self.recent.append((case, ()))

    def _pick(self) -> Kept:
        """Of two, the smaller, which is cheaper to judge."""
        random = self.random
        pool = random.choice((self.novel, self.novel[-6:], self.recent))
        return min(random.choices(pool, k=2), key=lambda kept: prod(kept[0].shape))

    def _start(self) -> None:
        """Draw a new loop on a small part of a source, and try to make it a solution."""
        random, source = self.random, self.random.choice(self.sources)
        shape = random.choice(PARTS)[:: random.choice((1, -1))]
        lines = []
        for wanted, size in zip(shape, (source.rows, source.cols), strict=True):
            first = random.randint(0, max(size - wanted, 0))
            lines.append([min(first + i, size - 1) for i in range(wanted)])
        loop = max(random.choices(every_loop(*shape), k=random.choice((1, 3, 40))), key=len)
        try:
            part = DrawnBoard(source).picked(lines[0], lines[1]).board
        except BadInput:
            return
        self._repair(DrawnBoard.of(part, loop), 25)

    def _repair(self, case: DrawnBoard, tries: int) -> None:
        """Change what the rules point at, for as long as that makes nothing worse."""
        faults = self.comparer.faults(case.board, case.loop)
        for _ in range(tries):
            if not faults:
                break
            places = [Cell(*place) for place in self.random.choice(faults).places]
            if other := self._changed(case, list(filter(case.board.has, places)), repairing=True):
                now = self.comparer.faults(other.board, other.loop)
                if len(now) <= len(faults):
                    case, faults = other, now
        if not faults:
            self.keep(case)
        elif self.random.random() < 0.05:
            self._stretch(case, refused=True)

    def _stretch(self, case: DrawnBoard, refused: bool = False) -> None:
        """Repeat a band until the verdict changes, by doubling and then by bisection."""
        axis, start, width, fill = self._band(case, self.random.choice(case.loop))
        good, bad = 1, (self.longest - case.shape[axis]) // width + 2
        doubling, best = True, None
        while good + 1 < bad:
            times = min(2 * good, bad - 1) if doubling else (good + bad) // 2
            longer = None
            with suppress(BadInput):
                longer = case.repeated(axis, start, width, times, fill)
            if longer and longer.loop and self._is_refused(longer) == refused:
                good, best = times, longer
            else:
                bad, doubling = times, False
        if best and not doubling and not refused:
            self.keep(best)

    def _fit(self, clue: Square) -> None:
        """A clue may ask for one exact length, so repeat a band any number of times up to it."""
        random = self.random
        case = min((self._pick()[0] for _ in range(3)), key=lambda case: prod(case.shape))
        axis, start, width, fill = self._band(case, random.choice(case.loop))
        cell, room = random.choice(case.loop), (self.longest - case.shape[axis]) // width + 1
        for times in range(1, min(max(clue.numbers) + 1, room) + 1):
            try:
                longer = case.with_square(cell, clue).repeated(axis, start, width, times, fill)
            except BadInput:
                return
            if not longer.loop:
                return
            if not self._is_refused(longer):
                if times > 1 and clue in self.unmet:
                    self.unmet.remove(clue)
                self.keep(longer)
                return

    def _is_refused(self, case: DrawnBoard) -> bool:
        return bool(self.comparer.faults(case.board, case.loop, 1))

    def _band(self, case: DrawnBoard, cell: Cell) -> tuple[int, int, int, Fill | None]:
        """Some rows or columns through the cell, as `DrawnBoard.repeated` takes them."""
        random = self.random
        axis, width = random.randrange(2), random.choice((1, 1, 1, 2, 2, 3, 4))
        start = max(0, min(cell[axis] - random.randrange(width), case.shape[axis] - width))
        other = random.choice(self.plain)
        fill = random.choice((None, lambda s: Square(s.ground), lambda _: other, lambda s: s))
        return axis, start, width, fill

    def _changed(
        self, case: DrawnBoard, cells: Sequence[Cell], repairing: bool = False
    ) -> DrawnBoard | None:
        """One change, most often at or near one of the cells."""
        random, board = self.random, case.board
        cell = random.choice(
            cells if cells and random.random() < 0.7 else random.choice((case.loop, board.cells))
        )
        if random.random() < (0.3 if repairing else 0.5):
            cell = random.choice(board.neighbours(cell))
        weights = 5 * (len(self.squares) > 1), 3 * self.kind.walled, 2, 2
        with suppress(BadInput):
            match random.choices(("square", "wall", "face", "band"), weights)[0]:
                case "square":
                    choices = random.choice((self.squares, self.plain)[: 1 + repairing])
                    other = case.with_square(cell, random.choice(choices))
                case "wall":
                    other = self._with_other_walls(case, cell)
                case "face":
                    other = flipped_near(case, cell, random)
                case _:
                    axis, start, width, fill = self._band(case, cell)
                    other = case.repeated(axis, start, width, random.choice((0, 2, 2, 3)), fill)
            if other.loop and other != case and max(other.shape) <= self.longest:
                return other
        return None

    def _with_other_walls(self, case: DrawnBoard, cell: Cell) -> DrawnBoard:
        """The cell joins a neighbour's region, or a line of walls or some of its own come or go."""
        random, board = self.random, case.board
        beside, chance = board.neighbours(cell), random.random()
        if chance < 0.4:
            region = board.region_of.get(random.choice(beside), ())
            walls = [b for b in beside if (edge(cell, b) in board.walls) == (b in region)]
            return case.with_walls_flipped(*(edge(cell, b) for b in walls))
        if chance < 0.7:
            return case.with_walls_flipped(
                *(edge(cell, b) for b in beside if random.random() < 0.4)
            )
        first, second = edge(cell, random.choice(beside))
        axis, present = int(first.row == second.row), (first, second) in board.walls
        line = [
            (a, Cell(a.row + 1 - axis, a.col + axis)) for a in board.cells if a[axis] == first[axis]
        ]
        return case.with_walls_flipped(*(w for w in line if (w in board.walls) == present))
