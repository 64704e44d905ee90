"""Certificates that a list of solutions is complete."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from lemmata.solving.elaborate import refute
from lemmata.solving.search import Search
from lemmata_checkers.certificates import another_solution, check_solutions
from lemmata_checkers.codec import certificate
from lemmata_checkers.errors import Rejected
from lemmata_checkers.puzzles import Drawing, Puzzle
from lemmata_checkers.refutation import check_refutation


def certify(
    puzzle: Puzzle, solutions: Iterable[Drawing], deadline: float | None = None
) -> dict[str, Any]:
    """A certificate that the puzzle has exactly these solutions. If not, that is Rejected."""
    listed = tuple(solutions)
    evidence = completeness(puzzle, listed, deadline)
    return certificate("solutions", puzzle=puzzle, solutions=listed) | {"complete": evidence}


def completeness(
    puzzle: Puzzle, solutions: Sequence[Drawing], deadline: float | None = None
) -> dict[str, Any]:
    """The `complete` field of a certificate: the lemmas that are needed, and a refutation."""
    check_solutions(puzzle, solutions)
    search = Search(puzzle, deadline)
    # Finding them again is quicker than forbidding them from the start.
    listed = set(solutions)
    if not all(drawing in listed for drawing in search.solutions()):
        raise Rejected("the puzzle has a solution that is not listed")
    encoding = search.encoding
    clauses = another_solution(encoding, solutions, search.lemmas)
    proof = refute(clauses, deadline, late=len(solutions))

    # Most lemmas only steered the search. Keep those that the proof cites, and number afresh.
    cited = {hint for _, hints in proof for hint in hints}
    after = len(clauses) - len(solutions)
    first = after - len(search.lemmas)
    kept = {n: lemma for n, lemma in enumerate(search.lemmas, first) if n in cited}
    place = dict(zip([*kept, *range(after, len(clauses) + len(proof))], count(first)))
    proof = [(clause, [place.get(hint, hint) for hint in hints]) for clause, hints in proof]
    lemmas = list(kept.values())
    check_refutation(another_solution(encoding, solutions, lemmas), proof, deadline)
    return {"lemmas": lemmas, "refutation": [list(step) for step in proof]}
