"""Circuit SAT."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lemmata_checkers.constraints import Table, Variables
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Violation
from lemmata_checkers.problems.base import how_many, integers, items, set_fields
from lemmata_checkers.problems.formulas import Assignment, AssignmentProblem

# For each gate, the rows of its truth table: what goes in, and what comes out.
GATES: dict[str, dict[tuple[int, ...], int]] = {
    "not": {(0,): 1, (1,): 0},
    "and": {(0, 0): 0, (0, 1): 0, (1, 0): 0, (1, 1): 1},
    "or": {(0, 0): 0, (0, 1): 1, (1, 0): 1, (1, 1): 1},
}


@dataclass(frozen=True)
class BooleanCircuit:
    """The wires count from 1: first the inputs, then one for each gate. The last is the output.

    A gate is ("not", a), ("and", a, b) or ("or", a, b), where a and b are earlier wires.
    """

    inputs: int
    gates: tuple[tuple[str, int] | tuple[str, int, int], ...]

    def __post_init__(self) -> None:
        inputs, gates = how_many(self.inputs, "inputs"), []
        if not inputs:
            raise BadInput("a circuit needs an input")
        for wire, gate in enumerate(items(self.gates, "the gates"), inputs + 1):
            name, *rest = items(gate, "each gate") or [None]
            wires = integers(rest, "a gate's wires")
            if (str(name), len(wires)) not in (("not", 1), ("and", 2), ("or", 2)):
                raise BadInput(f'{gate!r:.40} is not ["not", a], ["and", a, b] or ["or", a, b]')
            if not all(0 < a < wire for a in wires):
                raise BadInput(f"the gate {gate!r:.40} may read only the wires 1 to {wire - 1}")
            gates.append((name, *wires))
        set_fields(self, inputs=inputs, gates=tuple(gates))

    @property
    def output(self) -> int:
        return self.inputs + len(self.gates)

    def wires(self, inputs: Assignment) -> Assignment:
        """The value of every wire."""
        values = dict(inputs)
        for wire, gate in enumerate(self.gates, self.inputs + 1):
            values[wire] = bool(GATES[gate[0]][tuple(values[a] for a in gate[1:])])
        return values


class CircuitSatisfiability(AssignmentProblem):
    instance_noun, witness_noun = "circuit", "satisfying input"

    def violations(self, instance: BooleanCircuit, witness: Assignment) -> list[Violation]:
        if faults := self.misshapen(instance.inputs, witness):
            return faults
        true = instance.wires(witness)[instance.output]
        return [] if true else [Violation("output", "the output is false")]

    def constraints(self, instance: BooleanCircuit) -> Iterator[Any]:
        yield Variables(range(1, instance.output + 1))
        for wire, gate in enumerate(instance.gates, instance.inputs + 1):
            yield Table([*gate[1:], wire], [(*row, out) for row, out in GATES[gate[0]].items()])
        yield Table([instance.output], [(1,)])

    def values_of(self, instance: BooleanCircuit, witness: Assignment) -> Assignment:
        return instance.wires(witness)

    def witness_of(self, instance: BooleanCircuit, values: dict[int, int]) -> Assignment:
        return {x: bool(values[x]) for x in range(1, instance.inputs + 1)}

    def size(self, instance: BooleanCircuit) -> int:
        return instance.output


CIRCUIT_SAT = CircuitSatisfiability(
    "circuit-sat",
    "circuit SAT",
    BooleanCircuit,
    known="is NP-complete (by the theorem of Cook 1971, as the manual of "
    "CodingThrust/problem-reductions reports).",
)
