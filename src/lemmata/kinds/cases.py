"""A board with a loop on it, and the changes by which a search gets from one to another."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from lemmata.kinds.faces import faces_inside, loop_round
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Edge
from lemmata_checkers.loops import Loop

# What a repeated row or column holds in place of a square of the original.
Fill = Callable[[Square], Square]


@dataclass(frozen=True)
class DrawnBoard:
    """A change that gives no board, such as a region with two numbers, raises BadInput."""

    board: Board
    faces: int = 0  # those that the loop encloses, as `lemmata.kinds.faces` has them

    @staticmethod
    def of(board: Board, loop: Loop) -> "DrawnBoard":
        return DrawnBoard(board, faces_inside(loop, board.rows, board.cols))

    @cached_property
    def loop(self) -> Loop:
        return loop_round(self.faces, self.board.rows, self.board.cols)

    @property
    def shape(self) -> tuple[int, int]:
        return self.board.rows, self.board.cols

    def with_square(self, cell: Cell, square: Square) -> "DrawnBoard":
        rows = list(self.board.squares)
        rows[cell.row] = (*rows[cell.row][: cell.col], square, *rows[cell.row][cell.col + 1 :])
        return DrawnBoard(replace(self.board, squares=tuple(rows)), self.faces)

    def with_walls_flipped(self, *walls: Edge) -> "DrawnBoard":
        return DrawnBoard(replace(self.board, walls=self.board.walls ^ set(walls)), self.faces)

    def with_face_flipped(self, face: Cell) -> "DrawnBoard":
        """A face off the board stands for the nearest one."""
        rows, cols = self.shape
        r, c = min(max(face.row, 0), rows - 2), min(max(face.col, 0), cols - 2)
        return DrawnBoard(self.board, self.faces ^ 1 << r * cols + c)

    def repeated(
        self, axis: int, start: int, width: int, times: int, fill: Fill | None = None
    ) -> "DrawnBoard":
        """With a band of rows (axis 0) or columns so many times over; 0 times takes it out."""
        lines = [list(range(size)) for size in self.shape]
        lines[axis][start : start + width] *= times
        return self.picked(lines[0], lines[1], fill)

    def picked(
        self, rows: Sequence[int], cols: Sequence[int], fill: Fill | None = None
    ) -> "DrawnBoard":
        """The board made of these rows and columns. With a `fill`, a repeat adds no wall."""
        if min(len(rows), len(cols)) < 2:
            raise BadInput("no loop fits on this board")
        old, width, height, span = self.board, len(cols), len(rows), self.board.cols
        # Going by the last of the repeats leaves what comes after them as it was.
        last_row, last_col = ({x: i for i, x in enumerate(lines)} for lines in (rows, cols))
        first_row, first_col = ({x: i for i, x in [*enumerate(ls)][::-1]} for ls in (rows, cols))
        squares, walls, faces = [], set(), 0
        for i, r in enumerate(rows):
            row = [old.squares[r][c] for c in cols]
            for j, c in enumerate(cols):
                if fill and (first_row[r] != i or first_col[c] != j):
                    row[j] = fill(row[j])
                east, south = j + 1 < width, i + 1 < height
                if east and south:
                    faces |= (self.faces >> r * span + c & 1) << i * width + j
                if east and ((r, c), (r, c + 1)) in old.walls and not (fill and last_col[c] > j):
                    walls.add((Cell(i, j), Cell(i, j + 1)))
                if south and ((r, c), (r + 1, c)) in old.walls and not (fill and last_row[r] > i):
                    walls.add((Cell(i, j), Cell(i + 1, j)))
            squares.append(row)
        if old.kind.on_lines:
            blank = Square(old.kind.grounds[0])
            squares = [*([*row[:-1], blank] for row in squares[:-1]), [blank] * width]
        return DrawnBoard(Board(old.kind, tuple(map(tuple, squares)), frozenset(walls)), faces)

    def simpler(self) -> Iterator["DrawnBoard"]:
        """Smaller boards first, then plainer ones, then shorter loops."""
        board, blank = self.board, Square(self.board.kind.grounds[0])
        for width in 16, 4, 2, 1:
            for axis, size in enumerate(self.shape):
                for start in range(0, size - width + 1, max(width // 2, 1)):
                    with suppress(BadInput):
                        yield self.repeated(axis, start, width, 0)
        for cell in board.cells:
            for square in dict.fromkeys([blank, Square(board[cell].ground)]):
                if board[cell] not in (blank, square):
                    with suppress(BadInput):
                        yield self.with_square(cell, square)
        for wall in sorted(board.walls):
            with suppress(BadInput):
                yield self.with_walls_flipped(wall)
        flips = map(self.with_face_flipped, self.loop)
        yield from (other for other in flips if len(other.loop) < len(self.loop))


def flipped_near(case: DrawnBoard, cell: Cell, random: Random) -> DrawnBoard:
    """Flip a face at the cell. If that splits the loop, a second flip may join it elsewhere."""

    def flipped(case: DrawnBoard, at: Cell) -> DrawnBoard:
        return case.with_face_flipped(Cell(*(x - random.randrange(2) for x in at)))

    other = flipped(case, cell)
    if other.loop and random.random() < 0.7:
        return other
    for reach in 1, 1, 2, 2, 3, 3:
        twice = flipped(other, Cell(*(x + random.randint(-reach, reach) for x in cell)))
        if twice.loop and twice != case:
            return twice
    return other
