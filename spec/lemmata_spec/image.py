"""What a reduction makes of one instance, and the test of each obligation on it."""

from collections.abc import Iterator, Sequence
from math import isnan
from typing import TYPE_CHECKING, Any

from lemmata_checkers.annotations import analyse, is_a, name_of
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.witness import key, unshared
from lemmata_spec.mistakes import check_is_candidate, type_fault
from lemmata_spec.obligations import Breach, Obligation

if TYPE_CHECKING:
    from lemmata_spec.reduction import Reduction


class Image:
    """The witnesses of the image are called solutions."""

    def __init__(self, reduction: "Reduction", instance: Any, built: Any) -> None:
        self.reduction, self.instance, self.built = reduction, instance, built
        expected = reduction.target.instance if reduction.target else Puzzle
        # A puzzle has checked its own contents.
        fits = isinstance(built, Puzzle) and isinstance(built, analyse(expected).origin)
        if not fits and not is_a(expected, built):
            wanted = name_of(expected) if reduction.target else "puzzle; name the `target`"
            fault = type_fault(expected, built) if reduction.target else ""
            raise TypeError(f"build returned {built!r:.60}, which is no {wanted}{fault}")
        self.source, self.target = reduction.source, reduction.target or built.problem

    def objections(self, solution: Any) -> list[Any]:
        return self.target.violations(self.built, solution)

    def forward(self, witness: Any) -> Any:
        return self._mapped("forward", self.target, self.built, witness)

    def back(self, solution: Any) -> Any:
        return self._mapped("back", self.source, self.instance, solution)

    def breach_of_form(self) -> Breach | None:
        """An image that is outside the target's class, or over the bound on its size."""
        if not self.reduction.gives(self.built):
            return Breach(Obligation.CLASS)
        if self.reduction.size is None:
            return None
        size = self.target.size(self.built)
        bound = self.reduction.size(self.source.copied(self.instance))
        if size is None:
            raise TypeError(f"{self.target.title} has no size to bound; leave out `size`")
        is_number = isinstance(bound, int | float) or hasattr(bound, "__index__")
        if not is_number or isinstance(bound, bool) or (isinstance(bound, float) and isnan(bound)):
            raise TypeError(f"size returned {bound!r:.60}, not a number")
        return Breach(Obligation.SIZE) if size > bound else None

    def breach_of_count(
        self, witnesses: Sequence[Any], solutions: Sequence[Any], complete: tuple[bool, bool]
    ) -> Breach | None:
        """`complete` says of each list whether it holds all that there are."""
        short = complete[1] and len(solutions) < len(witnesses)
        surplus = complete[0] and len(solutions) > len(witnesses)
        if (short or surplus) and not (witnesses and solutions):
            return Breach(Obligation.COMPLETE if short else Obligation.SOUND, witnesses, solutions)
        if (short or surplus) and self.reduction.promise != "solvability":
            return Breach(Obligation.COUNT, witnesses, solutions)
        return None

    def breach_of_maps(self, witnesses: Sequence[Any], solutions: Sequence[Any]) -> Breach | None:
        """The first of these on which a map fails."""
        reduction, bijection = self.reduction, self.reduction.promise == "bijection"
        # What the maps gave and the rules accepted, as arguments for `check_is_candidate`.
        accepted: list[tuple[Problem, Any, Any, str]] = []
        sources: dict[Any, Any] = {}
        for witness in witnesses if reduction.forward else ():
            if self.objections(mapped := self.forward(witness)):
                return Breach(Obligation.FORWARD, [witness])
            accepted.append((self.target, self.built, mapped, "forward"))
            if bijection and reduction.back and key(again := self.back(mapped)) != key(witness):
                _check_spellings(accepted[-1], (self.source, self.instance, again, "back"))
                return Breach(Obligation.BACK_UNDOES, [witness])
            if bijection and sources.setdefault(key(mapped), witness) is not witness:
                return Breach(Obligation.ONE_TO_ONE, [sources[key(mapped)], witness])
        sources = {}
        for solution in solutions if reduction.back else ():
            if self.source.violations(self.instance, mapped := self.back(solution)):
                return Breach(Obligation.BACK, (), [solution])
            accepted.append((self.source, self.instance, mapped, "back"))
            if (
                bijection
                and reduction.forward
                and key(again := self.forward(mapped)) != key(solution)
            ):
                _check_spellings(accepted[-1], (self.target, self.built, again, "forward"))
                return Breach(Obligation.FORWARD_UNDOES, (), [solution])
            if bijection and sources.setdefault(key(mapped), solution) is not solution:
                return Breach(Obligation.ONE_TO_ONE, (), [sources[key(mapped)], solution])
        # Under the other promises both sides are listed whole, and the fuzzer compares the lists.
        if reduction.promise == "solvability":
            for result in accepted:
                check_is_candidate(*result)
        return None

    def _mapped(self, name: str, problem: Problem, instance: Any, given: Any) -> Any:
        """`instance` is that of `problem`, of which the map should give a witness."""
        written = getattr(self.reduction, name)(self.source.copied(self.instance), unshared(given))
        if isinstance(written, Iterator):  # it could be read only once
            written = tuple(written)
        try:
            witness = None if written is None else problem.as_witness(written)
        except (TypeError, ValueError):
            witness = None
        if witness is None:
            raise TypeError(f"{name} returned {written!r:.60}, which is no {problem.witness_noun}")
        return problem.in_normal_form(instance, witness)


def _check_spellings(*results: tuple[Problem, Any, Any, str]) -> None:
    """A valid value that is no candidate may be the right witness, spelled in another way."""
    for problem, instance, value, map_name in results:
        if not problem.violations(instance, value):
            check_is_candidate(problem, instance, value, map_name)
