"""A description's automaton as tables. A set of states is an integer, with a bit for each."""

from collections.abc import Iterable
from functools import cache, lru_cache, partial, reduce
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


@lru_cache(4096)
def members(states: int) -> tuple[int, ...]:
    """The positions of the bits that are set."""
    found = []
    while states:
        found.append((states & -states).bit_length() - 1)
        states &= states - 1
    return tuple(found)


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def image(relation: Relation, states: int) -> int:
    following = 0
    for state in members(states):
        following |= relation[state]
    return following


def compose(first: Relation, second: Relation) -> Relation:
    return tuple(image(second, middle) for middle in first)


class Move:
    """A relation that remembers what comes `after` a set of states, and `before` it."""

    def __init__(self, relation: Relation) -> None:
        inverse = [0] * len(relation)
        for state, following in enumerate(relation):
            for after in members(following):
                inverse[after] |= 1 << state
        self.relation = relation
        self.after = lru_cache(1024)(partial(image, relation))
        self.before = lru_cache(1024)(partial(image, tuple(inverse)))


class Moves:
    """The automaton for these numbers, with a relation for each way through a square."""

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
        self.is_slide, self._shared = cache(self._is_slide), cache(Move)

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
        self, square: Square, arrives: int, leaves: int, wall: bool, slide: Square | None
    ) -> Move:
        """Through the square, and then over any slide."""
        relation = self.relation(square, arrives, leaves, wall)
        if slide is not None:
            relation = compose(relation, self.relation(slide, leaves, leaves, False))
        return self._shared(relation)

    def _is_slide(self, square: Square) -> bool:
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
