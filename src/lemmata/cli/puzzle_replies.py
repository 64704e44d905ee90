"""What `check`, `solve` and `count` say about one puzzle."""

from dataclasses import replace
from typing import Any

from lemmata.checking import check, directions
from lemmata.cli.common import kind_given
from lemmata.cli.replies import (
    LISTED_SOLUTIONS,
    Answer,
    Question,
    Reply,
    as_reply,
    certified,
    checked,
    counted,
)
from lemmata.deadlines import seconds_left
from lemmata.exits import Exit
from lemmata.formats import link, read_puzzle, to_pzprv3
from lemmata.formats.sources import short_name
from lemmata.pictures.text import draw_puzzle, side_by_side
from lemmata_checkers import codec
from lemmata_checkers.board import Board
from lemmata_checkers.errors import BadInput, Rejected, Undecided
from lemmata_checkers.grids.kind import GridBoard
from lemmata_checkers.grids.text import write_grid
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles import Drawing
from lemmata_spec.ascii import write_board

# What a terminal is spared. JSON has all of it.
SHOWN_SIDE, SHOWN_LINK = 100, 2000
# The most cells, in all the solutions together, that a certificate lists.
LISTED_CELLS = 2_000_000


def reply_on_puzzle(asked: Question, deadline: float | None) -> Reply:
    puzzle, drawing = read_puzzle(asked["text"], kind_given(asked["kind"]))
    if asked["command"] == "check":
        answer = _check(puzzle, drawing)
    else:
        work = _solve if asked["command"] == "solve" else _count
        answer = work(puzzle, asked["certify"], deadline)
    url = link(puzzle)
    lines = [] if asked["as_json"] else _for_terminal(asked["name"], puzzle, answer, url)
    return as_reply(asked, answer, lines, kind=puzzle.name, url=url)


def _for_terminal(name: str, puzzle: Puzzle, answer: Answer, url: str | None) -> list[str]:
    lines = ["{}: {}, {}x{}".format(short_name(name), puzzle.problem.title, *puzzle.shape)]
    if isinstance(puzzle, Board) and puzzle.full:
        lines[0] += f", every {puzzle.kind.node} on the loop"
    if max(puzzle.rows, puzzle.cols) <= SHOWN_SIDE:
        pictures = [draw_puzzle(puzzle, drawing, answer.marks) for drawing in answer.drawings]
        lines += [side_by_side(*pictures)] if pictures and puzzle.cols <= 10 else pictures
    elif any(answer.drawings):
        lines.append("The board is too large to show here; use --json or `lemmata draw`.")
    lines += answer.lines
    return [*lines, url] if url and len(url) <= SHOWN_LINK else lines


def _check(puzzle: Puzzle, drawing: Drawing | None) -> Answer:
    found = check(puzzle, drawing)
    answer = checked(found.violations)
    answer.data["directions"] = found.directions
    answer.lines[0] += _ways(found.directions)
    marks = tuple(place for fault in found.violations for place in fault.places)
    if drawing is None and not found.valid:
        answer.lines[:], marks = ["invalid: this is the puzzle only, with no answer drawn"], ()
    return replace(answer, drawings=(drawing or frozenset(),), marks=marks)


def _ways(ways: tuple[str, ...]) -> str:
    if not ways:
        return ""
    return ", in both directions" if len(ways) == 2 else f", going {ways[0]}"


def _solve(puzzle: Puzzle, certify: bool, deadline: float | None) -> Answer:
    from lemmata import solving
    from lemmata.kinds import check_board, rests_on

    outcome = solving.solve(puzzle, seconds_left(deadline))
    try:
        if outcome.solutions in ("none", "one"):
            check_board(puzzle, True, deadline)
    except Undecided as error:
        outcome = solving.Outcome("unknown", outcome.found, str(error))
    found, ways = outcome.found, directions(puzzle, outcome.answer) if outcome.answer else ()
    data: dict[str, Any] = {"solutions": outcome.solutions, "directions": ways}
    if outcome.answer:
        data |= _written(puzzle, outcome.answer)
    if outcome.solutions == "unknown":
        known = "there is a solution, but it may not be unique; " if found else ""
        lines = [f"undecided: {known}{outcome.reason}"]
        return Answer(Exit.UNDECIDED, data | {"reason": outcome.reason}, lines, found)
    verdict = ("no solution", "one solution" + _ways(ways), "more than one solution")[len(found)]
    data["rests_on"] = trusted = rests_on(puzzle) if len(found) < 2 else []
    answer = Answer(Exit.OK, data, [verdict, *trusted], found or (frozenset(),))
    if not certify:
        return answer
    if outcome.solutions == "many":
        both = codec.certificate("solutions", puzzle=puzzle, solutions=found, complete=None)
        return certified(answer, lambda: both)
    return certified(answer, lambda: solving.certify(puzzle, found, deadline))


def _written(puzzle: Puzzle, solution: Drawing) -> dict[str, str]:
    """A kind that puzz.link lacks has no pzprv3 text, so its answer is an ASCII board."""
    try:
        return {"answer": to_pzprv3(puzzle, solution)}
    except BadInput:
        if isinstance(puzzle, GridBoard):
            return {"ascii": write_grid(puzzle, puzzle.kind.as_witness(solution))}
        if not isinstance(puzzle, Board):
            raise
        return {"ascii": write_board(puzzle, solution)}


def _count(puzzle: Puzzle, certify: bool, deadline: float | None) -> Answer:
    from lemmata import counting, solving
    from lemmata.kinds import check_board, rests_on

    try:
        check_board(puzzle, True, deadline)
        total = counting.count(puzzle, seconds_left(deadline))
    except Undecided as error:
        return Answer(Exit.UNDECIDED, {"reason": str(error)}, [f"undecided: {error}"])

    def evidence() -> dict[str, Any]:
        listed = list(solving.solutions(puzzle, total + 1, deadline))
        if len(listed) != total:
            raise Rejected(f"the sweep counts {total} solutions, but {len(listed)} were listed")
        return solving.certify(puzzle, listed, deadline)

    most = min(LISTED_SOLUTIONS, max(1, LISTED_CELLS // (puzzle.rows * puzzle.cols)))
    answer = counted(total, "solution", rests_on(puzzle), most, certify)
    return certified(answer, evidence) if certify and total <= most else answer
