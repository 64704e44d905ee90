"""A circuit as its equations, and as gates and wires. True wires are picked out."""

from collections.abc import Mapping
from typing import Any

from lemmata.pictures.figures import scene_of
from lemmata.pictures.scene import Discs, Ink, Label, Lines, Scene
from lemmata.pictures.typesetting import flowed
from lemmata.pictures.views import view_text
from lemmata.problems.standard import pictures_formulas  # noqa: F401 (it shows assignments)
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problems.circuits import BooleanCircuit
from lemmata_spec.domain import View

SIGNS = {"and": "∧", "or": "∨", "not": "¬"}
MOST_WIRES = 200


@view_text.register(BooleanCircuit)
def circuit_text(circuit: BooleanCircuit, view: View) -> str:
    equations = []
    for wire, (name, *ends) in enumerate(circuit.gates, circuit.inputs + 1):
        right = f" {SIGNS[name]} ".join(f"x{a}" for a in ends)
        equations.append(f"x{wire} = {'¬' * (name == 'not')}{right}")
    inputs = "input x1" if circuit.inputs == 1 else f"inputs x1 to x{circuit.inputs}"
    return flowed([inputs, *equations, f"output x{circuit.output}"], ";  ")


@scene_of.register(BooleanCircuit)
def circuit_scene(circuit: BooleanCircuit, drawing: Any, marks: Any) -> Scene:
    """Each wire has a row of its own, so that no wire runs through a gate."""
    if circuit.output > MOST_WIRES:
        raise BadInput(f"a picture has up to {MOST_WIRES} inputs and gates")
    n, gates = circuit.inputs, list[Any](circuit.gates)
    whole = isinstance(drawing, Mapping) and drawing.keys() == set(range(1, n + 1))
    values = circuit.wires(drawing) if whole else {}
    at = {w: (0.5 + 0.8 * max(w - n, 0), 0.7 * w - 0.2) for w in range(1, circuit.output + 1)}
    wires, joints = dict[Any, bool](), []
    for wire, (_, *ends) in enumerate(gates, n + 1):
        for a, shift in zip(sorted(ends, reverse=True), (-0.13, 0.13), strict=False):
            corner = at[wire][0] + shift * (len(ends) > 1), at[a][1]
            wires[at[a], corner, (corner[0], at[wire][1])] = values.get(a, False)
            joints.append(corner)
    end = at[circuit.output]
    wires[end, (end[0] + 0.7, end[1])] = values.get(circuit.output, False)
    texts = [*(f"x{x}" for x in range(1, n + 1)), *(SIGNS[gate[0]] for gate in gates)]
    shapes: tuple[Any, ...] = (
        Lines([line for line, true in wires.items() if not true], Ink.BLACK, 0.03),
        Lines([line for line, true in wires.items() if true], Ink.ANSWER, 0.06),
        Discs(joints, 0.06, Ink.BLACK),
        Discs([at[w] for w in at if not values.get(w)], 0.28, Ink.PAPER, 0.03),
        Discs([at[w] for w in at if values.get(w)], 0.28, Ink.MARK, 0.03),
        *(Label(at[w], text, 0.26 if w <= n else 0.36) for w, text in enumerate(texts, 1)),
    )
    return Scene(end[0] + 0.9, end[1] + 0.5, shapes, f"Circuit of {len(gates)} gates")
