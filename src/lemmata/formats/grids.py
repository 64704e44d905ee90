"""Boards of grid puzzles: as the contents of a link or a file, and as typed text."""

import csv
import re
from typing import Any

from lemmata.formats.contents import Contents, from_contents, to_contents
from lemmata_checkers.description import ANY, Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.grids.places import UNDECIDED, Marks, Places, place_text
from lemmata_checkers.grids.text import read_grid
from lemmata_checkers.links import CellTokens
from lemmata_spec.ascii.layouts import Line
from lemmata_spec.ascii.saved import blank_lines, check_one_drawing, unfenced


@from_contents.register
def _board(kind: GridKind, contents: Contents) -> tuple[GridBoard, Marks]:
    """A square's clue is a number or `?`. With none, its ground is the symbol."""
    grid: list[list[Any]] = [[kind.symbols[0]] * contents.cols for _ in range(contents.rows)]
    for (r, c), square in contents.squares.items():
        grid[r][c] = (
            square.ground if square.clue is None else "?" if square.clue == ANY else square.clue
        )
    board = GridBoard(kind, tuple(map(tuple, grid)))
    if kind.places is Places.EDGES:
        return board, Marks(dict.fromkeys(contents.lines, 1))
    unfilled = UNDECIDED if _writes_zero(kind) else 0
    start = {cell: xs[0] if len(xs) == 1 else unfilled for cell, xs in board.ranges.items()}
    return board, Marks(start | contents.answers)


@to_contents.register
def _contents(board: GridBoard, drawing: Any) -> Contents:
    kind, contents = board.kind, Contents(board.rows, board.cols)
    if len(board.clues) < board.rows * board.cols:
        raise BadInput("puzz.link has only rectangular boards")
    for cell, clue in board.clues.items():
        if clue != kind.symbols[0]:
            number = ANY if clue == "?" else clue
            contents.squares[cell] = (
                Square(".", number) if isinstance(number, int) else Square(number)
            )
    if drawing is None:
        return contents
    marks = kind.as_witness(drawing)
    for place in marks:
        if marks[place] not in (UNDECIDED, *board.ranges.get(place, ())):
            raise BadInput(f"a pzprv3 file cannot hold what is drawn at {place_text(place)}")
    if kind.places is Places.EDGES:
        contents.lines = frozenset(marks)
    else:
        written = range(not _writes_zero(kind), len(kind.marks))
        free = (cell for cell, values in board.ranges.items() if len(values) > 1)
        contents.answers = {Cell(*cell): marks[cell] for cell in free if marks[cell] in written}
    return contents


def _writes_zero(kind: GridKind) -> bool:
    """Whether 0 is drawn like any other value, so that an empty cell has none."""
    blocks = kind.link.file if kind.link else ()
    return any(type(block) is CellTokens and 0 in block.answers.values() for block in blocks)


def read_saved_grid(kind: GridKind, text: str) -> tuple[GridBoard, Marks | None]:
    """It may stand in Markdown, under a title, or in the cells of a spreadsheet."""
    lines = unfenced(text, "board").splitlines()
    raw = [line.partition("//")[0] for line in lines]
    rows = [Line(number, line) for number, line in enumerate(raw, 1) if line.strip(" \xa0")]
    if rows[1:] and _is_title(rows[0].text, kind):
        raw[rows.pop(0).number - 1] = ""
    end = next((i for i, row in enumerate(rows) if "answer" in row.text.lower()), len(rows))
    for row, cells in zip(rows, _as_table(rows[:end], kind), strict=False):
        raw[row.number - 1] = " ".join(cell or kind.symbols[0] for cell in cells)
    check_one_drawing(rows[:end], blank_lines(lines), "board")
    return read_grid(kind, "\n".join(raw))


def _is_title(text: str, kind: GridKind) -> bool:
    """Whether its words have three letters or more that mean nothing on a board of this kind."""
    letters = "".join(re.findall(r"[^\W\d_]{3,}", text)).lower()
    return len(set(letters) - set((kind.symbols + kind.marks).lower())) >= 3


def _as_table(rows: list[Line], kind: GridKind) -> list[list[str]]:
    """The cells of each row, if a spreadsheet's separator parts them all. Otherwise it is empty."""
    for separator in (x for x in "\t;," if x not in kind.symbols + kind.marks):
        if not rows or not all(separator in row.text.strip(" ") for row in rows):
            continue
        read = csv.reader((row.text for row in rows), delimiter=separator)
        table = [[cell.strip() for cell in cells] for cells in read]
        if all(len(cell) <= 1 or cell.isdigit() for cells in table for cell in cells):
            borders = table[0], table[-1], *([cells[i] for cells in table] for i in (0, -1))
            if not all(map(any, borders)):
                cure = f"write {kind.symbols[0]} in it, or delete it"
                raise BadInput(f"a row or column is empty; {cure}")
            return table
    return []
