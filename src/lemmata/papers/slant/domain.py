"""Slant boards, bare or with a witness."""

from collections.abc import Iterable
from typing import Any

from lemmata.domains.base import domain_for
from lemmata.papers.slant import families
from lemmata.papers.slant.boards import OnBoards, symbolic_drawing
from lemmata.papers.slant.shrinking import Layers
from lemmata.work import charge
from lemmata_checkers.puzzles.slant import Slant
from lemmata_spec.domain import Fresh, View
from lemmata_spec.slant.cases import BoardWithWitness


@domain_for(Slant)
class SlantBoards(OnBoards[Slant]):
    def expand(self, item: Any) -> Iterable[Slant]:
        # There is one blank board of a size, and a claim about it has to look at every cell.
        charge(40 * item[0].rows * item[0].cols)
        return super().expand(item)

    def symbolic(self, fresh: Fresh) -> tuple[Slant, str]:
        return self.symbolic_board(fresh)

    def split(self, value: Slant) -> tuple[Slant, Layers]:
        return value, ()

    def join(self, board: Slant, layers: Layers) -> Slant:
        return board


@domain_for(BoardWithWitness)
class BoardsWithWitness(OnBoards[BoardWithWitness]):
    caveat = "relative to the solver"

    def symbolic(self, fresh: Fresh) -> tuple[BoardWithWitness, str]:
        """The witness is symbolic too, so no solver is needed."""
        board, covered = self.symbolic_board(fresh)
        return BoardWithWitness(board, frozenset(symbolic_drawing(fresh, board, True))), covered

    def split(self, value: BoardWithWitness) -> tuple[Slant, Layers]:
        return value.board, ()

    def join(self, board: Slant, layers: Layers) -> BoardWithWitness:
        return BoardWithWitness(board, families.witness(board))

    def views(self, value: BoardWithWitness) -> list[View]:
        return [View(value.board, value.witness or None)]
