"""Which pieces of line each cell may still hold, and which segments may or must be drawn."""

from collections.abc import Iterable

from lemmata.solving.quick.bitboards import Frame, where
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.encoding.moves import SIDES
from lemmata_checkers.grid import Side

# A piece is a set of headings, with a bit for each: north, east, south, west.
NE, NS, NW, ES, EW, SW = PAIRS = 3, 5, 9, 6, 10, 12
EMPTY, CROSSING = 0, 15


def piece_of(sides: Iterable[Side]) -> int:
    return sum([1 << SIDES.index(side) for side in sides])


class Pieces:
    """`may` has the cells that may hold each piece.

    `may_east` and `may_south` are the cells that a segment may leave in that direction, and `east`
    and `south` are those that one must leave.
    """

    def __init__(self, board: Board, frame: Frame, squares: dict[Square, int]) -> None:
        rules, self.frame = board.kind.description, frame
        free = frame.cells & ~where(squares, rules.barred)
        self.crossable = free & where(squares, rules.crossable)
        self.may = dict.fromkeys(PAIRS, free)
        self.may[EMPTY] = 0 if board.full else frame.cells & ~where(squares, rules.must_visit)
        self.may[CROSSING] = self.crossable
        self.may_east, self.may_south = free & free >> 1, free & free >> frame.width
        self.east = self.south = 0

    def narrow(self) -> bool:
        """Drop the pieces that fit none of a neighbour's. False if some cell is left with none."""
        may, cells, width = self.may, self.frame.cells, self.frame.width
        ne, ns, nw, es, ew, sw = map(may.__getitem__, PAIRS)
        empty, cross = may[EMPTY], may[CROSSING]
        e, s, on_e, on_s, before = self.may_east, self.may_south, self.east, self.south, None
        while before != (before := (e, s, on_e, on_s)):
            n, w = s << width, e << 1
            no_n, no_e, no_s, no_w = ~(on_s << width), ~on_e, ~on_s, ~(on_e << 1)
            ne, sw = ne & n & e & no_s & no_w, sw & s & w & no_n & no_e
            nw, es = nw & n & w & no_e & no_s, es & e & s & no_n & no_w
            ns, ew = ns & n & s & no_e & no_w, ew & e & w & no_n & no_s
            empty, cross = empty & no_n & no_e & no_s & no_w, cross & n & e & s & w
            e &= (ne | es | ew | cross) & (nw | sw | ew | cross) >> 1
            s &= (es | sw | ns | cross) & (ne | nw | ns | cross) >> width
            on_e |= cells & ~(ns | nw | sw | empty) | (cells & ~(ns | ne | es | empty)) >> 1
            on_s |= cells & ~(ew | ne | nw | empty) | (cells & ~(ew | es | sw | empty)) >> width
            if on_e & ~e or on_s & ~s:
                return False
        may.update(
            zip((*PAIRS, EMPTY, CROSSING), (ne, ns, nw, es, ew, sw, empty, cross), strict=True)
        )
        self.may_east, self.may_south, self.east, self.south = e, s, on_e, on_s
        return True

    @property
    def needed(self) -> int:
        """The cells that the loop must visit."""
        return self.frame.cells & ~self.may[EMPTY]

    def unbalanced(self) -> bool:
        """A loop that cannot cross itself has as many black cells as white."""
        frame = self.frame
        rows = ("10" * frame.width)[: frame.width], ("01" * frame.width)[: frame.width]
        black = int("".join(rows * (frame.rows // 2 + 2)), 2)
        open_cells = self.may_east | self.may_south | self.may_east << 1
        open_cells |= self.may_south << frame.width
        return not self.may[CROSSING] and any(
            (self.needed & colour).bit_count() > (open_cells & ~colour).bit_count()
            for colour in (black, ~black)
        )
