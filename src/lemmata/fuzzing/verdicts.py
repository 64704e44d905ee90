"""From the runs on a reduction to its result, with what was covered in words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from lemmata.effort import Effort
from lemmata.fuzzing.results import FuzzResult, MixRow
from lemmata.fuzzing.subject import IN_PART, MAPS_ONLY, RECOUNTED, RESTS_ON, TARGET, Breaches
from lemmata.library import library
from lemmata.problems.aiming import DEGENERATE, WitnessCount
from lemmata.search.results import (
    LISTING,
    NONE_RELEVANT,
    SAMPLING,
    EngineRun,
    Result,
    Status,
    Verdict,
    judged,
)
from lemmata.search.searcher import OPEN
from lemmata_checkers.problem import Problem
from lemmata_checkers.problems.sets import SubsetSum
from lemmata_spec.hamiltonian import Source
from lemmata_spec.obligations import with_articles
from lemmata_spec.reduction import Reduction
from lemmata_spec.verify.wording import some


def judge(
    subject: Breaches, runs: Sequence[EngineRun], recalled: bool, effort: Effort, seed: int
) -> FuzzResult:
    reduction, tallies = subject.plain_reduction, {run.name: Counter(run.tally) for run in runs}
    listed, sampled = (tallies.get(name, Counter()) for name in (LISTING, SAMPLING))
    total = listed + sampled
    result = judged([_qualified(run, subject.domain.caveat) for run in runs])
    trusted = _tallied(total, RESTS_ON)
    if result.found and (shown := result.found.shown):
        verdict, reason, trusted = result.verdict, _failure(shown, reduction), shown["rests_on"]
    else:
        verdict, reason = _without_failure(result, reduction.source, listed, total)
    if verdict in (Verdict.EXHAUSTIVE, Verdict.SAMPLED):
        trusted += _bases(reduction)
    return FuzzResult(
        **vars(replace(result, verdict=verdict, reason=reason, rests_on=tuple(trusted))),
        reduction=reduction,
        targets=tuple(_tallied(total, TARGET)),
        effort=effort,
        seed=seed,
        coverage=tuple(_coverage(result, total, reduction.source.instance_noun, recalled)),
        mix=tuple(MixRow(sort, listed[sort], sampled[sort]) for sort in WitnessCount),
        degenerate=MixRow(DEGENERATE, listed[DEGENERATE], sampled[DEGENERATE]),
        instances=sum(run.relevant for run in runs) + total[OPEN],
        stopped=None if result.found else next((run.shown for run in runs if run.shown), None),
        files=tuple(library().files.runs),
    )


def _qualified(run: EngineRun, caveat: str) -> EngineRun:
    """Each bound with what the listing of the domain leaves out."""
    bounds = {name: (levels, f"{bound}, {caveat}") for name, (levels, bound) in run.bounds.items()}
    return replace(run, bounds=bounds) if caveat else run


def _tallied(tally: Counter[str], prefix: str) -> list[str]:
    return [name.removeprefix(prefix) for name in tally if name.startswith(prefix)]


def _failure(shown: Mapping[str, Any], reduction: Reduction) -> str:
    reason = f"it is false that {shown['statement']}"
    if link := shown["link"]:
        place = f"{link['number']} of {len(reduction.links)}"
        return f"link {place}, {link['name']}, is broken: {reason}"
    return reason


def _without_failure(
    result: Result, source: Problem, listed: Counter[str], total: Counter[str]
) -> tuple[Verdict, str]:
    """A pass means nothing until an instance with a witness is decided, and nor does a bound."""
    noun, solvable = source.instance_noun, (WitnessCount.ONE, WitnessCount.MANY)
    if result.verdict is Verdict.UNKNOWN and result.reason != NONE_RELEVANT:
        return result.verdict, result.error.partition("\n")[0] or result.reason
    if not any(total[sort] for sort in solvable):
        reason = f"no {noun} with a {source.witness_noun} was found and decided"
        return Verdict.UNKNOWN, with_articles(reason)
    if result.verdict is Verdict.UNKNOWN:
        return result.verdict, f"every {noun} that was tried has too many witnesses to compare"
    decided = sum(total[sort] for sort in WitnessCount) - total[IN_PART]
    weak = "" if total[WitnessCount.NEAR_MISS] else ", none of which only just fails"
    if result.verdict is Verdict.EXHAUSTIVE and any(listed[sort] for sort in solvable):
        bound, rest = result.engines[0].bounds[""][1], f"any other of the {decided:,} decided"
        return result.verdict, f"no failure on any {noun} {bound}, or on {rest}{weak}"
    return Verdict.SAMPLED, f"no failure on the {some(decided, noun)} decided{weak}"


def _bases(reduction: Reduction) -> Iterator[str]:
    """How the witnesses on each side were found, since a pass rests on none being missed."""
    ends = (x for link in reduction.links or [reduction] for x in (link.source, link.target))
    ways = defaultdict(list)
    for problem in dict.fromkeys(ends):
        if problem is None:
            yield "The solutions of each puzzle were listed by the SAT solver."
        elif isinstance(problem, SubsetSum):
            ways["branch and bound"].append(problem.title)
        elif not isinstance(problem, Source):
            by = "the SAT solver, from constraints" if problem.has_formula else "trying candidates"
            ways[by].append(problem.title)
    for by, titles in ways.items():
        named = " and ".join(filter(None, (", ".join(titles[:-1]), titles[-1])))
        yield f"The witnesses of {named} were listed by {by}."


def _coverage(result: Result, total: Counter[str], noun: str, recalled: bool) -> Iterator[str]:
    if recalled:
        yield "The instances on which it failed before were tried first."
    for run in result.engines:
        for name, (_, bound) in run.bounds.items():
            narrower = name if name.startswith("with") else f"among {name}"
            yield f"Listed: every {noun} {f'{narrower}, {bound}' if name else bound}."
        if run.name == SAMPLING and run.status is Status.SAMPLED:
            yield f"Sampled: {some(run.cases, noun)}{run.detail and ', '}{run.detail}."
    if left := total[OPEN] - total[IN_PART]:
        yield f"Undecided: {some(left, noun)}, too much for the solver or for brute force."
    if total[MAPS_ONLY]:
        yield f"Maps only: on {some(total[MAPS_ONLY], noun)} the solver did not finish or start."
    if total[IN_PART]:
        yield f"Compared in part: {some(total[IN_PART], noun)} had too many witnesses to list."
    if total[RECOUNTED]:
        recounted = some(total[RECOUNTED], "puzzle")
        yield f"A counter that shares no code with the solver agreed with it on {recounted}."
