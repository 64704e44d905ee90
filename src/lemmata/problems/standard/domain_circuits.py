"""Circuits. Their size is their number of wires."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations_with_replacement
from math import prod
from random import Random
from typing import Any

from lemmata.domains.base import domain_for
from lemmata.problems.standard.base import StandardAim, StandardDomain, with_item
from lemmata.problems.standard.truth_tables import everything, where_true
from lemmata.work import charge
from lemmata_checkers.problems.circuits import BooleanCircuit
from lemmata_spec.domain import Level

# The work of making and counting a circuit, for each gate.
GATE_WORK = 8
# The largest size that is listed, and the gates past which a walk adds no more.
LARGEST, MOST_GATES = 7, 30
OTHER = {"and": "or", "or": "and"}


class CircuitAim(StandardAim):
    def count(self, instance: BooleanCircuit) -> int:
        charge(GATE_WORK * instance.output)
        n, gates = instance.inputs, list[Any](instance.gates)
        wires = [everything(n), *(where_true(n, x) for x in range(1, n + 1))]
        for name, a, *rest in gates:
            x, y = wires[a], wires[rest[0] if rest else 0]
            wires.append(x & y if name == "and" else x | y if name == "or" else x ^ y)
        return wires[-1].bit_count()

    def changed(self, rng: Random, instance: BooleanCircuit, fewer: bool) -> Any:
        """One gate is changed, or the output must also meet a clause on two of the wires."""
        out = instance.output
        if not fewer or rng.random() < 0.5 or len(instance.gates) > MOST_GATES:
            return rng.choice(list(_one_gate_changed(instance)) or [None])
        a, b = rng.randint(1, out), rng.randint(1, instance.inputs)
        more = ("not", a), ("or", out + 1, b), ("and", out, out + 2)
        short = ("not", b), ("and", out, out + 1)
        return BooleanCircuit(instance.inputs, instance.gates + rng.choice((more, short)))

    def only_just_fails(self, instance: BooleanCircuit) -> bool:
        """Whether it would have a witness with one `and` for an `or`, or the reverse."""
        return any(map(self.count, _one_gate_changed(instance)))

    def degenerated(self, rng: Random, instance: BooleanCircuit) -> BooleanCircuit:
        if rng.random() < 0.5:
            twice = rng.choice(list(OTHER)), instance.output, instance.output
            return BooleanCircuit(instance.inputs, (*instance.gates, twice))
        unused, gates = rng.randint(1, instance.inputs), list[Any](instance.gates)
        moved: Any = [(name, *(a + (a >= unused) for a in wires)) for name, *wires in gates]
        return BooleanCircuit(instance.inputs + 1, moved)

    def is_degenerate(self, instance: BooleanCircuit) -> bool:
        unread = len({a for gate in instance.gates for a in gate[1:]}) < instance.output - 1
        return unread or any(gate[1:2] == gate[2:] for gate in instance.gates)


@domain_for(BooleanCircuit)
class Circuits(StandardDomain[BooleanCircuit]):
    own_aim = CircuitAim
    cost = 60.0

    def levels(self) -> Iterator[Level]:
        def of_size(size: int) -> list[BooleanCircuit]:
            listed = (BooleanCircuit(n, g) for n in range(1, size + 1) for g in _gates(n, size, ()))
            return sorted(listed, key=self.size)

        for size in range(1, LARGEST + 1):
            count = prod(w * (w + 2) for w in range(1, size)) * 4 // 3
            bound = f"of up to {size} inputs and gates together, up to renaming"
            yield Level(bound, partial(of_size, size), count)

    def sample(self, rng: Random, size: int) -> BooleanCircuit:
        """Gates mostly read wires that nothing has read yet, so that most of them matter."""
        n, gates = self.scaled(size, 1, 5, 6, 10), list[Any]()
        unread = rng.sample(range(1, n + 1), n)

        def wire() -> int:
            fresh = unread and rng.random() < 0.75
            return unread.pop(0) if fresh else rng.randint(1, n + len(gates))

        for _ in range(rng.randint(n, 3 * n)):
            name = rng.choice(("and", "or", "not"))
            gates.append((name, wire()) if name == "not" else (name, wire(), wire()))
            unread.append(n + len(gates))
        return BooleanCircuit(n, tuple(gates))

    def smaller(self, value: BooleanCircuit) -> Iterator[BooleanCircuit]:
        """Cut short; less one wire, whose readers take an earlier one; or with a gate changed."""
        n, gates = value.inputs, list[Any](value.gates)
        yield from (BooleanCircuit(n, tuple(gates[:length])) for length in range(len(gates)))
        for gone in reversed(range(1, value.output + 1) if value.output > 1 else ()):
            rest = [gate for wire, gate in enumerate(gates, n + 1) if wire != gone]
            others = gates[gone - n - 1][1:] if gone > n else range(1, n)
            for other in dict.fromkeys(others):
                moved: Any = [
                    (name, *(other if a == gone else a - (a > gone) for a in wires))
                    for name, *wires in rest
                ]
                yield BooleanCircuit(n - (gone <= n), moved)
        for at, (name, *wires) in enumerate(gates):
            lower = (with_item(wires, i, b) for i, a in enumerate(wires) for b in range(1, a))
            for changed in (*lower, sorted(wires)):
                yield BooleanCircuit(n, with_item(gates, at, (name, *changed)))

    def size(self, value: BooleanCircuit) -> tuple[int, ...]:
        wires = [a for gate in value.gates for a in gate[1:]]
        return value.output, len(wires), *wires


def _gates(inputs: int, wires: int, gates: Sequence[Any], read: int = 0) -> Iterator[Any]:
    """The inputs are numbered in the order in which they are first read."""
    if (last := inputs + len(gates)) == wires:
        yield gates
        return
    pairs = combinations_with_replacement(range(1, last + 1), 2)
    for ends in [*((a,) for a in range(1, last + 1)), *pairs]:
        new = sorted({a for a in ends if read < a <= inputs})
        if not new or new[-1] == read + len(new):
            for name in OTHER if len(ends) == 2 else ["not"]:
                yield from _gates(inputs, wires, (*gates, (name, *ends)), read + len(new))


def _one_gate_changed(circuit: BooleanCircuit) -> Iterator[BooleanCircuit]:
    for at, (name, *wires) in enumerate(circuit.gates):
        if name in OTHER:
            changed = with_item(circuit.gates, at, (OTHER[name], *wires))
            yield BooleanCircuit(circuit.inputs, changed)
