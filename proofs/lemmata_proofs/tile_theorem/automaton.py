"""A description's automaton as a Coq function, which gives a table of its steps for each visit."""

from collections.abc import Mapping, Set
from itertools import product

from lemmata_checkers.board import LoopKind
from lemmata_checkers.description import Square, Visit
from lemmata_checkers.grid import Side
from lemmata_proofs.attempt import NoProof
from lemmata_proofs.tile_theorem.notation import SIDES, in_order, listed, one_of, refuse_others

MAX_STATES = 300


def automaton_fields(kind: LoopKind, read: Set[Square]) -> str:
    """The fields `states`, `once` and `step`, for boards on which just these squares are read."""
    numbers = frozenset(n for square in read for n in square.numbers if n >= 1)
    automaton = kind.description.automaton(numbers)
    refuse_others(automaton, "states step once")
    if len(automaton.states) > MAX_STATES:
        raise NoProof(f"the automaton has {len(automaton.states)} states, over {MAX_STATES}")
    index = {state: number for number, state in enumerate(automaton.states)}

    def table(visit: Visit) -> str:
        rows = (sorted({index[s] for s in automaton.step(q, visit)}) for q in automaton.states)
        return listed(map(listed, rows))

    alike: dict[str, list[Square]] = {}
    for square in in_order(read):
        ways = product(Side, Side, (False, True)[: 1 + kind.walled])
        visits = (Visit(square, a, b, wall) for a, b, wall in ways if b is not a.opposite)
        alike.setdefault(_choice({v: table(v) for v in visits}, "      "), []).append(square)
    *others, (last, _) = alike.items()
    cases = (f"    if {one_of(kind, some, read)} then\n{text}\n    else\n" for text, some in others)
    once = listed(sorted(index[state] for state in automaton.once))
    return (
        f"  states := {len(index)}; once := {once}%nat;\n"
        f"  step s into out wall :=\n{''.join(cases)}{last}"
    )


def _choice(tables: Mapping[Visit, str], margin: str) -> str:
    """Nested questions that pick the right table, each the one that leaves the fewest."""
    if len(set(tables.values())) == 1:
        return f"{margin}{next(iter(tables.values()))}%nat"
    halves = {
        question: [
            {v: t for v, t in tables.items() if _answers(v)[question] == yes}
            for yes in (True, False)
        ]
        for question in _answers(next(iter(tables)))
    }
    useful = [question for question in halves if all(halves[question])]
    best = min(useful, key=lambda q: sum(len(set(half.values())) for half in halves[q]))
    yes, no = (_choice(half, margin + "  ") for half in halves[best])
    return f"{margin}if {best} then\n{yes}\n{margin}else\n{no}"


def _answers(visit: Visit) -> dict[str, bool]:
    return {
        "wall": visit.wall,
        "same into out": not visit.turns,
        "same (clockwise into) out": visit.arrives.clockwise is visit.leaves,
        **{f"same into {name}": visit.arrives is side for side, name in SIDES.items()},
        **{f"same out {name}": visit.leaves is side for side, name in SIDES.items()},
    }
