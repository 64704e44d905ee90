"""Checks a proof that a set of tiles works in every composition of two or more tiles.

docs/gadget-proof.md has the argument on paper. Its lemmas are cited here by their numbers.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lemmata_checkers.board import LoopKind
from lemmata_checkers.codec import load
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.gadgets.facts import CENTRE, REACH, Event, Facts, Goal, Placing
from lemmata_checkers.gadgets.routes import check_routes
from lemmata_checkers.gadgets.window import Window
from lemmata_checkers.grid import Cell
from lemmata_checkers.puzzles import KINDS
from lemmata_checkers.refutation import check_refutation, read_proof
from lemmata_checkers.tiles import Pose, Route, TileSet

Lists = tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class TileTheorem:
    """Solutions cross each tile once, exit to exit, and the routes solve each Hamiltonian cycle."""

    tiles: TileSet
    routes: frozenset[Route]  # each in the direction of travel
    complete: bool  # whether no solution takes any other route

    @property
    def unique(self) -> bool:
        drawn = {(tile, min(cells, cells[::-1])) for tile, cells in self.routes}
        return self.complete and len(drawn) == len({(t, c[0], c[-1]) for t, c in drawn})

    def __str__(self) -> str:
        rows, cols = self.tiles.shape
        forced = self.tiles.forced
        coloured = self.tiles.tiles[0].colour is not None
        backward = {(tile, cells[::-1]) for tile, cells in self.routes}
        one_way = not self.tiles.directed and backward != self.routes
        return (
            f"In every composition of two or more of these {rows}x{cols} {self.tiles.kind.title} "
            f"tiles{', with every cell to be visited' * self.tiles.tiles[0].board.full}, "
            f"{'laid in alternate colours, ' * coloured}each solution is one path from exit to "
            f"exit in every tile{', through its forced exit' * forced}, and each Hamiltonian "
            f"cycle{' that uses the forced exits' * forced}, with any choice of the listed paths "
            "along it, is a solution."
            + " Some of them are listed for one direction only." * one_way
            + " No solution takes any other path." * self.complete
            + " Solutions and cycles correspond one to one." * self.unique
        )


def check_gadget(
    data: Mapping[str, Any], kinds: Mapping[str, LoopKind] = KINDS, deadline: float | None = None
) -> TileTheorem:
    """What a certificate of the type "gadget" establishes. It raises Rejected or BadInput."""
    facts = Facts(load(TileSet, data.get("tiles"), kinds), load(int, data.get("long")))
    routes = load(frozenset[Route], data.get("routes"))
    check_routes(facts, routes)
    confine(facts, data, routes, deadline)
    return TileTheorem(facts.tiles, routes, facts.excludes(Event.UNLISTED))


def confine(
    facts: Facts, data: Mapping[str, Any], routes: frozenset[Route], deadline: float | None = None
) -> tuple[Goal, ...]:
    """Lemma 6. The goals that the data rules out, if they leave one path in every tile."""
    goals: tuple[Goal, ...] = load(tuple[Goal, ...], data.get("goals"))
    arguments = data.get("arguments")
    if type(arguments) is not list or [type(a) for a in arguments] != [list] * len(goals):
        raise BadInput("a gadget's certificate needs one argument, a list, for each goal")
    for goal, argument in zip(goals, arguments, strict=True):
        _check_cases(facts, goal, routes, argument, deadline)
        facts.rule_out(goal)
    if any(map(facts.strays, range(len(facts.tiles.tiles)))):
        raise Rejected("it is not shown that the loop keeps to the exits and their directions")
    if not facts.excludes(Event.EMPTY):
        raise Rejected("it is not shown that the loop visits every tile")
    if any(map(facts.bypasses, range(len(facts.tiles.tiles)))):
        raise Rejected("it is not shown that the loop uses every forced exit")
    return goals


def _check_cases(
    facts: Facts,
    goal: Goal,
    routes: frozenset[Route],
    argument: Sequence[object],
    deadline: float | None,
) -> None:
    """Lemma 4. Each item splits the next case by what lies at one more place, or refutes it."""
    if Pose(goal.tile) not in facts.tiles.copies:
        raise Rejected("a goal names no tile of the set")
    cases: list[Placing] = [{CENTRE: Pose(goal.tile)}]
    for item in argument:
        if not cases:
            raise Rejected("an argument goes on after its last case")
        places = cases.pop()
        if type(item) is dict:
            window = Window(facts, places, goal.needs_labels, deadline)
            window.clauses += window.suppose(goal, routes)
            window.clauses += map(window.cut, load(Lists, item.get("cuts")))
            window.clauses += map(window.ring, load(Lists, item.get("rings")))
            check_refutation(window.clauses, read_proof(item.get("refutation")), deadline)
        else:
            place = load(Cell, item)
            if place in places or max(map(abs, place)) > REACH:
                raise Rejected(f"an argument cannot split on the place {place}")
            cases += [{**places, place: pose} for pose in facts.cases(places, place)]
    if cases:
        raise Rejected("an argument leaves a case open")
