"""What the Slant domains share: how boards are listed, sampled and shrunk."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import combinations, product
from math import prod
from random import Random
from typing import Any, TypeVar

from lemmata.domains.base import Registered
from lemmata.domains.grids import Shape, random_shape, shapes_by_area, unchecked
from lemmata.effort import Effort
from lemmata.papers.slant import families, shrinking
from lemmata.papers.slant.shrinking import Layers
from lemmata_checkers.puzzles.slant import Diagonal, Slant, diagonals
from lemmata_spec.domain import Fresh, Level, View
from lemmata_spec.slant.cases import ANY_CLUES, NO_CLUES, Clues
from lemmata_spec.slant.definitions import points
from lemmata_spec.verify.wording import some

Value = TypeVar("Value")

# Shapes for CrossHair. No cycle fits in less than 2x2, but clues soon make too many paths.
SYMBOLIC_BLANK = ((2, 2), (2, 3), (3, 2), (3, 3))
SYMBOLIC_CLUED = ((1, 1), (1, 2), (2, 2))


class OnBoards(Registered[Value]):
    """What the Slant domains share. A value is a board and some layers of diagonals."""

    most_clues = 0  # in a listing; with 0, any number

    def __init__(self, shape: type[Value], marks: Sequence[object], effort: Effort) -> None:
        super().__init__(shape, marks, effort)
        self.clues = self.mark(Clues) or ANY_CLUES
        self.widest = self.sizes.sampled or effort.pick((6, 6), (8, 8), (10, 10))
        usual = SYMBOLIC_BLANK if self.clues is NO_CLUES else SYMBOLIC_CLUED
        self.shapes = (self.sizes.symbolic,) if self.sizes.symbolic else usual
        self.rounds = len(self.shapes)

    def listings(self) -> dict[str, Iterator[Level]]:
        """Boards large enough for a cycle have too many sets of clues, unless those are few."""
        if self.clues is NO_CLUES:
            return super().listings()
        sparse = copy(self)
        sparse.most_clues = 2
        return {"": self.levels(), "with at most two clues": sparse.levels()}

    def count(self, blank: Slant) -> int:
        """About how many values there are of this size."""
        allowed = [[len(rule(blank, p)) for p in points(blank)] for rule in self.clues.rules]
        if self.most_clues:
            return sum(sum(counts) ** self.most_clues // 2 + 1 for counts in allowed)
        return sum(prod(n + 1 for n in counts) for counts in allowed)

    def items(self, blank: Slant) -> Iterable[Any]:
        """Each board of this size, as the blank one and its clues. That is cheap to skip."""
        for rule in self.clues.rules:
            options = [[(p, k) for k in rule(blank, p)] for p in points(blank) if rule(blank, p)]
            for places in self.few(options):
                yield from ((blank, clues) for clues in product(*places))

    def few(self, places: Collection[Any]) -> Iterator[tuple[Any, ...]]:
        """The sets of places that may have a clue."""
        sizes = range((self.most_clues or len(places)) + 1)
        return (chosen for size in sizes for chosen in combinations(places, size))

    def board(self, item: Any) -> Slant:
        blank, clues = item
        return Slant(blank.rows, blank.cols, dict(clues))

    def random(self, rng: Random, blank: Slant) -> Value:
        return self.join(families.random_board(rng, blank, rng.choice(self.clues.rules)), ())

    def split(self, value: Value) -> tuple[Slant, Layers]:
        raise NotImplementedError

    def join(self, board: Slant, layers: Layers) -> Value:
        raise NotImplementedError

    def levels(self) -> Iterator[Level]:
        if self.clues is NO_CLUES:
            for area, shapes in shapes_by_area():
                yield self._level(f"up to {some(area, 'cell')}", shapes)
            return
        # Boards with clues go by their points, squarest first, or thin ones take the budget.
        done = ""
        for area, shapes in shapes_by_area():
            wide = [(n - 1, m - 1) for n, m in shapes if 1 < n <= m]
            for rows, cols in wide:
                last = (rows, cols) == wide[-1]
                done = f"up to {area} points" if last else f"{done}, and {rows}x{cols} cells"
                yield self._level(done, dict.fromkeys([(rows, cols), (cols, rows)]))

    def _level(self, bound: str, shapes: Iterable[Shape]) -> Level:
        blanks = [Slant(*shape) for shape in shapes]
        return Level(bound, partial(self._of_sizes, blanks), sum(map(self.count, blanks)))

    def _of_sizes(self, blanks: list[Slant]) -> Iterator[Any]:
        return (item for blank in blanks for item in self.items(blank))

    def expand(self, item: Any) -> Iterable[Value]:
        return (self.join(self.board(item), ()),)

    def sample(self, rng: Random, size: int) -> Value:
        return self.random(rng, Slant(*random_shape(rng, size, self.widest)))

    def symbolic_board(self, fresh: Fresh) -> tuple[Slant, str]:
        rows, cols = self.shapes[min(fresh.round, self.rounds - 1)]
        clues = {}
        if self.clues is not NO_CLUES:
            blank = Slant(rows, cols)
            rule = self.clues.rules[fresh.integer(0, len(self.clues.rules) - 1)]
            for point in points(blank):
                if (allowed := rule(blank, point)) and fresh.boolean():
                    clues[point] = _symbolic_clue(fresh, allowed)
        return unchecked(Slant, rows=rows, cols=cols, clues=clues), f"every {rows}x{cols} board"

    def smaller(self, value: Value) -> Iterator[Value]:
        return (self.join(*parts) for parts in shrinking.smaller(*self.split(value)))

    def size(self, value: Value) -> tuple[int, ...]:
        return shrinking.size(*self.split(value))

    def views(self, value: Value) -> list[View]:
        board, layers = self.split(value)
        return [View(board, frozenset(layers[0]) if layers else None)]


def _symbolic_clue(fresh: Fresh, allowed: Sequence[int]) -> int:
    # Every test tells two or three numbers apart, so there a symbol saves no path and costs time.
    if len(allowed) <= 3:
        return list(allowed)[fresh.integer(0, len(allowed) - 1)]
    return fresh.integer(min(allowed), max(allowed))


def symbolic_drawing(fresh: Fresh, board: Slant, filled: bool) -> list[Diagonal]:
    cells = (cell for cell in board.cells if filled or not fresh.boolean())
    return [diagonals(cell)[1] if fresh.boolean() else diagonals(cell)[0] for cell in cells]
