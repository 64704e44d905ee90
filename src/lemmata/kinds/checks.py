"""Testing a user's kind of puzzle, in general and for the job in hand.

Every check raises BadInput if the rules and the description differ, with the board and the loop as
the exception's note. A kind that has failed once is refused from then on. Shipped kinds pass at
once, since the test suite compares their statements.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random

from lemmata import work as working
from lemmata.kinds.cases import DrawnBoard
from lemmata.kinds.comparison import Comparer, Difference, StatementsDiffer, noted
from lemmata.kinds.exploring import Explorer
from lemmata.kinds.faces import every_loop, listing_cost
from lemmata.kinds.sample import compare_sample
from lemmata.kinds.searching import BoardSearch
from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.description import Square
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.grid import Segments
from lemmata_checkers.grids.kind import GridBoard
from lemmata_checkers.loops import trace
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles import PAPER_KINDS, is_shipped
from lemmata_spec.userfiles import explain

# The work of each search, and the least that a quick check does. Work is counted in cells judged.
EXPLORING, SAMPLING, RELAXING, WALKING, LEAST = 200_000, 60_000, 120_000, 80_000, 300
# Every loop of a board is tried if that costs no more: up to 4x4 quickly, and 5x5 thoroughly.
QUICK_LISTING, THOROUGH_LISTING = 8_000, 1_600_000
# The solver is asked about no larger board, and the longest side that a search builds.
MOST_CELLS, LONGEST = 2500, 200
# The longest side that is tried whatever the job, and the jobs that are tried thoroughly unasked.
THIN, FIRST_JOBS = 24, 6
# The solutions behind a count that are put to the rules have so many cells in all.
SAMPLED_CELLS = 150_000
# A board with at most so many cells is shown as it is, if the statements differ on it.
SHOWN_CELLS = 150


@dataclass
class _History:
    """What the checks of one kind have met so far in this process."""

    passed: bool = False
    refusal: Difference | None = None
    squares: set[Square] = field(default_factory=set)
    longest: int = 0  # the longest side of a board
    quick: int = 0  # how many quick checks there have been
    # The jobs that were tried thoroughly, and whether that was with every loop.
    thorough: dict[tuple[Board, ...], bool] = field(default_factory=dict)

    def note(self, boards: Sequence[Board], squares: set[Square]) -> None:
        self.squares |= squares
        self.longest = max(self.longest, *(max(board.rows, board.cols) for board in boards))

    def is_new(self, board: Board) -> bool:
        return not board.alphabet <= self.squares or max(board.rows, board.cols) > 2 * self.longest


@lru_cache(256)
def _history(kind: LoopKind) -> _History:
    return _History()


def is_users(kind: object) -> bool:
    """Whether it is a kind of loop puzzle whose two statements only these checks compare."""
    from lemmata.counting.graphs import HAMILTONIAN

    return isinstance(kind, LoopKind) and not is_shipped(kind) and kind is not HAMILTONIAN


def check_kind(kind: LoopKind) -> LoopKind:
    """The kind itself, if its statements agree on a fixed sample of small and of long boards."""
    if not is_users(kind):
        return kind
    history = _history(kind)
    if history.refusal:
        raise _refusal(history.refusal)
    if history.passed:
        return kind
    # A certificate or a link names its kind, and would be read with the shipped rules.
    if kind.name.lower() in (*PAPER_KINDS, "slant"):
        raise BadInput(f"{kind.name} is a shipped puzzle; give yours a name of its own")
    if not kind.grounds or not set(kind.numbered) <= set(kind.grounds):
        raise BadInput(f"{kind.title} needs a ground, and can number only grounds that it has")
    with comparing(kind, EXPLORING / 2) as comparer:
        compare_sample(kind)
        Explorer(comparer, [_blank(kind)], map(Square, kind.grounds), THIN, Random(0)).run()
    history.passed = True
    return kind


def check_board(
    board: Puzzle, thorough: bool | None = False, deadline: float | None = None
) -> None:
    """Compare the two statements on this board, and on others made of its parts and its squares.

    The quick check costs less with each board, unless that brings a new square or a longer side.
    Ask for the thorough one before concluding that the board has no other solution. None is for a
    caller who may go through many boards: it is thorough on the first few, and on any that is new.
    """
    # What a search finds is replayed outside it, and then gets the thorough check.
    thorough = False if thorough is None and working.in_search else thorough
    if isinstance(board, Board) and is_users(board.kind):
        with working.aside():
            check_boards([board], thorough, deadline)
    elif isinstance(board, GridBoard) and board.kind.needs_comparing:
        from lemmata.kinds.constraints import compare_board

        with working.aside():
            compare_board(board, thorough, deadline)


def check_boards(boards: Sequence[Board], thorough: bool | None, deadline: float | None) -> bool:
    """As `check_board`, for one *job*: boards that share the work. Says if it was thorough."""
    kind, job = boards[0].kind, tuple(boards)
    if not is_users(check_kind(kind)) or job in (history := _history(kind)).thorough:
        return False
    for board in boards:
        board.check_covered()
    new, cost = any(map(history.is_new, boards)), sum(listing_cost(b.rows, b.cols) for b in boards)
    if thorough is None:
        thorough = new or len(history.thorough) < FIRST_JOBS
    listed = cost <= (THOROUGH_LISTING if thorough else QUICK_LISTING) and len(boards) == 1
    squares = {square for board in boards for square in board.alphabet}
    if listed:
        with comparing(kind, 0, boards, deadline) as comparer:
            for loop in every_loop(boards[0].rows, boards[0].cols):
                comparer.faults(boards[0], loop, 1)
    elif thorough:
        _explore(boards, squares, EXPLORING, deadline, Random(0), _search(boards, deadline))
    else:
        history.quick += 1
        work = EXPLORING / 4 if new else max(EXPLORING / 8 / history.quick, LEAST)
        _explore(boards, squares, work, deadline, Random(history.quick))
        history.note(boards, squares)
    if thorough and cost > QUICK_LISTING:
        history.thorough[job] = listed
        history.note(boards, squares)
    return thorough


def checked_count(board: Puzzle, total: int, thorough: bool | None, deadline: float | None) -> int:
    """The total, once the statements are compared on the board and on its solutions.

    A count by the sweep puts no solution to the rules, so the solver lists some: all, if few.
    """
    check_board(board, thorough, deadline)
    if not isinstance(board, Board) or not is_users(board.kind):
        return total
    if total and rests_on(board) and (board,) in _history(board.kind).thorough:
        most = max(SAMPLED_CELLS // (board.rows * board.cols), 1)
        with comparing(board.kind, float("inf"), [board], deadline) as comparer:
            rounds, each = (1, total) if total <= most else (min(most, 16), max(most // 16, 1))
            search = BoardSearch(comparer, board, Random(1))
            search.sample(rounds, each)
            comparer.work = SAMPLED_CELLS * (total > most)
            search.walk()
    return total


def check_squares(
    kind: LoopKind, squares: Iterable[Square], longest: int, deadline: float | None = None
) -> None:
    """Compare the statements on boards made of these squares."""
    if is_users(check_kind(kind)):
        _explore([_blank(kind, longest)], squares, EXPLORING, deadline, Random(0))


def check_drawing(board: Puzzle, drawing: Segments) -> None:
    """Compare the statements on this one loop."""
    if isinstance(board, Board) and is_users(board.kind) and (loop := trace(drawing)[0]):
        with comparing(board.kind, 0, [board]) as comparer:
            comparer.faults(board, loop, 1)


def rests_on(board: Puzzle) -> list[str]:
    """What is taken on trust in saying, after these checks, that a board has no other solution."""
    if isinstance(board, GridBoard) and board.kind.needs_comparing:
        from lemmata.kinds.constraints import was_listed

        sentence = f"This rests on the constraints of {board.kind.title} agreeing with its rules"
        return [f"{sentence}, which is tested and not proved."] * (not was_listed(board))
    if not isinstance(board, Board) or not is_users(board.kind):
        return []
    listed = listing_cost(board.rows, board.cols) <= QUICK_LISTING
    return [] if listed or _history(board.kind).thorough.get((board,)) else agreement(board.kind)


def agreement(kind: Problem) -> list[str]:
    """What any result that comes from the kind's description takes on trust."""
    sentence = f"This rests on the description of {kind.title} agreeing with its rules"
    return [f"{sentence}, which is tested and not proved."] * is_users(kind)


def _search(boards: Sequence[Board], deadline: float | None) -> list[DrawnBoard]:
    """Search each board itself, and give a few of the solutions that were met."""
    random, share, solutions = Random(0), len(boards) ** -0.5, list[DrawnBoard]()
    for board in boards:
        if min(board.rows, board.cols) > 1 and board.rows * board.cols <= MOST_CELLS:
            with comparing(board.kind, SAMPLING * share, [board], deadline) as comparer:
                search = BoardSearch(comparer, board, random)
                search.sample(rounds=8, each=12)
                comparer.work = RELAXING * share
                search.relax()
                comparer.work = WALKING * share
                search.walk()
            solutions += [DrawnBoard.of(board, loop) for loop in search.solutions[:3]]
    return solutions


@contextmanager
def comparing(
    kind: LoopKind, work: float, boards: Sequence[Board] = (), deadline: float | None = None
) -> Iterator[Comparer]:
    """A comparer for the job on these boards. Whatever goes wrong in it becomes BadInput."""
    comparer = Comparer(work, frozenset().union(*(b.numbers for b in boards)), deadline)
    try:
        yield comparer
    except StatementsDiffer as stop:
        found = stop.difference
        if found.board not in boards or found.board.rows * found.board.cols > SHOWN_CELLS:
            found = stop.shrunk()
        _history(kind).refusal = found
        raise _refusal(found) from None
    except (BadInput, Undecided, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        raise BadInput(f"the rules of {kind.title} fail: {explain(error)}") from None


def _explore(
    boards: Sequence[Board],
    squares: Iterable[Square],
    work: float,
    deadline: float | None,
    random: Random,
    solutions: Iterable[DrawnBoard] = (),
) -> None:
    kind, squares = boards[0].kind, set(squares)
    side = max(max(board.rows, board.cols) for board in boards)
    clues = {n for square in squares for n in square.numbers if n >= 1}
    # A stretch of loop on the job's board may wind, and so be far longer than a side.
    longest = min(max(THIN, 2 * side, max(clues, default=0) + 2), LONGEST)
    with comparing(kind, work, boards, deadline) as comparer:
        explorer = Explorer(comparer, boards, squares, longest, random)
        for solution in solutions:
            explorer.keep(solution)
        explorer.run()


def _blank(kind: LoopKind, length: int = 2) -> Board:
    return Board(kind, ((Square(kind.grounds[0]),) * length,) * 2)


def _refusal(found: Difference) -> BadInput:
    return noted(BadInput(str(found)), [found.drawing])
