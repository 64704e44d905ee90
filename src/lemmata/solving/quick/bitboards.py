"""Sets of cells as integers. The cell (r, c) has the bit (r + 1) * width + c.

A row has one spare bit, and there is a spare row above and below, so that a shift by one step
never carries a cell onto another.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain
from typing import TypeVar

from lemmata.solving.readers import ONE
from lemmata_checkers.description import Square

MOST_CELLS = 40_000

Item = TypeVar("Item")


class Unsuitable(Exception):
    """The trusted encoder is to take this board."""


def positions(bits: int) -> list[int]:
    """The bits that are set, lowest first. String methods find them far sooner than a loop."""
    gaps = bin(bits)[:1:-1].replace("1", "\n").splitlines(True) if bits else ()
    return list(accumulate(map(len, gaps), initial=-1))[1:]


def spread(size: int, default: Item, *filled: tuple[Iterable[int], Iterable[Item]]) -> list[Item]:
    """A list with these items at these positions."""
    found = [default] * size
    for places, items in filled:
        for place, item in zip(places, items, strict=False):
            found[place] = item
    return found


class Frame:
    """The layout of one board's cells as bits. A cell's *place* is the number of its bit."""

    def __init__(self, rows: int, cols: int) -> None:
        if rows * cols > MOST_CELLS:
            raise Unsuitable
        self.rows, self.cols, self.width = rows, cols, cols + 1
        self.size = (rows + 2) * self.width
        self.cells = int(("0" + "1" * cols) * rows, 2) << self.width
        self.steps = -self.width, 1, self.width, -1  # for each heading: north, east, south, west

    def place(self, cell: tuple[int, int]) -> int:
        return (cell[0] + 1) * self.width + cell[1]

    def of(self, places: Iterable[int]) -> int:
        """The set of the cells at these places."""
        digits = bytearray(b"0" * self.size)
        for place in places:
            digits[place] = ONE
        return int(digits[::-1], 2)

    def by_square(self, squares: Sequence[Sequence[Square]]) -> dict[Square, int]:
        """The cells that hold each square, in the order in which the squares first occur."""
        code = {
            square: i for i, square in enumerate(dict.fromkeys(chain.from_iterable(squares)), 1)
        }
        if len(code) > 255:
            raise Unsuitable
        text = b"\0".join([bytes(map(code.__getitem__, row)) for row in squares])[::-1]
        tables = (b"0" * i + b"1" + b"0" * (255 - i) for i in code.values())
        return {
            s: int(text.translate(t), 2) << self.width for s, t in zip(code, tables, strict=True)
        }


def where(cells: dict[Square, int], test: Callable[[Square], bool]) -> int:
    """The cells whose squares pass the test, given those of each square."""
    return sum([bits for square, bits in cells.items() if test(square)])
