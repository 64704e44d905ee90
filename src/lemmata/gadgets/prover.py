"""The search for facts: which crossings no solution makes, and which parts it never visits."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lemmata.gadgets.certifying import Argument, certificate_of
from lemmata.gadgets.windows import Budget, LoopCuts, Model, WindowSolver
from lemmata_checkers.description import RegionRules, Square
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.encoding.moves import image, members
from lemmata_checkers.gadgets.facts import CENTRE, REACH, Crossing, Event, Facts, Goal, Placing
from lemmata_checkers.gadgets.scope import merging
from lemmata_checkers.gadgets.symmetry import has_conditions
from lemmata_checkers.gadgets.window import Window
from lemmata_checkers.grid import Cell, Side, edge, heading
from lemmata_checkers.tiles import Pose, Route, TileSet


@dataclass(frozen=True)
class CaseLimits:
    """How far an argument by cases may go."""

    tiles: int  # the places that one window may fix
    labelled: int  # likewise, where the window follows the automaton
    windows: int  # in all


class Prover:
    """Gains facts in order, each with its argument. docs/gadget-proof.md defines the terms."""

    def __init__(self, tiles: TileSet, long: int, budget: Budget, limits: CaseLimits) -> None:
        self.given, self.facts = tiles, Facts(tiles, long)
        self.budget, self.limits, self.windows = budget, limits, 0
        self.indices = range(len(self.facts.tiles.tiles))
        self.shown: list[tuple[Goal, Argument]] = []
        self.loop_cuts = [LoopCuts() for _ in self.indices]
        # For each tile, the crossings of each local state that has been seen.
        self.witnesses: list[list[frozenset[Crossing]]] = [[] for _ in self.indices]
        self.routes: frozenset[Route] = frozenset()  # those that a goal of the sort UNLISTED means
        # What `_ask` said under the present facts. A deeper try begins as the last one did.
        self._answers: dict[object, LoopCuts | Cell | None] = {}

    def learn(self) -> None:
        """Rule out all that one tile at a time can, and the dead parts of a few at a time."""
        for index in self.indices:
            self.attempt(Goal(index, Event.EMPTY), 1)
            self._delete_impossible(index)
        self._delete_labels()
        for tiles in range(1, self.limits.tiles + 1):
            while sum(self.attempt(goal, tiles) for goal in self._parts_in_doubt()):
                self._delete_labels()
        for index in self.indices:
            if (index, Event.EMPTY) not in self.facts.excluded:
                self.attempt(Goal(index, Event.EMPTY), 1)
        if has_conditions(self.facts.tiles):
            # A condition carries no label across a seam, so it tells only with both tiles in view.
            while sum(self._delete_across(i, side) for i in self.indices for side in Side):
                self._delete_labels()
            for index in self.indices:
                if (index, Event.EMPTY) not in self.facts.excluded:
                    self.attempt(Goal(index, Event.EMPTY), 3)
        self._force_exits(1 + 2 * has_conditions(self.facts.tiles))

    def rule_out_strays(self) -> None:
        """Rule out stray crossings with a few tiles at a time. It is slow, and seldom needed."""
        # Such a window costs about five of those without labels.
        self.windows = self.limits.windows * 4 // 5
        for tiles in range(2, self.limits.labelled + 1):
            while sum(self.attempt(goal, tiles) for goal in self._strays_in_doubt()):
                pass
            self._force_exits(tiles)

    @property
    def confined(self) -> bool:
        """Whether every solution is known to be one path from exit to exit in every tile."""
        visited = self.facts.excludes(Event.EMPTY)
        left = (self.facts.strays(i) or self.facts.bypasses(i) for i in self.indices)
        return visited and not any(left)

    def solver_for(self, index: int) -> WindowSolver:
        return WindowSolver(
            self.facts, {CENTRE: Pose(index)}, True, self.budget, self.loop_cuts[index]
        )

    def add_fact(self, goal: Goal, argument: Argument | None = None) -> None:
        """Take the goal as shown: by this argument, or else by the tile's own window."""
        self.shown.append((goal, argument or [self.loop_cuts[goal.tile].copy()]))
        self.facts.rule_out(goal)
        self._answers.clear()

    def attempt(self, goal: Goal, tiles: int) -> bool:
        """Try to show the goal by cases, with windows of at most so many places."""
        argument = self._by_cases(goal, {CENTRE: Pose(goal.tile)}, tiles)
        if argument is not None:
            self.add_fact(goal, argument)
            if goal.cells:
                self.witnesses = [[] for _ in self.indices]
        return argument is not None

    def attempt_alone(self, goal: Goal, loose: bool) -> bool:
        """Try to show the goal in the window of its own tile, which may be `loosened`."""
        loop_cuts, places = LoopCuts(loose=loose), {CENTRE: Pose(goal.tile)}
        with (
            WindowSolver(self.facts, places, True, self.budget, loop_cuts) as local,
            self.budget.trying(),
        ):
            if local.find(local.switch(local.window.suppose(goal, ()))) is None:
                self.add_fact(goal, [loop_cuts])
                return True
        return False

    def certificate(self, routes: frozenset[Route]) -> dict[str, Any]:
        long = self.facts.automaton.long
        return certificate_of(self.given, long, self.shown, routes, self.budget.deadline)

    def crossings(self, index: int) -> list[Crossing]:
        allowed = self.facts.allowed[index]
        return [Crossing(arc, state) for arc in allowed for state in members(allowed[arc])]

    def _delete_impossible(self, index: int) -> None:
        """Delete the states that a border cell cannot send out, so that no search meets them."""
        tile, automaton = self.facts.tiles.tiles[index], self.facts.automaton
        sent: dict[tuple[Square, bool], int] = defaultdict(int)
        for (square, _, _, wall), relation in automaton.relaxed.items():
            sent[square, wall] |= image(relation, automaton.states)
        never = []
        for (a, b), state in self.crossings(index):
            if self.facts.inside(a):
                walls = [True] if (a, heading(a, b)) in tile.rim else [False, True]
                if not any(sent[tile.board.reads(a), wall] >> state & 1 for wall in walls):
                    never.append(Crossing((a, b), state))
        if never:
            self.add_fact(Goal(index, Event.USES, tuple(never)))

    def _force_exits(self, tiles: int) -> None:
        """Rule out each passage that avoids a forced exit."""
        for index in self.indices:
            for ends in self.facts.bypasses(index):
                self.attempt(Goal(index, Event.PASSES, cells=ends), tiles)

    def _delete_labels(self) -> None:
        while sum(map(self._delete_labels_of, self.indices)):
            pass

    def _delete_labels_of(self, index: int) -> bool:
        """Delete the crossings that no local state of this tile makes."""
        crossings = self.crossings(index)
        alive = frozenset(crossings)
        self.witnesses[index] = witnesses = [w for w in self.witnesses[index] if w <= alive]
        doubtful = alive.difference(*witnesses)
        if not doubtful:
            return False
        with self.solver_for(index) as local, self.budget.trying():
            labels = local.window.labels
            literals = {c: labels[c.arc][c.state] for c in crossings if c.arc in labels}
            while model := local.find(
                local.switch([[x for c, x in literals.items() if c in doubtful]])
            ):
                witnesses.append(frozenset(c for c, x in literals.items() if model[x] > 0))
                doubtful -= witnesses[-1]
            if doubtful:
                self.add_fact(Goal(index, Event.USES, tuple(sorted(doubtful))))
            return bool(doubtful)
        # What was too hard to settle survives.
        witnesses.append(doubtful)
        return False

    def _delete_across(self, index: int, side: Side) -> bool:
        """Delete the crossings of one side that no local state makes with any tile beyond it."""
        facts, place, alone = self.facts, CENTRE.step(side), {CENTRE: Pose(index)}
        arcs = [a for a in facts.strays(index) if place in (facts.tiles.locate(c)[0] for c in a)]
        doubtful = {crossing for crossing in self.crossings(index) if crossing.arc in arcs}
        argument: Argument = [place]
        for pose in reversed(facts.cases(alone, place)):
            argument.append(loop_cuts := LoopCuts())
            if doubtful:
                places = {**alone, place: pose}
                with WindowSolver(facts, places, True, self.budget, loop_cuts) as local:
                    doubtful = _never_made(local, doubtful, self.budget)
        if doubtful:
            self.add_fact(Goal(index, Event.USES, tuple(sorted(doubtful))), argument)
        return bool(doubtful)

    def _parts_in_doubt(self) -> Iterator[Goal]:
        if self.facts.tiles.kind.description.regions != RegionRules():
            for index, tile in enumerate(self.facts.tiles.tiles):
                living = merging(tile) - self.facts.dead[index]
                for part in tile.board.regions:
                    if part <= living:
                        yield Goal(index, Event.USES, cells=tuple(sorted(part)))

    def _strays_in_doubt(self) -> Iterator[Goal]:
        for index in self.indices:
            for arc in self.facts.strays(index):
                if self.facts.allowed[index][arc] and self.windows < self.limits.windows:
                    crossings = (c for c in self.crossings(index) if c.arc == arc)
                    yield Goal(index, Event.USES, tuple(crossings))
                    self._delete_labels()

    def _by_cases(self, goal: Goal, places: Placing, tiles: int) -> Argument | None:
        """Fix one more place at a time, where a model leaves the window, until no case has one."""
        key = goal, tuple(places.items())
        if key not in self._answers:
            self._answers[key] = self._ask(goal, places)
        place = self._answers[key]
        if isinstance(place, LoopCuts):
            return [place]
        if place is None or len(places) >= tiles or self.windows > self.limits.windows:
            return None
        poses = self.facts.cases(places, place)
        cases = {}
        # A tile is likelier than the board's border to leave a model, and so to end a vain try.
        for pose in reversed(poses):
            cases[pose] = self._by_cases(goal, {**places, place: pose}, tiles)
            if cases[pose] is None:
                return None
        return [place, *(item for case in cases.values() for item in case or ())]

    def _ask(self, goal: Goal, places: Placing) -> LoopCuts | Cell | None:
        """What refutes this case, or else the place to split on, if there is one."""
        self.windows += 1
        loop_cuts = LoopCuts()
        local = WindowSolver(self.facts, places, goal.needs_labels, self.budget, loop_cuts)
        with local, self.budget.trying():
            model = local.find(local.switch(local.window.suppose(goal, self.routes)))
            return loop_cuts if model is None else _next_place(local.window, goal, model)
        return None


def _never_made(local: WindowSolver, crossings: set[Crossing], budget: Budget) -> set[Crossing]:
    """Those of the crossings that no model of the window makes; none if that is too hard."""
    labels = local.window.labels
    left = {c: labels.get(c.arc, {}).get(c.state, -TRUE) for c in sorted(crossings)}
    with budget.trying():
        while model := local.find(local.switch([[-TRUE, *left.values()]])):
            left = {c: x for c, x in left.items() if x == -TRUE or model[x] < 0}
        return set(left)
    return set()


def _next_place(window: Window, goal: Goal, model: Model) -> Cell | None:
    """The place to split on next: the one beyond the window that this model depends on most."""
    tiles = window.facts.tiles
    named = {*goal.cells, *(cell for arc, _ in goal.crossings for cell in arc)}
    suspect = frozenset().union(*(region for region in window.regions if region & named))
    weights: Counter[Cell] = Counter()
    for cell, beside in window.beside.items():
        for other in beside.values():
            place = tiles.locate(other)[0]
            if other not in window.squares and max(map(abs, place)) <= REACH:
                pair = edge(cell, other)
                merges = cell in suspect and pair not in window.walls
                if model[window.used[pair]] > 0:
                    here, inner = tiles.locate(cell)
                    proper = inner == tiles.copies[window.laid[here]].exit_cell(
                        heading(cell, other)
                    )
                    weights[place] += 100 if merges else 1 if proper else 2
                    weights[place] += 1000 * (cell in named and other in named)
                elif merges:
                    weights[place] += 3
    return max(weights, key=lambda p: weights[p] / (abs(p.row) + abs(p.col)), default=None)
