"""What a link or a pzprv3 file holds, before it is a puzzle of any type.

Each type of puzzle registers how it is made from `Contents`, and how they are made from it.
"""

from dataclasses import dataclass, field, replace
from functools import singledispatch
from typing import Any

from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.description import Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Edge, Point, Segments, is_grid_edge
from lemmata_checkers.links import CellTokens, Link
from lemmata_checkers.loops import as_drawing, trace
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles.slant import Slant, SlantKind, diagonals
from lemmata_spec.ascii import clue_cell, with_region_clues


@dataclass
class Contents:
    rows: int
    cols: int
    full: bool = False
    squares: dict[Cell, Square] = field(default_factory=dict)  # but for the blank ones
    walls: Segments = frozenset()
    # The clue of each region in the order of their first cells, where they are not in `squares`.
    region_clues: dict[int, int] | None = None
    regions: int = 0  # how many there are, for a writer
    # The answer: the sides with a line on or across them, and the values put in cells.
    lines: Segments = frozenset()
    answers: dict[Cell, int] = field(default_factory=dict)


@singledispatch
def from_contents(kind: Problem, contents: Contents) -> tuple[Puzzle, Any]:
    """The puzzle, and the answer drawn in it."""
    raise BadInput(f"puzz.link has no format for {kind.title}")


@singledispatch
def to_contents(puzzle: Puzzle, drawing: Any) -> Contents:
    """The drawing may be None."""
    raise BadInput(f"puzz.link has no format for {puzzle.problem.title}")


@from_contents.register
def _board(kind: LoopKind, contents: Contents) -> tuple[Board, Segments]:
    rows = contents.rows + kind.on_lines
    cols = contents.cols + kind.on_lines
    blank = Square(kind.grounds[0])
    squares = [[blank] * cols for _ in range(rows)]
    regional = kind.description.numbered_regions
    for (r, c), square in contents.squares.items():
        squares[r][c] = Square(square.ground) if regional else square
    board = Board(kind, tuple(map(tuple, squares)), contents.walls, contents.full)
    if contents.region_clues:
        clues = {board.regions[i]: clue for i, clue in contents.region_clues.items()}
        board = with_region_clues(board, clues)
    elif regional:
        board = _number_regions(board, contents.squares)
    if kind.on_lines:
        return board, frozenset((b, Cell(a.row + 1, a.col + 1)) for a, b in contents.lines)
    for a, b in sorted(pair for pair in contents.lines if not is_grid_edge(pair, rows, cols)):
        raise BadInput(f"the line leaves the board at {b if min(a) < 0 else a}")
    if (shaded := _shaded(board, contents.lines)) is None:
        return board, contents.lines
    return board, contents.lines | {(cell, cell) for cell in shaded ^ contents.answers.keys()}


@to_contents.register
def _board_contents(board: Board, drawing: Any) -> Contents:
    kind, lines = board.kind, as_drawing(drawing or ())
    wrong = {a for a, b in lines if a == b and _shades(kind.link)}
    lines -= {(cell, cell) for cell in wrong}
    if not all(is_grid_edge(pair, board.rows, board.cols) for pair in lines):
        raise BadInput("a pzprv3 file cannot hold a line that is no segment of the board")
    contents = Contents(*board.shape, board.full, walls=board.walls, lines=lines)
    contents.answers = dict.fromkeys((_shaded(board, lines) or set()) ^ wrong, 1)
    if kind.on_lines:
        contents.lines = frozenset(map(_side_under, lines))
    if kind.description.numbered_regions:
        clues, contents.regions = board.region_clues, len(board.regions)
        contents.region_clues = {i: clues[r] for i, r in enumerate(board.regions) if r in clues}
        bare = tuple(tuple(Square(square.ground) for square in row) for row in board.squares)
        board = with_region_clues(replace(board, squares=bare), clues)
    blank = Square(kind.grounds[0])
    for r, row in enumerate(board.squares):
        contents.squares |= {Cell(r, c): square for c, square in enumerate(row) if square != blank}
    return contents


def _side_under(segment: Edge) -> Edge:
    """The two faces that a segment between two points parts."""
    a, b = segment
    return Cell(b.row - 1, b.col - 1), a


def _shades(link: Link | None) -> bool:
    return link is not None and any(
        type(block) is CellTokens and block.answers for block in link.file
    )


def _shaded(board: Board, lines: Segments) -> set[Cell] | None:
    """Where a file shows the blank cells that a finished loop misses: those cells."""
    if not _shades(board.kind.link) or not (loop := trace(lines)[0]):
        return None
    return {cell for cell in board.cells if board[cell] == Square(board.kind.grounds[0])} - {*loop}


def _number_regions(board: Board, squares: dict[Cell, Square]) -> Board:
    """A clue counts anywhere in its region. Of several, puzz.link shows the one in its place."""
    written = {cell: s.number for cell, s in squares.items() if s.number is not None}
    clues = {}
    for region in board.regions if written else ():
        place = clue_cell(region)
        found = {written[place]} if place in written else set(map(written.get, region))
        numbers = sorted(clue for clue in found if clue is not None)
        if len(numbers) > 1:
            raise BadInput(f"the region of {place} has two different clues")
        if numbers:
            clues[region] = numbers[0]
    return with_region_clues(board, clues) if clues else board


@from_contents.register
def _slant(kind: SlantKind, contents: Contents) -> tuple[Slant, Any]:
    clues = {Point(*point): square.numbers[0] for point, square in contents.squares.items()}
    drawing = frozenset(diagonals(cell)[value] for cell, value in contents.answers.items())
    return Slant(contents.rows, contents.cols, clues), drawing


@to_contents.register
def _slant_contents(board: Slant, drawing: Any) -> Contents:
    squares = {Cell(*point): Square(".", clue) for point, clue in board.clues.items()}
    contents, drawn = Contents(board.rows, board.cols, squares=squares), as_drawing(drawing or ())
    for cell in board.cells if drawn else ():
        for value in (i for i, diagonal in enumerate(diagonals(cell)) if diagonal in drawn):
            if contents.answers.setdefault(cell, value) != value:
                raise BadInput(f"a pzprv3 file cannot hold both diagonals of the cell {cell}")
    return contents
