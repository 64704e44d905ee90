"""Slant boards with diagonals on them, and with a plan for the rest."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, product
from math import factorial
from random import Random
from typing import Any

from lemmata.domains.base import domain_for
from lemmata.effort import Effort
from lemmata.papers.slant import families
from lemmata.papers.slant.boards import OnBoards, symbolic_drawing
from lemmata.papers.slant.shrinking import Layers
from lemmata.pictures.views import views_text
from lemmata_checkers.errors import BadInput
from lemmata_checkers.puzzles.slant import Diagonals, Slant, cell_of, diagonals
from lemmata_spec.domain import Fresh
from lemmata_spec.slant.cases import NO_CLUES, BoardWithChoices, Filling, PartialBoard
from lemmata_spec.slant.definitions import empty_cells, fillings, points


@domain_for(PartialBoard)
class Drawings(OnBoards[PartialBoard]):
    def __init__(self, shape: type[PartialBoard], marks: Sequence[object], effort: Effort) -> None:
        super().__init__(shape, marks, effort)
        self.filling = self.mark(Filling)
        if self.filling is None:
            raise BadInput(
                f"write Annotated[{shape.__name__}, Filling.ACYCLIC], or another filling"
            )
        # Clues that must be met are chosen after the diagonals, among the degrees.
        self.met = self.filling is not Filling.ACYCLIC and self.clues is not NO_CLUES
        self.filled = self.filling is Filling.SOLUTION

    def count(self, blank: Slant) -> int:
        cells = blank.rows * blank.cols
        if self.met:
            n = len(points(blank))
            return int(2**cells * (n**self.most_clues // 2 if self.most_clues else 2**n))
        return int(super().count(blank) * (2 if self.filled else 3) ** cells)

    def items(self, blank: Slant) -> Iterable[Any]:
        options = [(*(() if self.filled else (None,)), *diagonals(cell)) for cell in blank.cells]
        for board in [blank] if self.met else map(self.board, super().items(blank)):
            yield from ((board, drawn) for drawn in product(*options))

    def expand(self, item: Any) -> Iterable[PartialBoard]:
        board, drawn = item[0], frozenset(filter(None, item[1]))
        if not self.met:
            return (PartialBoard(board, drawn),)
        fitting = families.degrees(board, drawn).items()
        return (
            PartialBoard(Slant(board.rows, board.cols, dict(some)), drawn)
            for some in self.few(fitting)
        )

    def random(self, rng: Random, blank: Slant) -> PartialBoard:
        drawn = (families.random_solution if self.filled else families.near_cycle)(rng, blank)
        rule = rng.choice(self.clues.rules)
        return PartialBoard(families.clued(rng, blank, rule, drawn, spoil=not self.met), drawn)

    def symbolic(self, fresh: Fresh) -> tuple[PartialBoard, str]:
        board, covered = self.symbolic_board(fresh)
        return PartialBoard(board, frozenset(symbolic_drawing(fresh, board, self.filled))), covered

    def split(self, value: PartialBoard) -> tuple[Slant, Layers]:
        return value.board, [sorted(value.diagonals)]

    def join(self, board: Slant, layers: Layers) -> PartialBoard:
        return PartialBoard(board, frozenset(layers[0]))


@domain_for(BoardWithChoices)
class Plans(Drawings):
    def count(self, blank: Slant) -> int:
        cells = blank.rows * blank.cols
        orders = sum(factorial(cells) // factorial(drawn) for drawn in range(cells + 1))
        return int(OnBoards.count(self, blank) * 2**cells * orders)

    def expand(self, item: Any) -> Iterator[BoardWithChoices]:
        for p in super().expand(item):
            for filled in fillings(p.board, p.diagonals):
                for order in permutations(sorted(filled - p.diagonals)):
                    yield BoardWithChoices(p.board, p.diagonals, order)

    def random(self, rng: Random, blank: Slant) -> BoardWithChoices:
        p = super().random(rng, blank)
        choices = [rng.choice(diagonals(cell)) for cell in empty_cells(p.board, p.diagonals)]
        return BoardWithChoices(p.board, p.diagonals, tuple(rng.sample(choices, len(choices))))

    def symbolic(self, fresh: Fresh) -> tuple[BoardWithChoices, str]:
        board, covered = self.symbolic_board(fresh)
        left = symbolic_drawing(fresh, board, True)
        drawn: Diagonals = frozenset(d for d in left if fresh.boolean())
        left = [d for d in left if d not in drawn]
        order = [left.pop(fresh.integer(0, last)) for last in reversed(range(len(left)))]
        return BoardWithChoices(board, drawn, tuple(order)), covered

    def split(self, value: PartialBoard) -> tuple[Slant, Layers]:
        planned = value.choices if isinstance(value, BoardWithChoices) else ()
        return value.board, [sorted(value.diagonals), planned]

    def join(self, board: Slant, layers: Layers) -> BoardWithChoices:
        return BoardWithChoices(board, frozenset(layers[0]), tuple(layers[1]))

    def draw(self, value: PartialBoard) -> str:
        slopes = (
            (cell_of(d), "╱" if d[0].col > d[1].col else "╲") for d in self.split(value)[1][1]
        )
        plan = ", ".join(f"{slope} at {cell}" for cell, slope in slopes)
        return f"{views_text(self.views(value))}\nthen {plan or 'nothing'}"
