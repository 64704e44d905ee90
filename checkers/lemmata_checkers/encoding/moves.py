"""A description's automaton as tables. A set of states is an integer, with a bit for each."""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from operator import or_

from lemmata_checkers.description import Description, Square, Visit
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.grid import Side

MAX_STATES = 10_000

# Headings are numbered clockwise, so `heading ^ 2` is the opposite one.
SIDES = tuple(Side)
NORTH, EAST, SOUTH, WEST = HEADINGS = range(4)

# For each state, the set of states that may follow it.
Relation = tuple[int, ...]


def members(states: int) -> list[int]:
    found = []
    while states:
        found.append((states & -states).bit_length() - 1)
        states &= states - 1
    return found


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def compose(first: Relation, second: Relation) -> Relation:
    return tuple(union(second[s] for s in members(middle)) for middle in first)


class Move:
    """From the label on the way into one stop to the label on the way into the next."""

    def __init__(self, by_arrival: dict[int, Relation]) -> None:
        self.by_arrival = by_arrival
        self.uniform = len(set(by_arrival.values())) == 1
        self.relation = tuple(map(union, zip(*set(by_arrival.values()), strict=True)))
        self.after = lru_cache(1024)(self._after)
        self.before = lru_cache(1024)(self._before)

    def _after(self, states: int) -> int:
        return union(self.relation[s] for s in members(states))

    def _before(self, states: int) -> int:
        return sum(1 << s for s, following in enumerate(self.relation) if following & states)


class Moves:
    def __init__(self, description: Description, numbers: frozenset[int]) -> None:
        # An automaton has a state or more for each unit of its numbers, so look before building it.
        if max(numbers, default=0) > MAX_STATES or sum(numbers) > 100 * MAX_STATES:
            raise Undecided(f"the clues call for over {MAX_STATES:,} states")
        self.description, self.automaton = description, description.automaton(numbers)
        states = dict.fromkeys(self.automaton.states)
        if len(states) > MAX_STATES:
            raise Undecided(f"the clues call for over {MAX_STATES:,} states")
        self.bit = {state: 1 << i for i, state in enumerate(states)}
        self.everything = union(self.bit.values())
        self.once = union(bit for state, bit in self.bit.items() if state in self.automaton.once)
        self.relation, self.move = cache(self._relation), cache(self._move)
        self.is_ice = cache(self._is_ice)

    def _relation(self, square: Square, arrives: int, leaves: int, wall: bool) -> Relation:
        visit, step = Visit(square, SIDES[arrives], SIDES[leaves], wall), self.automaton.step
        relation = []
        for state in self.bit:
            following = 0
            for after in step(state, visit):
                if after not in self.bit:
                    raise BadInput(f"the automaton steps to {after!r}, which it does not list")
                following |= self.bit[after]
            relation.append(following)
        return tuple(relation)

    def _move(
        self, square: Square, straight: bool | None, leaves: int, wall: bool, ice: Square | None
    ) -> Move:
        """Through the square, then over any ice. `straight` is None if the loop may choose."""
        by_arrival = {}
        for arrives in [leaves] if straight else [h for h in HEADINGS if h != leaves ^ 2]:
            relation = self.relation(square, arrives, leaves, wall)
            if straight is False and arrives == leaves:
                relation = (0,) * len(relation)
            if ice is not None:
                relation = compose(relation, self.relation(ice, leaves, leaves, False))
            by_arrival[arrives] = relation
        return Move(by_arrival)

    def _is_ice(self, square: Square) -> bool:
        """Whether the loop can only slide over it, and a run of such squares acts like one."""
        rules = self.description
        if not rules.crossable(square) or rules.must_visit(square) or rules.barred(square):
            return False
        for heading in HEADINGS:
            slide = self.relation(square, heading, heading, False)
            turns = (self.relation(square, heading, heading ^ turn, False) for turn in (1, 3))
            touches_once = union(slide) & self.once or any(slide[s] for s in members(self.once))
            if any(map(any, turns)) or touches_once or compose(slide, slide) != slide:
                return False
        return True


moves_of = lru_cache(64)(Moves)
