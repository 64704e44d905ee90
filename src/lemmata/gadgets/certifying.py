"""From the arguments that the prover found to the certificate that the checker reads."""

from collections.abc import Sequence
from typing import Any

from lemmata.gadgets.windows import LoopCuts, loosened
from lemmata.solving.elaborate import refute, trim
from lemmata_checkers.codec import certificate, dump
from lemmata_checkers.gadgets.facts import CENTRE, Facts, Goal, Placing
from lemmata_checkers.gadgets.window import Window
from lemmata_checkers.grid import Cell
from lemmata_checkers.tiles import Pose, Route, TileSet

# In the order that the checker reads it: a place to split on, or what refutes a case.
Argument = list[Cell | LoopCuts]


def certificate_of(
    tiles: TileSet,
    long: int,
    shown: Sequence[tuple[Goal, Argument]],
    routes: frozenset[Route],
    deadline: float | None,
) -> dict[str, Any]:
    """Each goal is asked again, of a solver that now logs its reasons."""
    facts, arguments = Facts(tiles, long), []
    for goal, argument in shown:
        cases: list[Placing] = [{CENTRE: Pose(goal.tile)}]
        items = []
        for item in argument:
            places = cases.pop()
            if isinstance(item, LoopCuts):
                window = Window(facts, places, goal.needs_labels, deadline)
                window.clauses += window.suppose(goal, routes)
                items.append(_refutation(window, item, deadline))
            else:
                cases += [{**places, item: pose} for pose in facts.cases(places, item)]
                items.append(dump(item))
        arguments.append(items)
        facts.rule_out(goal)
    goals = [goal for goal, _ in shown]
    header = certificate("gadget", tiles=tiles, long=long, routes=routes, goals=goals)
    return header | {"arguments": arguments}


def _refutation(window: Window, loop_cuts: LoopCuts, deadline: float | None) -> dict[str, Any]:
    """A refutation of the window, with only the cuts and rings that it needs."""
    first, added = len(window.clauses), loop_cuts.clauses(window)
    proof = refute((loosened(window) if loop_cuts.loose else window.clauses) + added, deadline)
    kept, proof = trim(proof, range(first, first + len(added)))
    return {
        "cuts": [cut for n, cut in enumerate(loop_cuts.cuts) if n in kept],
        "rings": [r for n, r in enumerate(loop_cuts.rings, len(loop_cuts.cuts)) if n in kept],
        "refutation": [list(step) for step in proof],
    }
