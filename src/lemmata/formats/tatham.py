"""Slant in Simon Tatham's puzzle collection: game IDs, `widthxheight:clues`, and save files."""

import re
from string import ascii_lowercase

from lemmata.formats import pzpr
from lemmata.formats.bodies import write_run
from lemmata_checkers.description import ANY
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Point
from lemmata_checkers.puzzles.slant import Diagonal, Diagonals, Slant, diagonals

# The web version puts the ID after the address of its page.
START = re.compile(
    r"(?:\S{0,200}/slant\.html#)?([0-9]+)(?:x([0-9]+))?(?:d[eh])?(:|#|%3a|%23)", re.IGNORECASE
)
SAVE_FILE = "SAVEFILE:"
NEEDED_RECORDS = "GAME", "CPARAMS", "DESC", "NSTATES", "STATEPOS"


def read(game_id: str) -> Slant:
    start = START.match(game_id)
    if start is None:
        raise BadInput("a game ID starts with its size, as in 3x2:0b1a3d2a")
    if start[3] in ("#", "%23"):
        raise BadInput("this is a random seed and holds no clues; copy the game ID, which has a :")
    rows, cols = pzpr.size(start[2] or start[1], start[1])
    _check_sides(rows, cols)
    clues, at, points = {}, 0, (rows + 1) * (cols + 1)
    for mark in game_id[start.end() :].strip().lower():
        if at >= points:
            raise BadInput(f"surplus text: the ID covers more than the board's {points} points")
        if mark in "01234":
            clues[Point(*divmod(at, cols + 1))] = int(mark)
            at += 1
        elif mark in ascii_lowercase:
            at += ascii_lowercase.index(mark) + 1
        else:
            raise BadInput(f"{mark!r} cannot be in a game ID, whose clues are 0 to 4")
    if at != points:
        cause = "is cut off" if at < points else "runs past the end"
        raise BadInput(f"the ID {cause}: it covers {at} points, and the board has {points}")
    return Slant(rows, cols, clues)


def read_save_file(text: str) -> tuple[Slant, Diagonals]:
    """The game, with the diagonals as they stood when it was saved: moves that were undone go."""
    records = []
    for number, line in enumerate(text.splitlines(), 1):
        found = re.fullmatch(r"([A-Z]+)\s*:([0-9]{1,9}):(.*)", line)
        if line and not found:
            raise BadInput(f"line {number}: a record of a save file is KEY:length:value")
        if found and int(found[2]) != len(found[3].encode()) and found[1] != "SEED":
            raise BadInput(f"line {number}: this record is cut off, or was edited")
        records += [(found[1], found[3])] if found else []
    values = dict(records)
    if missing := [key for key in NEEDED_RECORDS if key not in values]:
        raise BadInput(f"the save file is cut off: it has no {missing[0]}")
    if values["GAME"] != "Slant":
        raise BadInput(f"this is a save file of {values['GAME'][:30]}; only Slant's can be read")
    board = read(f"{values['CPARAMS']}:{values['DESC']}")
    moves = [(key, move) for key, move in records if key in ("MOVE", "SOLVE", "RESTART")]
    states = [str(n) for n in range(1, len(moves) + 2)]
    if values["NSTATES"] != states[-1] or values["STATEPOS"] not in states:
        raise BadInput("the save file is cut off: it does not have all of its moves")
    drawn: dict[Cell, Diagonal | None] = {}
    for key, move in moves[: int(values["STATEPOS"]) - 1]:
        if key == "RESTART":
            drawn.clear()
            continue
        for part in move.removeprefix("S").strip(";").split(";"):
            found = re.fullmatch(r"([\\/C])([0-9]{1,9}),([0-9]{1,9})", part)
            if not found or int(found[2]) >= board.cols or int(found[3]) >= board.rows:
                raise BadInput(f"{part[:20]!r} is no move on this board")
            cell = Cell(int(found[3]), int(found[2]))
            drawn[cell] = dict(zip("\\/", diagonals(cell), strict=True)).get(found[1])
    return board, frozenset(filter(None, drawn.values()))


def to_game_id(board: Slant) -> str:
    _check_sides(board.rows, board.cols)
    if ANY in board.clues.values():
        raise BadInput("a game ID cannot hold the clue ?")
    parts, at = [f"{board.cols}x{board.rows}:"], 0
    for point, clue in board.clues.items():
        place = point.row * (board.cols + 1) + point.col
        parts += [write_run(place - at, ascii_lowercase), str(clue)]
        at = place + 1
    return "".join(parts) + write_run((board.rows + 1) * (board.cols + 1) - at, ascii_lowercase)


def _check_sides(rows: int, cols: int) -> None:
    if min(rows, cols) < 2:
        raise BadInput("a game ID needs a width and a height of at least 2")
