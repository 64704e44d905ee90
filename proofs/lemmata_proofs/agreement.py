"""Ties Coq's theorems to the spec's claims, by running both sides' definitions on the same cases.

That the two agree is tested, not proved.
"""

import ast
import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

from lemmata_proofs import pins
from lemmata_proofs.attempt import Attempt, NoProof
from lemmata_proofs.compiler import Coq
from lemmata_proofs.fingerprints import fingerprint
from lemmata_spec.claims import Claim

Case = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Comparison:
    """One definition, as a function in Coq and as a function in Python. Lists compare as sets.

    `covers` names the spec's functions, classes and values whose behaviour it compares. They need
    no pin. Of a class it covers the constructor.
    """

    name: str
    cases: Sequence[Case]
    coq: str
    python: Callable[..., object]
    covers: Sequence[object] = ()
    shape: str = "_"  # the Coq type of a case, which is needed if a list is empty in them all


@dataclass(frozen=True)
class Theorem:
    claim: Claim
    statement: str  # its name in the front file
    rests_on: Sequence[Comparison]  # the definitions that the statement uses
    examples: Callable[[], Sequence[Case]]  # arguments on which the predicate must hold

    @property
    def pin(self) -> str:
        return fingerprint(self.claim, [value for c in self.rests_on for value in c.covers])


def judge(coq: Coq, front: str, theorems: Sequence[Theorem]) -> dict[str, Attempt]:
    """An attempt for each claim. A disagreement costs only the theorems that rest on it."""
    coq.accept(front, sorted({theorem.statement for theorem in theorems}))
    comparisons = list(dict.fromkeys(c for theorem in theorems for c in theorem.rests_on))
    answers = coq_answers(coq, front, comparisons)
    faults = {c: disagreement(c, answers[c]) for c in comparisons}

    def attempt(theorem: Theorem) -> Attempt:
        proof = f"Coq accepted {front}.{theorem.statement} for all sizes, with no axioms"
        fault = next(filter(None, map(faults.get, theorem.rests_on)), None) or _mismatch(theorem)
        text = coq.statement(front, theorem.statement)
        if fault:
            return Attempt("coq", False, f"{proof}, but {fault}", statement=text)
        cases = sum(len(comparison.cases) for comparison in theorem.rests_on)
        tested = f"that its definitions are the spec's is tested on {cases:,} cases, not proved"
        return Attempt("coq", True, f"{proof}; {tested}", cases, statement=text)

    return {theorem.claim.id: attempt(theorem) for theorem in theorems}


def coq_answers(
    coq: Coq, front: str, comparisons: Sequence[Comparison]
) -> Mapping[Comparison, list[Any]]:
    """What Coq computes in each case of each comparison."""
    lines = [
        f"From Lemmata Require Import {front}.",
        "Definition each {A B} (l : list A) (f : A -> B) := map f l.",
        "Set Printing Depth 1000000.",
    ]
    names: dict[int, str] = {}
    for comparison in comparisons:
        if id(comparison.cases) not in names:
            name = names[id(comparison.cases)] = f"cases{len(names)}"
            cases = term(list(comparison.cases))
            lines.append(f"Definition {name} : list ({comparison.shape}) := {cases}.")
        lines.append(f"Eval vm_compute in each {names[id(comparison.cases)]} ({comparison.coq}).")
    printed = re.findall(r"= (\[[^:]*\])\s+:", coq.run("\n".join(lines) + "\n"))
    # With commas for semicolons, and `True` for `true`, Coq's lists are Python's.
    answers = [ast.literal_eval(text.replace(";", ",").title()) for text in printed]
    if list(map(len, answers)) != [len(comparison.cases) for comparison in comparisons]:
        raise NoProof("Coq did not answer every case")
    return dict(zip(comparisons, answers, strict=True))


def disagreement(comparison: Comparison, answers: Sequence[Any]) -> str | None:
    """The first case in which Python does not give Coq's answer, in words."""
    for case, answer in zip(comparison.cases, answers, strict=True):
        try:
            if _normal(comparison.python(*case)) == _normal(answer):
                continue
            what = "differs from Coq"
        except Exception as error:
            what = f"raises {type(error).__name__}"
        return f"on {comparison.name} the spec {what}, in the case {term(case)[:200]}"
    return None


def _mismatch(theorem: Theorem) -> str | None:
    """Why the predicate is not what the theorem states, if it is seen not to be."""
    claim = theorem.claim
    if theorem.pin not in (pinned.get(claim.id) for pinned in pins.of_fronts().values()):
        return pins.CHANGED
    try:
        cases = [dict(zip(claim.parameters, case, strict=True)) for case in theorem.examples()]
        outcomes = set(map(claim.evaluate, cases))
    except Exception as error:
        return f"the predicate raises {type(error).__name__} in a generated case"
    if False in outcomes or True not in outcomes:
        return "the predicate is false in a generated case, or relevant in none"
    return None


def term(value: Any) -> str:
    """An integer, a boolean, or a tuple, list or set of such, in Coq's syntax."""
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, tuple):
        return f"({','.join(map(term, value))})"
    return f"[{';'.join(map(term, sorted(value) if isinstance(value, Set) else value))}]"


def _normal(value: Any) -> Any:
    """Coq prints ((a, b), c) as (a, b, c), so nested tuples compare flat."""
    if isinstance(value, int):
        return value
    if isinstance(value, tuple):
        return tuple(_flat(value))
    return frozenset(map(_normal, value))


def _flat(value: tuple[Any, ...]) -> Iterator[Any]:
    for item in value:
        yield from _flat(item) if isinstance(item, tuple) else [_normal(item)]
