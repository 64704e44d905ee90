"""From CaDiCaL's log to the short, hinted proof that `lemmata_checkers.refutation` checks."""

from collections.abc import Iterable, Sequence
from itertools import count, filterfalse

from lemmata.solving.sat import ProvingSolver
from lemmata_checkers.encoding.formula import Clause, check_time
from lemmata_checkers.errors import Rejected, Undecided

MAX_LOG_BYTES = 2**30

# Each step is a clause, and the numbers of the earlier clauses that imply it: its *hints*.
Steps = list[tuple[list[int], list[int]]]


def refute(clauses: Sequence[Clause], deadline: float | None = None, late: int = 0) -> Steps:
    """A proof that the clauses have no model. If they have one, that is Rejected.

    The last `late` clauses are added after a first solve. If they exclude a known model, the search
    then starts from it, and the proof is often far shorter.
    """
    for number, clause in enumerate(clauses):
        if not clause:
            return [([], [number])]
    with ProvingSolver(clauses[: len(clauses) - late], deadline) as solver:
        if late and solver.satisfiable():
            solver.add(clauses[-late:])
        if solver.satisfiable():
            raise Rejected("the clauses have a model, so nothing refutes them")
        derived = _derivations(solver.log(), deadline)
    # CaDiCaL numbers clauses as they come, given and derived alike.
    given = filterfalse(derived.__contains__, count(1))
    place = dict(zip(given, range(len(clauses)), strict=False))
    needed = _needed(derived, deadline)
    place |= zip(sorted(needed), count(len(clauses)))
    return [(clause, [place[h] for h in hints]) for _, (clause, hints) in sorted(needed.items())]


def trim(proof: Steps, optional: range) -> tuple[list[int], Steps]:
    """Which of the optional clauses the proof cites, and the proof as it is without the rest."""
    cited = sorted({hint for _, hints in proof for hint in hints if hint in optional})
    place, dropped = dict(zip(cited, optional, strict=False)), len(optional) - len(cited)
    return [hint - optional.start for hint in cited], [
        (clause, [h - dropped if h >= optional.stop else place.get(h, h) for h in hints])
        for clause, hints in proof
    ]


def _derivations(log: Iterable[bytes], deadline: float | None) -> dict[int, bytes]:
    """The log's lines by the number of the clause that each derives, unparsed to save memory."""
    derived, size = {}, 0
    for line in log:
        number, rest = line.split(b" ", 1)
        if not rest.startswith(b"d"):
            check_time(deadline)
            derived[int(number)] = rest
            size += len(rest)
            if size > MAX_LOG_BYTES:
                raise Undecided(f"the proof is over {MAX_LOG_BYTES:,} bytes long")
    return derived


def _needed(
    derived: dict[int, bytes], deadline: float | None
) -> dict[int, tuple[list[int], list[int]]]:
    """The steps that the empty clause rests on."""
    needed = {}
    waiting = {next(number for number, line in derived.items() if line.startswith(b"0 "))}
    for number in reversed(derived):
        if number in waiting:
            check_time(deadline)
            numbers = list(map(int, derived[number].split()))
            end = numbers.index(0)
            needed[number] = numbers[:end], numbers[end + 1 : -1]
            waiting.update(numbers[end + 1 : -1])
    return needed
