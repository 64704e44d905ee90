"""Game IDs of Slant in Simon Tatham's puzzle collection: `widthxheight:description`."""

import re
from string import ascii_lowercase

from lemmata.formats import pzpr
from lemmata.formats.bodies import write_run
from lemmata_checkers.description import ANY
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Point
from lemmata_checkers.puzzles.slant import Slant

# The web version puts the ID after the address of its page.
START = re.compile(
    r"(?:\S{0,200}/slant\.html#)?([0-9]+)(?:x([0-9]+))?(?:d[eh])?(:|#|%3a|%23)", re.IGNORECASE
)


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
