"""Evidence about an instance's witnesses. The formula is rebuilt here, never read from a file."""

from collections.abc import Collection, Hashable, Sequence
from typing import Any

from lemmata_checkers.codec import dump, load
from lemmata_checkers.constraints.system import Ranges
from lemmata_checkers.encoding.formula import Clause, Encoding
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.problem import Problem
from lemmata_checkers.refutation import check_refutation, integers, read_proof
from lemmata_checkers.witness import key

# The evidence that a list is complete, where the checker is to try every candidate itself.
BY_CANDIDATES = "candidates"


def check_witnesses(problem: Problem, instance: Any, witnesses: Sequence[Any]) -> None:
    """These are different witnesses of the instance."""
    if len(set(map(key, witnesses))) < len(witnesses):
        raise Rejected(f"a {problem.witness_noun} is listed twice")
    for witness in witnesses:
        for fault in problem.violations(instance, witness):
            raise Rejected(f"a listed {problem.witness_noun} breaks a rule: {fault.message}")


def check_complete(
    problem: Problem, instance: Any, witnesses: Sequence[Any], evidence: Any
) -> None:
    """These are the instance's witnesses, and it has no other."""
    check_witnesses(problem, instance, witnesses)
    if evidence == BY_CANDIDATES:
        listed = set(map(key, witnesses))
        if not all(key(witness) in listed for witness in problem.witnesses(instance)):
            raise Rejected(f"there is a {problem.witness_noun} that is not listed")
        return
    if (encoding := problem.encode(instance)) is None:
        raise Rejected(f"{problem.title} has no formula to refute")
    check_no_other(encoding, witnesses, evidence)


def check_no_other(encoding: Encoding, witnesses: Sequence[Any], evidence: Any) -> None:
    """The formula has no model but those of these witnesses. The field `lemmas` holds the cuts."""
    if type(evidence) is not dict or evidence.keys() != {"lemmas", "refutation"}:
        raise BadInput("expected an object with the keys lemmas, refutation")
    if type(evidence["lemmas"]) is not list:
        raise BadInput("expected a list of cuts")
    cuts, proof = list(map(integers, evidence["lemmas"])), read_proof(evidence["refutation"])
    check_refutation(another_witness(encoding, witnesses, cuts), proof)


def another_witness(
    encoding: Encoding, witnesses: Sequence[Any], cuts: Sequence[Sequence[int]]
) -> list[Clause]:
    """Clauses that have a model if there is a witness besides these."""
    others = map(encoding.other_than, witnesses)
    return [*encoding.clauses, *encoding.held_back, *map(encoding.cut, cuts), *others]


def load_witnesses(problem: Problem, instance: Any, data: Any) -> tuple[Any, ...]:
    """If the problem gives witnesses no type, they are looked up among its values or candidates."""
    if problem.witness is not None:
        return tuple(load(tuple[problem.witness, ...], data))  # type: ignore[name-defined]
    if type(data) is not list:
        raise BadInput("expected a list of witnesses")
    if (system := problem.system(instance)) is not None:
        return tuple(_load_values(problem, instance, system.ranges, stored) for stored in data)
    return _among_candidates(problem, instance, data)


def _among_candidates(problem: Problem, instance: Any, data: list[Any]) -> tuple[Any, ...]:
    """Different witnesses may be stored alike, so each stands for one item of the list."""
    wanted: dict[Hashable, list[int]] = {}
    for position, stored in enumerate(data):
        wanted.setdefault(key(stored), []).append(position)
    found: dict[int, Any] = {}
    for witness in problem.witnesses(instance) if data else ():
        if positions := wanted.get(key(dump(witness))):
            found[positions.pop(0)] = witness
        if len(found) == len(data):
            break
    if len(found) < len(data):
        raise Rejected(f"a listed {problem.witness_noun} is no valid candidate, or is listed twice")
    return tuple(found[position] for position in range(len(data)))


def _load_values(problem: Problem, instance: Any, ranges: Ranges, data: Any) -> Any:
    """Variables and values have no type either, so they are looked up among the declared ones."""
    if type(data) is not list:
        raise BadInput("expected a list of values")
    example = problem.witness_of(instance, dict.fromkeys(ranges))
    if isinstance(example, frozenset):
        return frozenset(_look_up(ranges, data))
    if isinstance(example, tuple):
        pairs = list(zip(ranges, data, strict=False))
    elif all(type(pair) is list and len(pair) == 2 for pair in data):
        names = _look_up(ranges, [name for name, _ in data])
        pairs = [(name, value) for name, (_, value) in zip(names, data, strict=True)]
    else:
        raise BadInput("expected a list of pairs, each a variable and its value")
    values = {name: _look_up(ranges[name], [value])[0] for name, value in pairs}
    if not len(data) == len(values) == len(ranges):
        raise Rejected(f"a listed {problem.witness_noun} does not give each variable one value")
    return problem.witness_of(instance, {name: values[name] for name in ranges})


def _look_up(declared: Collection[Any], data: list[Any]) -> list[Any]:
    def text(stored: Any) -> str:
        return repr(int(stored) if type(stored) is bool else stored)

    known = {text(dump(item)): item for item in declared}
    if len(known) < len(declared):
        raise BadInput("two variables, or two values of one, would be stored alike")
    if not all(text(stored) in known for stored in data):
        raise Rejected("a listed witness names a variable or a value that is not declared")
    return [known[text(stored)] for stored in data]
