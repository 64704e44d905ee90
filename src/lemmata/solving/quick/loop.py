"""A loop puzzle as a formula over what narrowing has left open."""

from functools import cached_property
from itertools import repeat

from lemmata.solving.quick.bitboards import Frame, Unsuitable, positions, spread
from lemmata.solving.quick.conditions import QuickConditions
from lemmata.solving.quick.degrees import degree_clauses
from lemmata.solving.quick.formula import QuickFormula
from lemmata.solving.quick.label_clauses import label_clauses
from lemmata.solving.quick.labels import Labels
from lemmata.solving.quick.pieces import ES, NE, NW, SW, Pieces, piece_of
from lemmata.solving.quick.regions import region_clauses
from lemmata.solving.quick.restated import description_for
from lemmata_checkers.board import Board
from lemmata_checkers.description import RegionRules, Square, any_loop
from lemmata_checkers.encoding.formula import TRUE, Clause, Formula
from lemmata_checkers.measuring import conditions
from lemmata_checkers.puzzles import is_shipped
from lemmata_checkers.quantities import Shows

# The trusted encoder makes one edge of each straight run, which pays if most cells are crossable.
MOST_CROSSABLE = 0.6


class QuickLoop(QuickFormula):
    """Making one raises Unsuitable if the board is better left to the trusted encoder."""

    def __init__(self, board: Board, deadline: float | None = None) -> None:
        super().__init__(deadline)
        board.check_covered()
        self.rules = rules = description_for(board)
        crossable = filter(rules.crossable, board.alphabet)
        crossings = sum([row.count(s) for s in crossable for row in board.squares])
        if crossings / board.rows / board.cols > MOST_CROSSABLE:
            raise Unsuitable
        self.board, self.frame = board, (frame := Frame(board.rows, board.cols))
        self.squares = frame.by_square(board.squares)
        self.pieces = pieces = Pieces(board, frame, self.squares)
        self.labels: dict[int, list[int]] = {}  # those of each segment
        self._own_pieces()
        labels, possible = None, pieces.narrow()
        if possible and rules.automaton is not any_loop:
            labels = Labels(board, pieces, self._reads())
            possible = labels.narrow(self.check_room)
        possible = possible and not pieces.unbalanced()
        if not possible:
            self.clauses.append((-TRUE,))
            pieces.may_east = pieces.may_south = pieces.east = pieces.south = 0
        elif pieces.crossable & (pieces.may[NE] | pieces.may[NW] | pieces.may[ES] | pieces.may[SW]):
            raise Unsuitable
        self.east = self._segments(pieces.may_east, pieces.east)
        self.south = self._segments(pieces.may_south, pieces.south)
        self.open_segments = range(TRUE + 1, self.variables + 1)
        # With nothing open there is one drawing to try, and the rules can say whether it will do.
        self.settled = not self.open_segments and is_shipped(board.kind)
        if self.settled or not possible:
            return
        # For each heading, and each cell: the literal of the segment that leaves it that way.
        self.sides = [-TRUE] * frame.width + self.south, self.east, self.south, [-TRUE, *self.east]
        # For each cell: the literal that the loop visits it, or 0 if none has been needed.
        self.visits = spread(frame.size, 0, (positions(pieces.needed), repeat(TRUE)))
        if rules.regions != RegionRules():
            region_clauses(self, rules.regions)
        degree_clauses(self)
        if labels is not None:
            label_clauses(self, labels)
        if rules.around_square or rules.around_wall or rules.in_region:
            QuickConditions(self).require_all()

    @cached_property
    def held_back(self) -> list[Clause]:
        """A segment has at most one label."""
        rest = Formula(self.deadline)
        rest.variables = self.variables
        for labels in self.labels.values():
            rest.at_most(1, labels)
        return rest.clauses

    def around(self, place: int) -> tuple[int, int, int, int]:
        north, east, south, west = self.sides
        return north[place], east[place], south[place], west[place]

    def visited(self, place: int) -> int:
        """The literal that the loop visits this cell."""
        if not self.visits[place]:
            self.visits[place] = self.any(self.around(place))
        return self.visits[place]

    def _own_pieces(self) -> None:
        """Conditions on a square's own piece are applied at once."""
        if (hook := self.rules.around_square) is not None:
            for square, cells in self.squares.items():
                for c in conditions(hook, square):
                    if type(c) is Shows and c.on is None:
                        for piece in self.pieces.may.keys() - map(piece_of, c.pieces):
                            self.pieces.may[piece] &= ~cells

    def _reads(self) -> dict[Square, int]:
        """The cells by the square that the automaton reads there, with their region's clue."""
        board, frame = self.board, self.frame
        if not board.kind.description.numbered_regions or not board.clues:
            return self.squares
        numbered: dict[int, list[int]] = {}
        for region, clue in board.region_clues.items():
            numbered.setdefault(clue, []).extend(map(frame.place, region))
        by_clue: dict[int | None, int] = {n: frame.of(places) for n, places in numbered.items()}
        by_clue[None], reads = ~sum(by_clue.values()), dict[Square, int]()
        for square, cells in self.squares.items():
            for number, region_cells in by_clue.items():
                read = Square(square.ground, number)
                reads[read] = reads.get(read, 0) | cells & region_cells
        return reads

    def _segments(self, possible: int, drawn: int) -> list[int]:
        """The literal of the segment at each place. Only the open ones get a variable."""
        free = positions(possible & ~drawn)
        given = positions(drawn), repeat(TRUE)
        return spread(self.frame.size, -TRUE, given, (free, self.fresh(len(free))))
