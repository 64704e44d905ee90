"""Certificates that a list of witnesses is complete."""

from collections.abc import Iterable, Sequence
from typing import Any

from lemmata.kinds import check_board
from lemmata.solving.elaborate import refute, trim
from lemmata.solving.models import Models
from lemmata_checkers.certificates import (
    BY_CANDIDATES,
    another_witness,
    check_complete,
    check_witnesses,
)
from lemmata_checkers.codec import certificate, dump_as
from lemmata_checkers.encoding.formula import Encoding
from lemmata_checkers.errors import Rejected
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles import Drawing
from lemmata_checkers.refutation import check_refutation
from lemmata_checkers.witness import key


def certify(
    puzzle: Puzzle, solutions: Iterable[Drawing], deadline: float | None = None
) -> dict[str, Any]:
    """A certificate that the puzzle has exactly these solutions. If not, that is Rejected."""
    listed = tuple(solutions)
    check_board(puzzle, True, deadline)
    evidence = completeness(puzzle.problem, puzzle, listed, deadline)
    return certificate("solutions", puzzle=puzzle, solutions=listed) | {"complete": evidence}


def certify_witnesses(
    problem: Problem, instance: Any, listed: Sequence[Any], every: bool, deadline: float | None
) -> dict[str, Any]:
    """A certificate that these are witnesses and, with `every`, that there are no others."""
    return certificate("witnesses", problem=problem, witnesses=listed) | {
        "instance": dump_as(problem.instance, instance),
        "complete": completeness(problem, instance, listed, deadline) if every else None,
    }


def completeness(
    problem: Problem, instance: Any, solutions: Sequence[Any], deadline: float | None = None
) -> dict[str, Any] | str:
    """The `complete` field of a certificate: the cuts that are needed, and a refutation."""
    if (encoding := problem.encode(instance, deadline)) is None:
        check_complete(problem, instance, solutions, BY_CANDIDATES)
        return BY_CANDIDATES
    check_witnesses(problem, instance, solutions)
    search = Models(problem, instance, encoding)
    # Finding them again is quicker than forbidding them from the start.
    listed = set(map(key, solutions))
    if not all(key(witness) in listed for witness in search.witnesses()):
        noun, found = problem.instance_noun, problem.witness_noun
        raise Rejected(f"the {noun} has a {found} that is not listed")
    return no_other(encoding, solutions, search.cuts)


def no_other(
    encoding: Encoding, solutions: Sequence[Any], found: Sequence[list[int]]
) -> dict[str, Any]:
    """The evidence for `check_no_other`, from the cuts that were found in listing the solutions."""
    clauses, deadline = another_witness(encoding, solutions, found), encoding.deadline
    proof = refute(clauses, deadline, late=len(solutions))

    # Most cuts only steered the search. Keep those that the proof cites, and number afresh.
    after = len(clauses) - len(solutions)
    kept, proof = trim(proof, range(after - len(found), after))
    cuts = [found[index] for index in kept]
    check_refutation(another_witness(encoding, solutions, cuts), proof, deadline)
    # "lemmas" is what the format of certificates calls the cuts.
    return {"lemmas": cuts, "refutation": [list(step) for step in proof]}
