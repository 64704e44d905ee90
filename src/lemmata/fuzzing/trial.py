"""One instance against every obligation of a reduction."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from lemmata.counting import count_by_sweep
from lemmata.kinds import check_board
from lemmata.solving import SolverFault
from lemmata.work import charge
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.witness import key
from lemmata_spec.image import Image
from lemmata_spec.obligations import Breach
from lemmata_spec.verify.wording import some

RECOUNT_CELLS, RECOUNT_WORK = 1500, 30_000
# The work of mapping and checking one part of a solution, such as a segment.
PART = 35

# The first so many witnesses of something. It raises Undecided if they are too hard to find.
Lister = Callable[[int], Iterator[Any]]


class Trial:
    """Lists up to `most` witnesses of the instance, and a little over as many of its image.

    Where only solvability is promised, it lists `few` of each, for the maps to be tried on.
    """

    def __init__(
        self, image: Image, most: int, few: int, witnesses: Lister, solutions: Lister
    ) -> None:
        self.image, reduction = image, image.reduction
        self.counted = reduction.promise != "solvability"
        self.witnesses: list[Any] = []
        self.solutions: list[Any] = []
        self.complete, self.gave_up = (False, False), True
        self.malformed = image.breach_of_form()
        if self.malformed:
            return
        limit = most + 1 if self.counted else few
        self.witnesses = list(witnesses(limit))
        all_witnesses = len(self.witnesses) < limit
        if not all_witnesses:
            wanted = len(self.witnesses) if self.counted or reduction.back else 1
        elif self.counted or not self.witnesses:
            # One more would show a breach. Two more say, most often, how many there are.
            wanted = len(self.witnesses) + 2
        else:
            wanted = few if reduction.back else 1
        with suppress(Undecided):
            self.solutions.extend(solutions(wanted))
            self.gave_up = False
        self.complete = all_witnesses, not self.gave_up and len(self.solutions) < wanted
        if isinstance(image.built, Puzzle):
            charge(PART * sum(len(x) for x in self.solutions if isinstance(x, frozenset)))

    @property
    def decided(self) -> bool:
        """Whether a pass means anything. A witness's image shows solvability with no solver."""
        # `valid` alone does not show that what a map gives is among the candidates.
        lax = type(target := self.image.target) is Problem and not target.has_formula
        mapped = self.image.reduction.forward and not lax
        shown = bool(self.witnesses and (self.solutions or mapped))
        return not self.gave_up or (shown and not self.counted)

    @property
    def in_full(self) -> bool:
        """Whether a pass leaves nothing open about the promise on this instance."""
        return self.decided and (self.complete[0] or not self.counted)

    @cached_property
    def breach(self) -> Breach | None:
        if self.malformed:
            return self.malformed
        image, witnesses, solutions = self.image, self.witnesses, self.solutions
        if found := image.breach_of_count(witnesses, solutions, self.complete):
            try:
                self._cross_check()
            except (Unlisted, SolverFault):
                raise
            except Exception:  # a map that fails must not hide the wrong count
                pass
            return found
        found = image.breach_of_maps(witnesses, solutions)
        if found is None and image.reduction.forward and image.reduction.back:
            images = [image.forward(witness) for witness in witnesses]
            charge(PART * sum(len(x) for x in images if isinstance(x, frozenset)))
            listed = set(map(key, solutions))
            found = image.breach_of_maps([], [x for x in images if key(x) not in listed])
        if found is None:
            self._cross_check()
        return found

    def recount(self) -> bool:
        """Checks the solver against the counter, if that is cheap. True if it was."""
        puzzle = self.image.built
        if not isinstance(puzzle, Puzzle) or puzzle.rows * puzzle.cols > RECOUNT_CELLS:
            return False
        try:
            total = count_by_sweep(puzzle, work=RECOUNT_WORK) if self.complete[1] else None
        except Undecided:
            return False
        if total not in (None, len(self.solutions)):
            found = some(len(self.solutions), "solution")
            raise SolverFault(f"the solver found {found} where the counter found {total:,}")
        return total is not None

    def _cross_check(self) -> None:
        """What a map gives and the rules accept must be on any list that is said to be complete."""
        image, reduction = self.image, self.image.reduction
        if reduction.back and self.complete[0]:
            mapped = map(image.back, self.solutions)
            self._check_listed(image.source, image.instance, self.witnesses, mapped)
        if reduction.forward and self.complete[1]:
            mapped = map(image.forward, self.witnesses)
            self._check_listed(image.target, image.built, self.solutions, mapped)

    def _check_listed(
        self, problem: Problem, x: Any, listed: list[Any], mapped: Iterator[Any]
    ) -> None:
        keys = set(map(key, listed))
        for witness in mapped:
            if key(witness) in keys or problem.violations(x, witness):
                continue
            if problem.stated_twice and problem.encode(x) is None:
                valid = f"{witness!r:.60} is valid for {problem.title}"
                raise Unlisted(f"{valid}, but is not among its candidates")
            if isinstance(x, Puzzle):
                check_board(x, True)
            raise SolverFault("the solver missed a solution that the rules accept")


class Unlisted(BadInput):
    """A problem's candidates leave out a witness."""
