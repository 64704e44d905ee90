"""Evidence about a puzzle's solutions. The formula is rebuilt here, never read from a file."""

from collections.abc import Sequence
from typing import Any

from lemmata_checkers.codec import load
from lemmata_checkers.encoding import Encoding, encode
from lemmata_checkers.encoding.formula import Clause
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.grid import Segments
from lemmata_checkers.puzzles import Drawing, Puzzle
from lemmata_checkers.puzzles.slant import Diagonals, Slant
from lemmata_checkers.refutation import check_refutation, integers, read_proof


def check_solutions(puzzle: Puzzle, solutions: Sequence[Drawing]) -> None:
    """These are different solutions of the puzzle."""
    if len(set(solutions)) < len(solutions):
        raise Rejected("a solution is listed twice")
    for drawing in solutions:
        if isinstance(puzzle, Slant) and len(drawing) != puzzle.rows * puzzle.cols:
            raise Rejected("a listed solution does not have one diagonal for each cell")
        for fault in puzzle.violations(drawing):
            raise Rejected(f"a listed solution breaks a rule: {fault.message}")


def check_complete(puzzle: Puzzle, solutions: Sequence[Drawing], evidence: Any) -> None:
    """These are the puzzle's solutions, and it has no other."""
    if type(evidence) is not dict or evidence.keys() != {"lemmas", "refutation"}:
        raise BadInput("expected an object with the keys lemmas, refutation")
    if type(evidence["lemmas"]) is not list:
        raise BadInput("expected a list of lemmas")
    lemmas, proof = list(map(integers, evidence["lemmas"])), read_proof(evidence["refutation"])
    check_solutions(puzzle, solutions)
    check_refutation(another_solution(encode(puzzle), solutions, lemmas), proof)


def another_solution(
    encoding: Encoding, solutions: Sequence[Drawing], lemmas: Sequence[Sequence[int]]
) -> list[Clause]:
    """Clauses that have a model if there is a solution besides these."""
    others = map(encoding.other_than, solutions)
    return [*encoding.clauses, *encoding.one_label_each, *map(encoding.lemma, lemmas), *others]


def load_drawings(puzzle: Puzzle, data: Any) -> tuple[Drawing, ...]:
    shape = tuple[Diagonals, ...] if isinstance(puzzle, Slant) else tuple[Segments, ...]
    return tuple(load(shape, data))
