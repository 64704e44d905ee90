"""One place of a composition as a formula, in which the tile and its pose are variables."""

from collections import defaultdict
from itertools import combinations

from lemmata.gadgets.windows import straying
from lemmata.solving.sat import Solver
from lemmata_checkers.encoding.formula import TRUE, Clause, Formula
from lemmata_checkers.gadgets.facts import CENTRE, Event, Facts
from lemmata_checkers.gadgets.window import Window
from lemmata_checkers.grid import (
    Cell,
)
from lemmata_checkers.tiles import Pose

# A visited cell, a used segment, or an arc with its label.
Name = tuple[tuple[Cell, ...], int | None]


class PlaceFormula(Formula):
    """One place, with any tile on it. `names` holds the variables that a board shares."""

    def __init__(self, facts: Facts, deadline: float | None) -> None:
        super().__init__(deadline)
        self.facts = facts
        distinct = {tile: pose for pose, tile in reversed(facts.tiles.copies.items())}
        self.chosen = dict(zip(sorted(distinct.values()), self.fresh(len(distinct)), strict=True))
        self.strays = self.fresh(1)[0]
        self.names: dict[Name, int] = defaultdict(lambda: self.fresh(1)[0])
        self._spare: dict[int, int] = defaultdict(lambda: self.fresh(1)[0])
        laid = {pose: self._renamed(pose) for pose in self.chosen}
        # A clause that several poses share is written once.
        holders: dict[tuple[int, ...], list[int]] = defaultdict(list)
        for pose, (clauses, present) in laid.items():
            absent = {(-x,) for x in self.names.values() if x not in present}
            for clause in sorted(clauses | absent):
                holders[clause].append(self.chosen[pose])
        guards: dict[tuple[int, ...], int] = {tuple(self.chosen.values()): TRUE}
        for clause, poses in holders.items():
            if (key := tuple(poses)) not in guards:
                guards[key] = self.fresh(1)[0]
                self.clauses += [(-pose, guards[key]) for pose in poses]
            self.clauses.append((-guards[key], *clause))
        self.clauses += [tuple(self.chosen.values())]
        self.clauses += [(-a, -b) for a, b in combinations(self.chosen.values(), 2)]

    def _renamed(self, pose: Pose) -> tuple[set[tuple[int, ...]], set[int]]:
        """The clauses of one pose in this formula's variables, and the named ones that it uses."""
        facts = self.facts
        window = Window(facts, {CENTRE: pose}, True, self.deadline)
        ways = straying(window, pose)
        if (pose.tile, Event.EMPTY) not in facts.excluded:
            ways += window.fresh(1)
            window.clauses += [(-ways[-1], -x) for x in window.visited.values()]
        strays = window.fresh(1)[0]
        clauses, false = _without_dead_labels(window, [*window.clauses, [-strays, *ways]])
        keys: dict[int, Name] = {x: ((c,), None) for c, x in window.visited.items()}
        keys |= {x: (pair, None) for pair, x in window.used.items()}
        keys |= {x: (arc, s) for arc, at in window.labels.items() for s, x in at.items()}
        new = {x: self.names[key] for x, key in keys.items() if x not in false}
        present = set(new.values())
        spare = [x for x in range(2, strays) if x not in keys]
        new |= {x: self._spare[n] for n, x in enumerate(spare)} | {TRUE: TRUE, strays: self.strays}
        new |= {-x: -y for x, y in new.items()}
        return {tuple(sorted(map(new.__getitem__, clause))) for clause in clauses}, present


def _without_dead_labels(window: Window, clauses: list[Clause]) -> tuple[list[Clause], set[int]]:
    """Most labels occur in no local state. Without them the formula is many times smaller."""
    doubtful = {x for at in window.labels.values() for x in at.values()}
    with Solver(clauses, window.deadline) as solver:
        solver.set(phase=1)
        while True:
            switch = window.fresh(1)[0]
            solver.add([[-switch, *sorted(doubtful)]])
            if not solver.satisfiable([switch]):
                break
            doubtful.difference_update(solver.model())
    satisfied = {-x for x in doubtful}
    kept = (clause for clause in clauses if satisfied.isdisjoint(clause))
    return [[x for x in clause if x not in doubtful] for clause in kept], doubtful
