"""The squares that a search may put in a cell, and what the description says of each."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple

from lemmata.formats import link
from lemmata_checkers import quantities as q
from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.description import ANY, Clue, RegionRules, Square
from lemmata_checkers.encoding.moves import HEADINGS, SIDES, Relation, members, moves_of, union
from lemmata_checkers.measuring import conditions
from lemmata_checkers.tiles import Pose

# The headings into a cell and out of it.
Headings = tuple[int, int]
MOVES = [(a, b) for a, b in product(HEADINGS, HEADINGS) if a != b ^ 2]
# Clues of several numbers take only as many numbers as keep those of one length within this.
MOST_TUPLES = 81
StepTable = dict[tuple[Square, frozenset[Headings], bool], int]


class Step(NamedTuple):
    """On these squares, with these moves and wall, a state leads to the targets. None means any."""

    state: int
    squares: frozenset[Square] | None
    moves: frozenset[Headings] | None
    wall: bool | None
    targets: tuple[int, ...]


@lru_cache(64)
def every_square(kind: LoopKind, grounds: str, largest: int) -> list[Square]:
    clues: list[Clue | None] = [None, *(_clues(kind, largest) if largest else ())]
    return [Square(g, n) for g in grounds for n in clues if n is None or g in kind.numbered]


def squares_up_to(kind: LoopKind, grounds: str, largest: int, unusual: bool) -> tuple[Square, ...]:
    """One of each that acts in its own way.

    An *unusual* one is a `?`, a crossing, a clue of more numbers than need be, or in no link.
    """
    squares = every_square(kind, grounds, largest)
    rules, whole, distinct = kind.description, Alphabet(kind, squares), dict[Hashable, Square]()
    for square in filter(rules.covers.square, squares) if rules.covers else squares:
        if whole.is_passable(square) or not rules.must_visit(square):
            distinct.setdefault(whole.behaviour(square), square)
    usual = [square for square in distinct.values() if not _is_unusual(kind, square)]
    return tuple(distinct.values() if unusual or not usual else usual)


def _clues(kind: LoopKind, largest: int) -> Iterator[Clue]:
    """A 0 comes after `?`, so that it is dropped where it means the same."""
    if not kind.clue_lengths:
        yield from (*range(1, largest + 1), ANY, 0)
    for length in kind.clue_lengths:
        numbers = [ANY, *range(1, largest + 1), 0]
        while len(numbers) > 2 and len(numbers) ** length > MOST_TUPLES:
            numbers.pop()
        yield from product(numbers, repeat=length)


def _is_unusual(kind: LoopKind, square: Square) -> bool:
    blank = Square(kind.grounds[0])
    links = [link(Board(kind, ((first, blank), (blank, blank)))) for first in (blank, square)]
    unlinked = links[0] is not None and links[1] is None
    wordy = len(square.numbers) > min(kind.clue_lengths, default=1)
    return set(square.numbers) == {ANY} or kind.description.crossable(square) or wordy or unlinked


class Alphabet:
    def __init__(self, kind: LoopKind, squares: Iterable[Square]) -> None:
        self.kind, self.rules = kind, kind.description
        self.squares = list(dict.fromkeys(squares))
        numbers = frozenset(n for square in self.squares for n in square.numbers if n > 0)
        self._moves, self._walls = moves_of(self.rules, numbers), (False, True)[: 1 + kind.walled]
        self.those = cache(self._those)
        grounds = dict.fromkeys(square.ground for square in self.squares)
        self.by_ground = [frozenset(s for s in self.squares if s.ground == g) for g in grounds]

    def _those(self, test: Callable[[Square], bool]) -> frozenset[Square]:
        return frozenset(filter(test, self.squares))

    def is_passable(self, square: Square) -> bool:
        return any(map(any, self._relations(square)))

    def behaviour(self, square: Square) -> Hashable:
        rules = self.rules
        tests = rules.must_visit, rules.barred, rules.crossable
        around = rules.around_square and frozenset(conditions(rules.around_square, square))
        number = square.number if rules.numbered_regions else None
        within = rules.in_region and conditions(rules.in_region, number)
        passed = tuple(test(square) for test in tests)
        return square.ground, passed, self._relations(square), around, within

    def is_the_same_in(self, pose: Pose) -> bool:
        """Whether the automaton takes the same steps on a board in this pose."""
        to, read = [SIDES.index(pose.side(side)) for side in SIDES], self._moves.relation
        return all(
            read(square, a, b, wall) == read(pose.square(square, self.rules), to[a], to[b], wall)
            for square, (a, b), wall in product(self.squares, MOVES, self._walls)
        )

    @cached_property
    def around(self) -> Mapping[q.Quantity, frozenset[Square]]:
        """Each condition round a square, with the squares that set it."""
        hook = self.rules.around_square
        return _grouped({s: conditions(hook, s) for s in self.squares} if hook else {})

    @cached_property
    def within(self) -> Mapping[q.Quantity, frozenset[Square]]:
        """Each condition on a region, with the squares that are read in such a region."""
        hook, numbered = self.rules.in_region, self.rules.numbered_regions
        numbers = {square: square.number if numbered else None for square in self.squares}
        return _grouped({s: conditions(hook, n) for s, n in numbers.items()} if hook else {})

    @cached_property
    def sums_regions(self) -> bool:
        return bool(self.within) or any(map(_sums_a_region, self.around))

    @property
    def has_regions(self) -> bool:
        """Whether walls matter for the regions that they make."""
        rules = self.rules
        ruled = rules.regions != RegionRules() or rules.numbered_regions or self.sums_regions
        return self.kind.walled and ruled

    def state_name(self, state: int) -> str:
        """The same in every alphabet of a kind, which a state's index is not."""
        return repr(list(self._moves.bit)[state])

    @cached_property
    def states(self) -> list[int]:
        """Those that can recur. One in `once` is of no use to a tile, which is laid many times."""
        relations = {r for square in self.squares for r in self._relations(square)}
        alive = self._moves.everything & ~self._moves.once
        while True:
            follows = {s: union(r[s] for r in relations) & alive for s in members(alive)}
            kept = union(follows.values()) & union(1 << s for s in follows if follows[s])
            if kept == alive:
                return list(members(alive))
            alive = kept

    @cached_property
    def steps(self) -> list[Step]:
        """The automaton, with every condition left out that makes no difference."""
        read, alike = self._moves.relation, dict[Hashable, list[Headings]]()
        for move in MOVES:
            key = tuple(read(s, *move, wall) for s, wall in product(self.squares, self._walls))
            alike.setdefault(key, []).append(move)
        keys = list(product(self.squares, map(frozenset, alike.values()), self._walls))
        alive, steps = union(1 << s for s in self.states), []
        for state in self.states:
            table = {(s, m, w): read(s, *min(m), w)[state] & alive for s, m, w in keys}
            for wall, rows in _split(table, 2):
                for moves, row in _split(rows, 1):
                    for targets in dict.fromkeys(row.values()):
                        squares = frozenset(key[0] for key in row if row[key] == targets)
                        some = squares if len(squares) < len(self.squares) else None
                        steps.append(Step(state, some, moves, wall, tuple(members(targets))))
        return steps

    def _relations(self, square: Square) -> tuple[Relation, ...]:
        ways = product(MOVES, self._walls)
        return tuple(self._moves.relation(square, a, b, wall) for (a, b), wall in ways)


def _grouped(of: Mapping[Square, Sequence[q.Quantity]]) -> dict[q.Quantity, frozenset[Square]]:
    groups: dict[q.Quantity, set[Square]] = {}
    for square, demanded in of.items():
        for condition in demanded:
            groups.setdefault(condition, set()).add(square)
    return {condition: frozenset(squares) for condition, squares in groups.items()}


def _sums_a_region(of: q.Quantity) -> bool:
    values = (x for v in vars(of).values() for x in (v if isinstance(v, tuple) else (v,)))
    parts = (value for value in values if isinstance(value, q.Quantity))
    return isinstance(of, q.InRegion) or any(map(_sums_a_region, parts))


def _split(table: StepTable, axis: int) -> list[tuple[Any, StepTable]]:
    """The table for each value on this axis of its keys, or once, for None, if all are alike."""
    parts: dict[object, StepTable] = {}
    for key, targets in table.items():
        parts.setdefault(key[axis], {})[key] = targets
    if len({tuple(part.values()) for part in parts.values()}) == 1:
        return [(None, next(iter(parts.values())))]
    return list(parts.items())
