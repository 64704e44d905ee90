"""A flaw of one proposal as clauses on all, which say on which tiles its walks obey the rules."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from lemmata.synthesis.alphabet import Step
from lemmata.synthesis.flaws import Flaw
from lemmata.synthesis.patches import Patch
from lemmata.synthesis.paths import Walk, move_of
from lemmata.synthesis.plan import Round
from lemmata.synthesis.regions import entered_twice
from lemmata.synthesis.rules import PatchRules
from lemmata.synthesis.sketch import Sketch
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.gadgets.bounds import HIGH
from lemmata_checkers.grid import Cell, edge

# The work of reading one cell of a flaw.
CELL = 60
States = Mapping[int, int]


class FlawClauses:
    def __init__(self, sketch: Sketch, patch: Patch, plan: Sequence[Round]) -> None:
        self.sketch, self.patch, self.plan = sketch, patch, plan
        self.formula, self.alphabet = sketch.formula, sketch.family.alphabet
        self.rules = PatchRules(sketch, patch, {})
        self._reached: dict[object, States] = {}
        self._steps: dict[object, list[tuple[Step, list[int]]]] = {}

    def learn(self, flaw: Flaw, unless: Sequence[int] = ()) -> None:
        """No later proposal may overlook these walks, unless one of those literals is true."""
        formula, patch = self.formula, self.patch
        formula.meter.used += CELL * len(patch.cells)
        drawn = {edge(*arc): TRUE for walk in flaw.walks for arc in pairwise(walk)}
        clauses = PatchRules(self.sketch, patch, drawn).clauses(HIGH)
        breaks = [*unless, *(-formula.circuit.any(c) for c in clauses if TRUE not in c)]
        if patch.whole and self.sketch.family.enters_once:
            breaks += entered_twice(self.sketch, flaw.walks)
        if flaw.round == len(self.plan) - 1:
            formula.add([[*breaks, *(-self._passes(flaw.round, w) for w in flaw.walks)]])
            return
        obeys = formula.fresh(1)[0]
        formula.add([[obeys, *breaks]])
        # With one state a flaw costs nothing more in the other rounds, where it holds as well.
        for number in range(len(self.plan) - 1) if len(self.alphabet.states) == 1 else [flaw.round]:
            fits = formula.fresh(1)[0]
            formula.add([[fits, -obeys, *(-self._passes(number, walk) for walk in flaw.walks)]])
            for walk in flaw.walks:
                self._crossings(number, walk, fits)

    def _crossings(self, number: int, walk: Walk, fits: int) -> None:
        """At the seam the walk emits and accepts each label that it can have there."""
        patch, (_, emitted, accepted) = self.patch, self.plan[number]
        for i, arc in enumerate(pairwise(walk)):
            parts = (emitted, walk[: i + 2], True), (accepted, walk[i:], False)
            for cell, (claimed, part, forwards) in zip(arc, parts, strict=True):
                if arc in patch.seam and cell in patch.cells:
                    for state, x in self._reach(number, part, forwards).items():
                        label = patch.offset(arc) or 0, state
                        self.formula.add([(-fits, -x, claimed.get(label, TRUE))])

    def _passes(self, number: int, walk: Walk) -> int:
        """A literal that is forced if the walk can be labelled, with live labels at each border."""
        passes, ends = self.formula.fresh(1)[0], self._alive(number, walk[-2], walk[-1])
        self.formula.add((-x, -ends[s], passes) for s, x in self._reach(number, walk, True).items())
        for arc in pairwise(walk[1:-1]):
            if arc in self.patch.seam:
                somehow = self.formula.circuit.any(self._alive(number, *arc).values())
                passes = self.formula.all_of([passes, somehow])
        return passes

    def _alive(self, number: int, a: Cell, b: Cell) -> States:
        offset, alive = self.patch.offset((a, b)), self.plan[number].alive
        return {s: TRUE if offset is None else alive[offset, s] for s in self.alphabet.states}

    def _reach(self, number: int, walk: Walk, forwards: bool) -> States:
        """For each state, a literal that is forced if the walk can end, or else start, in it."""
        reached = self._alive(number, *(walk[:2] if forwards else walk[-2:]))
        if len(self.alphabet.steps) == 1:
            return reached
        passages = list(zip(walk, walk[1:], walk[2:], strict=False))
        # Walks that begin alike share their literals.
        key: object = number, forwards
        for passage in passages if forwards else reversed(passages):
            if (key, passage) not in self._reached:
                self._reached[key, passage] = self._step(reached, passage, forwards)
            reached = self._reached[key, passage]
            key = id(reached)
        return reached

    def _step(self, reached: States, passage: tuple[Cell, Cell, Cell], forwards: bool) -> States:
        after: dict[int, int] = {}
        for step, unless in self._steps_through(passage):
            for target in step.targets:
                a, b = (step.state, target) if forwards else (target, step.state)
                if reached.get(a, -TRUE) != -TRUE:
                    after[b] = after.get(b) or self.formula.fresh(1)[0]
                    self.formula.clauses.append((-reached[a], *unless, after[b]))
        return after

    def _steps_through(self, passage: tuple[Cell, Cell, Cell]) -> list[tuple[Step, list[int]]]:
        """Each step that may be taken here, with literals of which one is true if it is not."""
        if passage not in self._steps:
            found, move = self._steps.setdefault(passage, []), move_of(*passage)
            for step in self.alphabet.steps:
                unless = [-self.rules.among(passage[1], step.squares)]
                if step.wall is not None:
                    unless.append(self.rules.wall(*passage[1:]) * (-1 if step.wall else 1))
                if step.targets and TRUE not in unless and move in (step.moves or [move]):
                    found.append((step, unless))
        return self._steps[passage]
