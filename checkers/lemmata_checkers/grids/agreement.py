"""A puzzle that has both plain rules and constraints gets them compared, on a fixed sample."""

from itertools import islice
from math import prod
from random import Random

from lemmata_checkers.errors import BadInput
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.grids.places import Marks
from lemmata_checkers.grids.text import write_grid

SIZES = (1, 1), (1, 2), (2, 1), (1, 3), (2, 2), (2, 3), (3, 2), (3, 3), (3, 4)
# The boards of each size, and about how many answers are tried on each.
BOARDS, TRIED = 12, 100


def random_board(kind: GridKind, rng: Random, rows: int, cols: int) -> GridBoard:
    clues = [*kind.symbols, *kind.numbers[: max(rows * cols // 2, 3)]]
    full = rng.uniform(0, 0.7)
    cells = [rng.choice(clues) if rng.random() < full else clues[0] for _ in range(rows * cols)]
    return GridBoard(kind, tuple(tuple(cells[r * cols : (r + 1) * cols]) for r in range(rows)))


def compare(kind: GridKind, boards: int = BOARDS) -> None:
    """Every answer on the smallest boards; on larger ones, solutions and answers near to them."""
    rng = Random(0)
    for board in (random_board(kind, rng, *size) for size in SIZES for _ in range(boards)):
        ranges = board.ranges
        if prod(map(len, ranges.values())) <= TRIED:
            answers = list(board.fillings())
        else:
            answers = list(map(Marks, islice(board.system.solutions(), 5)))
            for near in rng.choices([*answers, Marks()], k=TRIED // 2):
                noise = rng.choice([0.1, 0.3, 1])
                kept = {p for p, xs in ranges.items() if near[p] in xs and rng.random() > noise}
                values = {p: near[p] if p in kept else rng.choice(xs) for p, xs in ranges.items()}
                answers.append(Marks(values))
        for answer in answers:
            compare_answer(board, answer)


def compare_answer(board: GridBoard, answer: Marks) -> None:
    """Raise BadInput if just one of the two statements accepts the answer."""
    plain = board.violations(answer)
    stated = board.system.broken(board.kind.values_of(board, answer))
    if bool(plain) != bool(stated):
        refusal = BadInput(
            f"the rules and the constraints of {board.kind.title} disagree: only the "
            f"{'rules' if plain else 'constraints'} reject this answer "
            f"({(plain or stated)[0].rule})"
        )
        refusal.add_note(write_grid(board, answer).rstrip())
        raise refusal
