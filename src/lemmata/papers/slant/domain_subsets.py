"""A Slant board with a subset of its matroids' elements."""

from collections.abc import Iterable, Iterator
from itertools import compress, product
from random import Random
from typing import Any

from lemmata.domains.base import domain_for
from lemmata.papers.slant.boards import OnBoards
from lemmata.papers.slant.shrinking import Layers
from lemmata.pictures.views import views_text
from lemmata_checkers.matroids import elements, ring
from lemmata_checkers.puzzles.slant import Slant
from lemmata_spec.domain import Fresh
from lemmata_spec.slant.cases import BoardWithElements


@domain_for(BoardWithElements)
class Subsets(OnBoards[BoardWithElements]):
    def count(self, blank: Slant) -> int:
        return super().count(blank) << len(elements(blank))

    def expand(self, item: Any) -> Iterable[BoardWithElements]:
        board = self.board(item)
        ground = elements(board)
        subsets = (compress(ground, bits) for bits in product((0, 1), repeat=len(ground)))
        return (BoardWithElements(board, frozenset(subset)) for subset in subsets)

    def random(self, rng: Random, blank: Slant) -> BoardWithElements:
        board, share = super().random(rng, blank).board, rng.random()
        return BoardWithElements(
            board, frozenset(e for e in elements(board) if rng.random() < share)
        )

    def symbolic(self, fresh: Fresh) -> tuple[BoardWithElements, str]:
        board, covered = self.symbolic_board(fresh)
        return BoardWithElements(
            board, frozenset([e for e in elements(board) if fresh.boolean()])
        ), covered

    def split(self, value: BoardWithElements) -> tuple[Slant, Layers]:
        return value.board, [[(e[0], e[1]) for e in sorted(value.elements) if len(e) == 2]]

    def join(self, board: Slant, layers: Layers) -> BoardWithElements:
        return BoardWithElements(board, frozenset(layers[0] if layers else ()))

    def smaller(self, value: BoardWithElements) -> Iterator[BoardWithElements]:
        yield from (
            BoardWithElements(value.board, value.elements - {e}) for e in sorted(value.elements)
        )
        for fewer in super().smaller(value):
            yield BoardWithElements(
                fewer.board, fewer.elements | value.elements & set(ring(fewer.board))
            )

    def size(self, value: BoardWithElements) -> tuple[int, ...]:
        return *super().size(value), len(value.elements)

    def draw(self, value: BoardWithElements) -> str:
        passed = " ".join(str(e[1]) for e in sorted(value.elements) if len(e) == 3)
        return f"{views_text(self.views(value))}\nring edges past: {passed or 'none'}"
