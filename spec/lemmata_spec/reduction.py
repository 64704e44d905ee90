"""A reduction from one problem to another, and what it is obliged to do."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, Literal, NamedTuple

from lemmata_checkers.annotations import analyse, is_a, is_mutable, name_of
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problem import Problem, Puzzle, PuzzleKind, key
from lemmata_spec.hamiltonian import Solved, Source, Toured
from lemmata_spec.mistakes import check_is_candidate, takes_arguments, type_fault
from lemmata_spec.restrictions import Restriction, Test, restrictions

Promise = Literal["solvability", "count", "bijection"]
PROMISES = ("solvability", "count", "bijection")
ARGUMENTS = {
    "build": ["the instance"],
    "forward": ["the instance", "its witness"],
    "back": ["the instance", "its image's witness"],
    "size": ["the instance"],
}


class Obligation(StrEnum):
    """`x` and `w` stand for the source's instance and witness, and `y` and `v` for the target's."""

    CLASS = "the {y} belongs to the target's class"
    SIZE = "the {y} is within the size bound"
    COMPLETE = "every {x} with a {w} gives a {y} with a {v}"
    SOUND = "every {x} with no {w} gives a {y} with no {v}"
    COUNT = "the {y} has a {v} for each {w} of the {x}, and no more"
    FORWARD = "forward maps every {w} to a {v}"
    BACK = "back maps every {v} to a {w}"
    BACK_UNDOES = "back undoes forward"
    FORWARD_UNDOES = "forward undoes back"
    ONE_TO_ONE = "the map of witnesses is one to one"

    def between(self, source: Problem, target: Problem) -> str:
        x, w = source.instance_noun, source.witness_noun
        y, v = target.instance_noun, target.witness_noun
        if x == y:
            x, y = f"{_qualifier(source, 'source')} {x}", f"{_qualifier(target, 'target')} {y}"
        return with_articles(self.format(x=x, w=w, y=y, v=v))


@dataclass(frozen=True, eq=False)
class Reduction(Restriction):
    """`build` maps an instance to its image. `forward` and `back` map their witnesses.

    Both maps take the instance first. `size` bounds the image's size, which for a puzzle is its
    number of cells. A puzzle carries its own problem, and so needs no `target`.
    """

    name: str
    source: Problem
    build: Callable[[Any], Any]
    promise: Promise = "count"
    forward: Callable[[Any, Any], Any] | None = None
    back: Callable[[Any, Any], Any] | None = None
    size: Callable[[Any], int] | None = None
    target: Problem | None = None
    links: tuple["Reduction", ...] = ()  # of a chain, as `then` makes it

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name:
            raise TypeError(
                'a reduction needs a name first, as in Reduction("padded", SOURCE, ...)'
            )
        for role, given in ("source", self.source), ("target", self.target or self.source):
            if not isinstance(given, Problem):
                shown = f"the type {given.__name__}" if isinstance(given, type) else repr(given)
                raise TypeError(
                    f"a reduction's {role} is a Problem, such as THREE_SAT or Problem(name, type, "
                    f"...), and {shown:.40} is none"
                )
        if isinstance(self.build, Problem) or isinstance(self.promise, Problem):
            raise TypeError(
                "give the target by name, as in Reduction(name, source, build, target=...)"
            )
        if self.promise not in PROMISES:
            choices = ", ".join(PROMISES)
            raise TypeError(f"a reduction promises one of {choices}, not {self.promise!r:.40}")
        for role, wanted in ARGUMENTS.items():
            given = getattr(self, role)
            if (given is not None or role == "build") and not takes_arguments(given, len(wanted)):
                raise TypeError(f"a reduction's {role} is a function of {' and '.join(wanted)}")
        if self.promise == "bijection" and self.forward is None and self.back is None:
            raise TypeError("a bijection needs a map of solutions: give forward, back or both")

    def then(self, other: "Reduction", name: str = "") -> "Reduction":
        """This reduction and then the other. The chain makes the weaker of their promises."""
        if not isinstance(other, Reduction):
            raise TypeError(f"`then` needs a Reduction, and {other!r:.40} is none")
        # Some problem that holds all of this one's images must be the other's source.
        wider = self.target
        while wider is not None and wider is not other.source:
            wider = wider.within
        # Whether a puzzle or a grid graph is of the right class is seen once it is built.
        ends = self.target or other.source, other.source
        checked_when_built = all(isinstance(x, Source if self.target else PuzzleKind) for x in ends)
        if wider is None and not checked_when_built:
            gives = self.target.title if self.target else "puzzles"
            raise TypeError(
                f"{self.name} gives {gives}, but {other.name} takes {other.source.title}"
            )

        def images(instance: Any) -> tuple[Image, Image]:
            if not other.takes((first := self.on(instance)).built):
                raise BadInput(f"{self.name} built what is no instance of {other.source.title}")
            return first, other.on(first.built)

        def forward(instance: Any, witness: Any) -> Any:
            first, second = images(instance)
            return second.forward(first.forward(witness))

        def back(instance: Any, solution: Any) -> Any:
            first, second = images(instance)
            return first.back(second.back(solution))

        maps = self.forward and other.forward and forward, self.back and other.back and back
        # A bijection needs a map that passes through both links.
        promises = self.promise, other.promise, "bijection" if any(maps) else "count"
        return Reduction(
            name or f"{self.name}, then {other.name}",
            self.source,
            lambda instance: images(instance)[1].built,
            min(promises, key=PROMISES.index),  # type: ignore[arg-type]
            *maps,
            target=other.target,
            links=(*(self.links or [self]), *(other.links or [other])),
        )

    @cached_property
    def takes(self) -> Test:
        """Whether a value is an instance of the source."""
        return instances_of(self.source)

    @cached_property
    def gives(self) -> Test:
        return instances_of(self.target) if self.target else lambda image: True

    def admits(self, value: Solved) -> bool:
        """In `Annotated[Solved, REDUCTION]`, the drawing must solve the graph's puzzle."""
        return self.takes(value.graph) and not self.on(value.graph).objections(value.solution)

    def on(self, instance: Any) -> "Image":
        return Image(self, instance, self.build(self.copied(instance)))

    @cached_property
    def copied(self) -> Callable[[Any], Any]:
        """A construction may well add to the graph that it is given."""
        return deepcopy if is_mutable(self.source.instance) else lambda instance: instance

    def keeps(self, witness: Toured | Solved) -> bool:
        """Whether the map that starts from this cycle, or this solution, does what it should."""
        name = "forward" if isinstance(witness, Toured) else "back"
        if getattr(self, name) is None:
            raise TypeError(f"{self.name} has no `{name}` map, so `keeps` has nothing to check")
        image = self.on(witness.graph)
        if isinstance(witness, Toured):
            return image.breach_of_maps([witness.cycle], []) is None
        return image.breach_of_maps([], [witness.solution]) is None


class Breach(NamedTuple):
    """A broken obligation, and the witnesses of the instance and of its image that show it."""

    obligation: Obligation
    witnesses: Sequence[Any] = ()
    solutions: Sequence[Any] = ()


class Image:
    """What a reduction makes of one instance. The witnesses of the image are called solutions."""

    def __init__(self, reduction: Reduction, instance: Any, built: Any) -> None:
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
        return self._mapped("forward", self.target, witness)

    def back(self, solution: Any) -> Any:
        return self._mapped("back", self.source, solution)

    def breach_of_form(self) -> Breach | None:
        """An image that is outside the target's class, or over the bound on its size."""
        if not self.reduction.gives(self.built):
            return Breach(Obligation.CLASS)
        if self.reduction.size is None:
            return None
        size, bound = self.target.size(self.built), self.reduction.size(self.instance)
        if size is None:
            raise TypeError(f"{self.target.title} has no size to bound; leave out `size`")
        if not isinstance(bound, int | float) and not hasattr(bound, "__index__"):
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
        sources: dict[Any, Any] = {}
        accepted: list[tuple[Problem, Any, Any, str]] = []
        for witness in witnesses if reduction.forward else ():
            if self.objections(mapped := self.forward(witness)):
                return Breach(Obligation.FORWARD, [witness])
            accepted.append((self.target, self.built, mapped, "forward"))
            if bijection and reduction.back and key(self.back(mapped)) != key(witness):
                return Breach(Obligation.BACK_UNDOES, [witness])
            if bijection and sources.setdefault(key(mapped), witness) is not witness:
                return Breach(Obligation.ONE_TO_ONE, [sources[key(mapped)], witness])
        sources = {}
        for solution in solutions if reduction.back else ():
            if self.source.violations(self.instance, mapped := self.back(solution)):
                return Breach(Obligation.BACK, (), [solution])
            accepted.append((self.source, self.instance, mapped, "back"))
            if bijection and reduction.forward and key(self.forward(mapped)) != key(solution):
                return Breach(Obligation.FORWARD_UNDOES, (), [solution])
            if bijection and sources.setdefault(key(mapped), solution) is not solution:
                return Breach(Obligation.ONE_TO_ONE, (), [sources[key(mapped)], solution])
        # Under the other promises both sides are listed whole, and the fuzzer compares the lists.
        if reduction.promise == "solvability":
            for result in accepted:
                check_is_candidate(*result)
        return None

    def _mapped(self, name: str, problem: Problem, given: Any) -> Any:
        written = getattr(self.reduction, name)(
            self.reduction.copied(self.instance), _unshared(given)
        )
        try:
            if written is not None:
                return problem.as_witness(written)
        except (TypeError, ValueError):
            pass
        raise TypeError(f"{name} returned {written!r:.60}, which is no {problem.witness_noun}")


def with_articles(text: str) -> str:
    return re.sub(r"\ba (?=[aeio])(?!one)", "an ", text)


def _qualifier(problem: Problem, role: str) -> str:
    """The title, as in "the 3SAT formula", unless it is a phrase that cannot precede a noun."""
    return role if problem.promise or isinstance(problem, Source) else problem.title


def _unshared(witness: Any) -> Any:
    return deepcopy(witness) if isinstance(witness, list | set | dict) else witness


def instances_of(problem: Problem) -> Test:
    origin, meets = analyse(problem.instance).origin, restrictions(problem.instance)
    return lambda value: isinstance(value, origin) and meets(value) and problem.admits(value)
