"""A reduction from one problem to another."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from lemmata_checkers.annotations import analyse
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import PuzzleKind
from lemmata_spec.hamiltonian import Solved, Source, Toured
from lemmata_spec.image import Image
from lemmata_spec.mistakes import takes_arguments
from lemmata_spec.restrictions import Restriction, Test, restrictions

Promise = Literal["solvability", "count", "bijection"]
PROMISES = ("solvability", "count", "bijection")
ARGUMENTS = {
    "build": ["the instance"],
    "forward": ["the instance", "its witness"],
    "back": ["the instance", "its image's witness"],
    "size": ["the instance"],
}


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
        if self.links and not self._is_made_of_its_links():
            raise TypeError("a chain is checked link by link; change a link, and chain them again")

    def _is_made_of_its_links(self) -> bool:
        functions = filter(None, (self.build, self.forward, self.back, self.size))
        same_ends = self.source is self.links[0].source and self.target is self.links[-1].target
        return same_ends and all(getattr(f, "links", None) == self.links for f in functions)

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

        def build(instance: Any) -> Any:
            return images(instance)[1].built

        def forward(instance: Any, witness: Any) -> Any:
            first, second = images(instance)
            return second.forward(first.forward(witness))

        def back(instance: Any, solution: Any) -> Any:
            first, second = images(instance)
            return first.back(second.back(solution))

        links = (*(self.links or [self]), *(other.links or [other]))
        for function in build, forward, back:
            vars(function)["links"] = links
        maps = self.forward and other.forward and forward, self.back and other.back and back
        # A bijection needs a map that passes through both links.
        promises = self.promise, other.promise, "bijection" if any(maps) else "count"
        return Reduction(
            name or f"{self.name}, then {other.name}",
            self.source,
            build,
            min(promises, key=PROMISES.index),  # type: ignore[arg-type]
            *maps,
            target=other.target,
            links=links,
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

    def on(self, instance: Any) -> Image:
        return Image(self, instance, self.build(self.source.copied(instance)))

    def keeps(self, witness: Toured | Solved) -> bool:
        """Whether the map that starts from this cycle, or this solution, does what it should."""
        name = "forward" if isinstance(witness, Toured) else "back"
        if getattr(self, name) is None:
            raise TypeError(f"{self.name} has no `{name}` map, so `keeps` has nothing to check")
        image = self.on(witness.graph)
        if isinstance(witness, Toured):
            return image.breach_of_maps([witness.cycle], []) is None
        return image.breach_of_maps([], [witness.solution]) is None


def instances_of(problem: Problem) -> Test:
    origin, meets = analyse(problem.instance).origin, restrictions(problem.instance)
    return lambda value: isinstance(value, origin) and meets(value) and problem.admits(value)
