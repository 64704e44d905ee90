"""A breach as a certificate, and as a reader is shown it."""

from collections.abc import Mapping, Sequence
from typing import Any

from lemmata import shards
from lemmata.formats import link
from lemmata.formats.instances import instance_to_json, witness_to_json
from lemmata.fuzzing.account import COUNTS, account
from lemmata.fuzzing.trial import Trial
from lemmata.kinds import check_board, rests_on
from lemmata.pictures.views import views_text
from lemmata.problems.showing import ShownInstance
from lemmata.solving import SolverFault, completeness
from lemmata.solving.agreement import compare_statements
from lemmata_checkers.certificates import BY_CANDIDATES
from lemmata_checkers.codec import certificate, dump_as
from lemmata_checkers.errors import Rejected
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle
from lemmata_spec import hamiltonian
from lemmata_spec.domain import View
from lemmata_spec.image import Image
from lemmata_spec.obligations import Breach, Obligation
from lemmata_spec.reduction import PROMISES, Reduction
from lemmata_spec.verify.reductions import VERSION
from lemmata_spec.verify.wording import proviso

Problems = Mapping[str, Problem]
# The weakest promise that brings each obligation, where solvability does not.
PROMISED_BY = {
    Obligation.COUNT: "count",
    Obligation.ONE_TO_ONE: "bijection",
    Obligation.BACK_UNDOES: "bijection",
    Obligation.FORWARD_UNDOES: "bijection",
}


def instance_shown(problem: Problem, value: Any) -> dict[str, Any]:
    shown = ShownInstance(problem, value)
    return {
        "instance": instance_to_json(value, problem),
        "text": shown.body,
        "figures": shown.figures,
    }


def of_trials(
    trials: Sequence[Trial], stated: Reduction | None, chain: bool, problems: Problems
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The last trial has the breach. `stated` is its link as written, or None for a command."""
    first, image, breach = trials[0].image, trials[-1].image, trials[-1].breach
    if breach is None:
        raise ValueError("the trial has no breach")
    made = _certificate(image, breach, problems)
    detail, witness, solution = account(trials[-1], breach)
    is_puzzle, start = isinstance(image.built, Puzzle), ShownInstance(first.source, first.instance)
    later = len(trials) > 1
    given = f"What link {len(trials)} is given: the" if later else ""
    sides = [
        *([start] if later else []),
        ShownInstance(image.source, image.instance, witness, given),
        ShownInstance(image.target, image.built, solution, "" if is_puzzle else "Its image: the"),
    ]
    place = {
        "number": len(trials),
        "name": image.reduction.name,
        "instance": instance_to_json(image.instance, image.source),
    }
    shown = {
        "instance": instance_to_json(first.instance, first.source),
        "text": start.body,
        "link": place if chain else None,
        "obligation": breach.obligation.name.lower().replace("_", "-"),
        "statement": breach.obligation.between(image.source, image.target),
        "detail": detail,
        "image": instance_to_json(image.built, image.target),
        "witness": witness_to_json(image.source, image.instance, witness),
        "solution": witness_to_json(image.target, image.built, solution),
        "url": link(image.built) if is_puzzle else None,
        "rests_on": _rests_on(image, made),
        "views": views_text([View(side.text) for side in sides]),
        "figures": [figure for side in sides for figure in side.figures],
    }
    # A certificate never runs a command, and holds a reduction only to what it promised itself.
    needed = PROMISES.index(PROMISED_BY.get(breach.obligation, "solvability"))
    if stated is None or needed > PROMISES.index(stated.promise):
        return shown | {"replay": made}, _without_code(image, PROMISES[needed], made, problems)
    return shown, made


def _certificate(image: Image, breach: Breach, problems: Problems) -> dict[str, Any]:
    obligation, witnesses, solutions = breach
    short = obligation in COUNTS and len(solutions) < len(witnesses)
    surplus = obligation in COUNTS and not short
    listed = certificate(
        "reduction", reduction=image.reduction.name, witnesses=witnesses, solutions=solutions
    )
    return listed | {
        "version": VERSION,
        "instance": dump_as(image.source.instance, image.instance, problems),
        "all_witnesses": _completeness(image.source, image.instance, witnesses)
        if surplus
        else None,
        "all_solutions": _completeness(image.target, image.built, solutions) if short else None,
    }


def _without_code(
    image: Image, promise: str, whole: dict[str, Any], problems: Problems
) -> dict[str, Any]:
    """What is left of a certificate if the reduction may not be run: at least the image."""
    built, complete = image.built, {"complete": whole["all_solutions"]}
    of_maps, listed = promise == "bijection", whole["solutions"]
    if isinstance(built, Puzzle) and (of_maps or isinstance(image.source, hamiltonian.Source)):
        return certificate("solutions", puzzle=built) | {"solutions": listed} | complete
    stored, target = dump_as(image.target.instance, built, problems), _name(image.target)
    if of_maps:
        fields = {"instance": stored, "witnesses": listed} | complete
        return certificate("witnesses", problem=target) | fields
    header = certificate("image", source=_name(image.source), target=target, promise=promise)
    return {k: v for k, v in whole.items() if k != "reduction"} | header | {"image": stored}


def _name(problem: Problem) -> str:
    return next((name for name, x in hamiltonian.PROBLEMS.items() if x is problem), problem.name)


def _completeness(problem: Problem, instance: Any, listed: Sequence[Any]) -> Any:
    """The evidence that the instance has no witness beyond those listed."""
    if isinstance(instance, Puzzle):
        check_board(instance, True, shards.deadline())
    else:
        compare_statements(problem, instance, len(listed), shards.deadline())
    if problem.encode(instance, shards.deadline()) is None:
        return BY_CANDIDATES
    try:
        return completeness(problem, instance, listed, shards.deadline())
    except Rejected as error:
        raise SolverFault(f"the solver's list could not be certified: {error}") from None


def _rests_on(image: Image, made: dict[str, Any]) -> list[str]:
    """How it was shown that one side has no further witness."""
    problem, instance, how = image.source, image.instance, made["all_witnesses"]
    if made["all_solutions"] is not None:
        problem, instance, how = image.target, image.built, made["all_solutions"]
    if how is None or isinstance(problem, hamiltonian.Source):
        return []
    if isinstance(instance, Puzzle):
        return list(rests_on(instance))
    by = "trying every candidate" if how == BY_CANDIDATES else "a refutation of its constraints"
    shown = f"That no witness of {problem.title} was missed is shown by {by}."
    return [shown + proviso(problem, how != BY_CANDIDATES)]
