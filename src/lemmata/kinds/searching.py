"""The search for a difference on one given board, too large for all of its loops to be listed.

The solver finds loops that the description accepts, as varied as may be, and loops that it would
accept if one of its demands were waived. From these the search walks on by the rules alone.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from itertools import islice, product
from math import exp
from random import Random
from typing import Any

from lemmata.kinds.cases import DrawnBoard, flipped_near
from lemmata.kinds.comparison import Comparer
from lemmata.kinds.reading import objection
from lemmata_checkers.board import Board
from lemmata_checkers.description import (
    Automaton,
    Description,
    RegionRules,
    Square,
    State,
    Visit,
    any_loop,
)
from lemmata_checkers.encoding.formula import check_time
from lemmata_checkers.encoding.loop import LoopEncoding
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.grid import Cell, Violation
from lemmata_checkers.loops import Loop, trace

CONFLICTS = 2000
# An automaton with more states is waived only as a whole, since each would lead to every other.
FEW_STATES = 24
# What the solver takes for each clause that it is given, in the work of a comparison.
CLAUSE = 0.25
# The loops that a walk starts from, and how much each walk in turn favours a longer loop.
STARTS, LEANS = 6, (0, 1, -0.5)
# The fields of a description that demand nothing, and those that are waived part by part.
KEPT = "numbered_regions", "covers", "turned", "mirrored", "regions", "barred", "crossable"


class BoardSearch:
    """Each of `sample`, `relax` and `walk` spends the comparer's work in its own way."""

    def __init__(self, comparer: Comparer, board: Board, random: Random) -> None:
        self.comparer, self.board, self.random = comparer, board, random
        self.judged: dict[Loop, int] = {}  # how many faults the rules find in each

    @property
    def solutions(self) -> list[Loop]:
        return [loop for loop, faults in self.judged.items() if not faults]

    def sample(self, rounds: int, each: int) -> None:
        """Put solutions of the description to the rules."""
        self._solve(self.board.kind.description, rounds, each)

    def relax(self) -> None:
        """Put to both statements the solutions of the description with one demand waived."""
        for description in waivers(self.board, self.random):
            if self.comparer.work > 0:
                self._solve(description, 3, 8)

    def walk(self) -> None:
        """Simulated annealing on the number of faults, from the best loops so far.

        Some walks lean toward long loops and some toward short ones, which are both rare.
        """
        comparer, board, random = self.comparer, self.board, self.random
        best = sorted(random.sample([*self.judged], len(self.judged)), key=self.judged.__getitem__)
        starts = [DrawnBoard.of(board, loop) for loop in best[:STARTS]]
        starts.append(DrawnBoard(board).with_face_flipped(random.choice(board.cells)))
        for done, case in enumerate(starts):
            stop = comparer.work * (1 - 1 / (len(starts) - done))
            faults, lean = comparer.faults(board, case.loop), LEANS[done % len(LEANS)]
            while comparer.work > max(stop, 0):
                comparer.work -= 4
                places = random.choice(faults).places if faults and random.random() < 0.5 else ()
                other = flipped_near(case, Cell(*random.choice(places or case.loop)), random)
                if other.loop:
                    now = comparer.faults(board, other.loop)
                    longer = len(other.loop) - len(case.loop)
                    if random.random() < exp(min(0, 3 * (len(faults) - len(now)) + lean * longer)):
                        case, faults = other, now

    def _solve(self, description: Description, rounds: int, each: int) -> None:
        for loop in self._loops(description, rounds, each):
            if loop not in self.judged:
                self.judged[loop] = len(self.comparer.faults(self.board, loop))

    def _loops(self, description: Description, rounds: int, each: int) -> Iterator[Loop]:
        """The rounds guess from none to all of the segments, so short and long loops both come."""
        from lemmata.solving.models import Models

        comparer, random = self.comparer, self.random
        kind = replace(self.board.kind, description=description, rules=(_as_described,))
        # A waiver may make no board, and the solver may give up. Neither shows anything.
        with suppress(BadInput, Undecided):
            board = replace(self.board, kind=kind)
            encoding = LoopEncoding(board, comparer.deadline)
            for number in range(rounds):
                comparer.work -= CLAUSE * len(encoding.clauses)
                models, density = Models(kind, board, encoding), number / max(rounds - 1, 1)
                guesses = [x if random.random() < density else -x for x in encoding.used]
                models.reader.preferred = [*models.reader.preferred, *guesses]
                found = list(islice(_within_budget(models.witnesses(CONFLICTS + each)), each))
                comparer.work -= len(models.cuts) * board.rows * board.cols / 8
                yield from (trace(drawing)[0] for drawing in found)
                if len(found) < each or comparer.work < 0:
                    break
        check_time(comparer.deadline)


def waivers(board: Board, random: Random) -> list[Description]:
    """The board's description with one demand waived: a whole field, or its say on one square."""
    rules, squares = board.kind.description, sorted(board.alphabet, key=repr)
    whole = [_reset(rules, f.name) for f in fields(rules) if f.name not in KEPT]
    whole += [replace(rules, regions=_reset(rules.regions, f.name)) for f in fields(RegionRules)]
    hooks: dict[str, Any] = {"must_visit": False, "barred": False, "crossable": True}
    hooks |= {"around_square": ()} if rules.around_square else {}
    single = [
        replace(rules, **{name: _but_for(getattr(rules, name), square, waived)})  # type: ignore[arg-type]
        for (name, waived), square in product(hooks.items(), squares)
        if bool(getattr(rules, name)(square)) != bool(waived)
    ]
    if rules.automaton is not any_loop and len(rules.automaton(board.numbers).states) <= FEW_STATES:
        read = sorted({board.reads(cell) for cell in board.region_of}, key=repr)
        single += [_lenient(rules, *way) for way in product(read, (False, True))]
    return [other for other in dict.fromkeys(whole) if other != rules] + random.sample(
        single, len(single)
    )


def _reset(value: Any, name: str) -> Any:
    return replace(value, **{name: getattr(type(value)(), name)})


def _but_for(hook: Callable[[Square], Any], square: Square, value: Any) -> Callable[[Square], Any]:
    return lambda other: value if other == square else hook(other)


def _lenient(rules: Description, square: Square, turns: bool) -> Description:
    """Where the automaton is stuck on such a visit, it may go on in any state."""

    def automaton(numbers: frozenset[int]) -> Automaton:
        strict = rules.automaton(numbers)

        def step(state: State, visit: Visit) -> tuple[State, ...]:
            waived = (visit.square, visit.turns) == (square, turns)
            return tuple(strict.step(state, visit)) or (tuple(strict.states) if waived else ())

        return replace(strict, step=step)

    return replace(rules, automaton=automaton)


def _as_described(board: Board, loop: Loop) -> Iterator[Violation]:
    if refusal := objection(board, loop, board.numbers):
        yield Violation("description", refusal)


def _within_budget(found: Iterator[Any]) -> Iterator[Any]:
    with suppress(Undecided):
        yield from found
