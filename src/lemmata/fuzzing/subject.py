"""A reduction as the subject of a search: for an instance on which it breaks an obligation.

A chain holds where each link does, so each link is tried on what the one before it built.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from math import inf
from random import Random
from typing import Any

from lemmata import shards, work
from lemmata.domains import domain_of
from lemmata.effort import Effort
from lemmata.formats.instances import outside
from lemmata.fuzzing import command, evidence
from lemmata.fuzzing.command import Command
from lemmata.fuzzing.trial import Trial
from lemmata.kinds import check_board, rests_on
from lemmata.library import library
from lemmata.problems.aiming import DEGENERATE, SORTS_IN_TURN, Aim
from lemmata.search.meter import Meter, TooCostly
from lemmata.search.subject import Subject
from lemmata.solving import witnesses
from lemmata_checkers.annotations import is_ours
from lemmata_checkers.codec import dump_as, load
from lemmata_checkers.encoding.formula import check_time
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.problem import Problem
from lemmata_checkers.problems.base import StandardProblem
from lemmata_checkers.puzzle import Puzzle, PuzzleKind
from lemmata_spec.hamiltonian import Source
from lemmata_spec.library import Library, split
from lemmata_spec.reduction import PROMISES, Reduction
from lemmata_spec.verify import verify_in

# Keys of the tally, and the prefixes of those that hold a sentence or a title.
MAPS_ONLY, IN_PART, RECOUNTED = "maps only", "in part", "recounted"
RESTS_ON, TARGET = "rests on: ", "target: "
# The work of one trial, and of each unit of the image's size; and the largest image that is tried.
TRIAL, UNIT, MOST_SIZE = 200, 0.5, 500_000
# The work of finding and mapping a standard problem's witness, and that for each unit of size.
WITNESS, WITNESS_UNIT = 50, 3
# The most work for one of the near misses that come before the smallest instances.
NEAR_MISS_WORK = 1e5


class Breaches(Subject):
    def __init__(self, what: Any, promise: str | None, effort: str, known: Any) -> None:
        """`what` is a word for the library, or the fields of a command.

        The search that comes first is given the `known` failures, and every other None.
        """
        self.effort, self.known = Effort(effort), known
        self.stated: Reduction | None = (
            library().find("reduction", what) if isinstance(what, str) else None
        )
        given = self.stated or command.as_reduction(Command(**what))
        promise = promise or (given.promise if self.stated else what["promise"])
        self.plain_reduction = promising(given, promise)
        self.file = split(what)[0] if self.stated else ""
        self.code, self.source = given, given.source
        # The papers are slow to import, so they are not asked whether this is one of theirs.
        shipped = self.stated and not self.file and not any(x is given for x in library().given)
        self.meter = Meter(None, counts=not shipped)
        self.plain_links = [promising(link, promise) for link in given.links or [given]]
        self.links = list(map(self._metered, self.plain_links))
        try:
            self.domain = domain_of(self.source.instance, self.effort, (self.source,))
        except BadInput as error:
            raise BadInput(f"the instances of {self.source.title}: {error}") from None
        self.aim: Aim = getattr(self.domain, "aim", Aim)(self.source, self.domain)
        if not isinstance(self.source, Source):
            self.relisted = 300 if isinstance(self.source, StandardProblem) else 3_000
        self.builds_puzzles = given.target is None or isinstance(given.target, PuzzleKind)
        self.problems = library().named("problem")
        self.most_work = self.effort.pick(3e5, 3e6, 1.2e8)  # the most work for one trial
        # For each link, the size of an image on which the solver spent more than that.
        self.too_large: dict[int, float] = defaultdict(lambda: inf)
        self.near_miss: Any = None  # the one that was last handed out

    def sample(self, rng: Random, size: int) -> Any:
        return self._called(self.source, self.aim.sample, rng, rng.choice(SORTS_IN_TURN), size)

    def remembered(self) -> Iterator[Any]:
        for stored in self.known or ():
            with suppress(Exception):  # the source may have changed since
                yield load(self.source.instance, stored, self.problems)

    def near_misses(self) -> Iterator[Any]:
        for value in () if self.known is None else self.aim.first():
            self.near_miss = value
            yield value

    def test(self, value: Any) -> bool | None:
        if not self._called(self.source, self.links[0].takes, value):
            return None
        # An image that is not a puzzle is seldom large, and the search says what it can spare.
        allowed = self.most_work if self.builds_puzzles else min(self.most_work, self.meter.limit)
        trials = self.trials(
            value, min(allowed, NEAR_MISS_WORK) if value is self.near_miss else allowed
        )
        last = trials[-1]
        self.tally[TARGET + (self.links[-1].target or last.image.target).title] += 1
        if last.breach:
            return False
        sort = self._called(self.source, self.aim.sort_of, value, len(trials[0].witnesses))
        check_time(shards.deadline())
        self.tally[MAPS_ONLY] += any(
            t.gave_up and t.witnesses and t.image.reduction.forward and (t.decided or t.counted)
            for t in trials
        )
        if not all(trial.decided for trial in trials):
            raise Undecided("the solver gave up")
        # A solver that drops solutions could hide a surplus, so the counter checks on it.
        self.tally[RECOUNTED] += not self.tally[sort] and last.recount()
        self.tally[sort] += 1
        self.tally[DEGENERATE] += self.aim.is_degenerate(value)
        for built in (t.image.built for t in trials if isinstance(t.image.built, Puzzle)):
            self.tally.update(RESTS_ON + sentence for sentence in rests_on(built))
        if not all(trial.in_full for trial in trials):
            self.tally[IN_PART] += 1
            raise Undecided("it has too many witnesses to compare")
        return True

    def trials(self, value: Any, allowed: float) -> list[Trial]:
        """One for each link, up to the first that breaks."""
        trials = [self._trial(0, value, allowed)]
        while len(trials) < len(self.links) and not trials[-1].breach:
            link, built = self.links[len(trials)], trials[-1].image.built
            if not link.takes(built):
                why = outside(link.source, built)
                raise BadInput(f"{link.name} takes {link.source.title}, but {why}")
            trials.append(self._trial(len(trials), built, allowed))
        return trials

    def _trial(self, number: int, value: Any, allowed: float) -> Trial:
        image, deadline = self.links[number].on(value), shards.deadline()
        size, conflicts = image.target.size(image.built) or 0, int(allowed / 250)
        work.charge(TRIAL + UNIT * size)
        if size > MOST_SIZE:
            raise TooCostly
        if isinstance(image.built, Puzzle):
            check_board(image.built, False, deadline)

        def of_instance(limit: int) -> Iterator[Any]:
            find = partial(witnesses, image.source) if number else self.aim.witnesses
            return self._listed(image.source, value, find(value, limit, deadline, conflicts))

        def of_image(limit: int) -> Iterator[Any]:
            if size >= self.too_large[number]:
                raise Undecided("the image is beyond the solver")
            start = work.done
            found = witnesses(image.target, image.built, limit, deadline, conflicts)
            try:
                for solution in self._listed(image.target, image.built, found):
                    yield solution
                    if work.done - start > 3 * allowed:
                        raise Undecided("the image has too many solutions")
            finally:
                if size and work.done - start > allowed and value is not self.near_miss:
                    self.too_large[number] = size

        if isinstance(image.built, Puzzle):
            return Trial(image, self.effort.pick(12, 40, 400), 3, of_instance, of_image)
        return Trial(image, self.effort.pick(100, 260, 2_200), 6, of_instance, of_image)

    def _listed(self, problem: Problem, instance: Any, found: Iterator[Any]) -> Iterator[Any]:
        standard = isinstance(problem, StandardProblem)
        each = WITNESS + WITNESS_UNIT * (problem.size(instance) or 0) if standard else 0
        while taken := self._called(problem, lambda: list(islice(found, 1))):
            work.charge(each)
            yield taken[0]

    def _metered(self, link: Reduction) -> Reduction:
        functions = {n: f for n in ("build", "forward", "back", "size") if (f := getattr(link, n))}
        metered: Any = {name: partial(self.meter.call, f) for name, f in functions.items()}
        return replace(link, **metered) if self.meter.counts else link

    def _called(self, problem: Problem, function: Any, *arguments: Any) -> Any:
        """A problem or a promise that the user wrote is the user's code too."""
        ours = type(problem) is not Problem and is_ours(type(problem))
        plain = ours and not problem.promise
        return function(*arguments) if plain else self.meter.call(function, *arguments)

    def stored(self, value: Any) -> Any:
        return dump_as(self.source.instance, value, self.problems)

    def show(self, value: Any) -> dict[str, Any]:
        return evidence.instance_shown(self.source, value) | {"stored": self.stored(value)}

    def evidence(self, value: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        self.too_large.clear()
        trials = self.trials(value, self.most_work)
        if trials[-1].breach is None:
            raise BadInput("one instance gave two different answers, so the reduction is not pure")
        stated = self.stated and (self.stated.links or [self.stated])[len(trials) - 1]
        chain = bool(self.plain_reduction.links)
        shown, certificate = evidence.of_trials(trials, stated, chain, self.problems)
        return shown | {"stored": self.stored(value)}, certificate

    def confirm(self, shown: Any, certificate: Mapping[str, Any]) -> str:
        link = self.plain_links[shown["link"]["number"] - 1 if shown["link"] else 0]
        return verify_in(Library(library().files, [link]), shown.get("replay", certificate))


def promising(reduction: Reduction, promise: Any) -> Reduction:
    if promise not in PROMISES:
        raise BadInput(f"a promise is one of {', '.join(PROMISES)}, not {promise!r}")
    if promise == "bijection" and reduction.forward is None and reduction.back is None:
        raise BadInput("a bijection cannot be checked without a map of solutions; promise count")
    return reduction if promise == reduction.promise else replace(reduction, promise=promise)
