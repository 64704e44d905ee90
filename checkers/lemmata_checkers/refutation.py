"""Checks that clauses have no model, from a proof with hints, in the style of LRAT.

The clauses are numbered from 0, and each step's clause takes the next number. A step is a clause
and its hints: the numbers of earlier clauses. With the step's clause assumed false, each hint in
turn must force one more literal, until one is false outright. The last clause must be empty.
"""

from collections.abc import Sequence

from lemmata_checkers.encoding.formula import Clause, check_time
from lemmata_checkers.errors import BadInput, Rejected

Step = tuple[Clause, Sequence[int]]
Proof = Sequence[Step]


def check_refutation(
    clauses: Sequence[Clause], proof: Proof, deadline: float | None = None
) -> None:
    """Raise Rejected unless the proof shows that no assignment satisfies all the clauses."""
    known = list(clauses)
    for number, (clause, hints) in enumerate(proof):
        check_time(deadline)
        # Repeats are dropped, or a short proof could make the checker read a long clause often.
        if not follows(known, clause, list(dict.fromkeys(hints))):
            raise Rejected(f"step {number} of the refutation does not follow from its hints")
        known.append(tuple(set(clause)))
    if not proof or proof[-1][0]:
        raise Rejected("the refutation does not end with the empty clause")


def follows(known: Sequence[Clause], clause: Clause, hints: Sequence[int]) -> bool:
    """Whether the hints show that every model of the known clauses satisfies the clause."""
    false = set(clause)
    for hint in hints:
        if not 0 <= hint < len(known):
            return False
        left = set(known[hint]) - false
        if len(left) != 1:
            return not left
        false.add(-left.pop())
    return False


def read_proof(data: object) -> Proof:
    """A proof from JSON. It does what `codec.load` would, many times faster."""
    if type(data) is not list or not all(type(step) is list and len(step) == 2 for step in data):
        raise BadInput("a refutation is a list of steps, each a clause and its hints")
    return [(integers(clause), integers(hints)) for clause, hints in data]


def integers(data: object) -> list[int]:
    if type(data) is not list or not set(map(type, data)) <= {int}:
        raise BadInput("expected a list of integers")
    return data
