"""What went wrong in a trial, in a sentence, and the witnesses that show it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from lemmata.formats.instances import outside
from lemmata.fuzzing.trial import Trial
from lemmata_checkers.witness import key
from lemmata_spec.obligations import Breach, Obligation
from lemmata_spec.verify.wording import exactly

COUNTS = (Obligation.COMPLETE, Obligation.SOUND, Obligation.COUNT)


def account(trial: Trial, breach: Breach) -> tuple[str, Any, Any]:
    """What went wrong, in a sentence; and the witness and the solution that show it."""
    image, (obligation, witnesses, solutions) = trial.image, breach
    source, target, reduction = image.source, image.target, image.reduction
    if obligation is Obligation.SIZE and reduction.size:
        size, bound = target.size(image.built), reduction.size(source.copied(image.instance))
        return f"The {target.instance_noun} has size {size:,}, over {bound:,}.", None, None
    if obligation is Obligation.CLASS:
        why = outside(target, image.built)
        return f"What was built is no instance of {target.title}: {why}.", None, None
    if obligation in COUNTS:
        has = exactly(len(witnesses), source.witness_noun, trial.complete[0])
        gets = exactly(len(solutions), target.witness_noun, trial.complete[1])
        has, gets = has.removeprefix("exactly "), gets.removeprefix("exactly ")
        detail = f"The {source.instance_noun} has {has}, and its image has {gets}."
        forward, back = reduction.forward and image.forward, reduction.back and image.back
        if len(solutions) < len(witnesses):
            return detail, _unmatched(witnesses, solutions, forward, back), None
        return detail, None, _unmatched(solutions, witnesses, back, forward)
    if witnesses:
        pair = witnesses[-1], image.forward(witnesses[-1])
        faults, way = image.objections(pair[1]), "forward"
    else:
        pair = image.back(solutions[-1]), solutions[-1]
        faults, way = source.violations(image.instance, pair[0]), "back"
    if faults:
        return f"What {way} makes of the one shown is wrong: {faults[0].message}.", *pair
    if obligation is Obligation.ONE_TO_ONE:
        return f"What {way} makes of the one shown, it makes of another too.", *pair
    return f"What {way} makes of the one shown is not mapped to it again.", *pair


def _unmatched(
    more: Sequence[Any],
    fewer: Sequence[Any],
    there: Callable[[Any], Any] | None,
    here: Callable[[Any], Any] | None,
) -> Any:
    """One of `more` that has no partner. A map that fails on it must not hide the wrong count."""
    matched, listed = set(), set(map(key, fewer))
    with suppress(Exception):
        matched = {key(here(other)) for other in fewer} if here else set()
    for item in more:
        try:
            if key(item) not in matched and not (there and key(there(item)) in listed):
                return item
        except Exception:
            return item
    return more[-1]
