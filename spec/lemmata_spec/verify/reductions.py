"""The certificate that a reduction breaks an obligation on one instance."""

from itertools import islice
from typing import Any

from lemmata_checkers.certificates import (
    BY_CANDIDATES,
    check_complete,
    check_witnesses,
    load_witnesses,
)
from lemmata_checkers.codec import load
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.puzzle import Puzzle
from lemmata_spec.image import Image
from lemmata_spec.library import Library
from lemmata_spec.obligations import Obligation
from lemmata_spec.reduction import Reduction
from lemmata_spec.verify.wording import exactly, named, proviso

VERSION = 2
FIELDS = "reduction, instance, witnesses, all_witnesses, solutions, all_solutions"
IMAGE_FIELDS = "source, target, promise, image, " + FIELDS.removeprefix("reduction, ")


def from_version_1(fields: dict[str, Any]) -> dict[str, Any]:
    renamed = {"graph": "instance", "cycles": "witnesses", "complete": "all_solutions"}
    if fields.keys() != {"reduction", "solutions", *renamed}:
        raise BadInput(
            "this type of certificate has the fields reduction, graph, cycles, solutions, complete"
        )
    return {renamed.get(k, k): v for k, v in fields.items()} | {"all_witnesses": BY_CANDIDATES}


def breach(library: Library, reduction: Any, instance: Any, **evidence: Any) -> str:
    stated = named(library.named("reduction"), reduction, "reduction")
    value = _instance(library, stated, instance)
    how = _failure(stated.on(value), **evidence)
    return f"The reduction {stated.name} fails on the {stated.source.describe(value)} given: {how}"


def wrong_image(
    library: Library, source: Any, target: Any, promise: Any, instance: Any, image: Any, **more: Any
) -> str:
    """For a reduction that cannot be run here. The certificate holds its image too."""
    problems = library.named("problem")
    start, end = named(problems, source, "problem"), named(problems, target, "problem")
    if promise not in ("solvability", "count"):
        raise BadInput("the promise must be solvability or count")
    built = load(end.instance, image, problems)
    stated = Reduction("given", start, lambda _: built, promise, target=end)
    value = _instance(library, stated, instance)
    how = _failure(stated.on(value), **more)
    return (
        f"Any reduction from {start.title} to {end.title} that promises {promise} fails if it maps "
        f"the given {start.describe(value)} to the given image: {how}"
    )


def _instance(library: Library, stated: Reduction, data: Any) -> Any:
    source = stated.source
    if not stated.takes(value := load(source.instance, data, library.named("problem"))):
        raise Rejected(f"the {source.instance_noun} is outside the source, {source.title}")
    return value


def _failure(
    image: Image, witnesses: Any, all_witnesses: Any, solutions: Any, all_solutions: Any
) -> str:
    """How the image breaks an obligation, in words. Raises Rejected if this shows no breach."""
    source, target, x, y = image.source, image.target, image.instance, image.built
    if found := image.breach_of_form():
        return f"it is false that {found.obligation.between(source, target)}."
    given, solved = load_witnesses(source, x, witnesses), load_witnesses(target, y, solutions)
    check_witnesses(source, x, given)
    check_witnesses(target, y, solved)
    complete = all_witnesses is not None
    if all_witnesses == BY_CANDIDATES:
        # Too few witnesses are shown by listing them here, no further than is needed.
        enough = len(solved) if image.reduction.promise != "solvability" else min(len(solved), 1)
        listed = tuple(islice(source.witnesses(x), enough)) if len(given) < enough else given
        complete = len(listed) < enough
        given = listed if complete else given
    elif complete:
        check_complete(source, x, given, all_witnesses)
    if all_solutions is not None:
        check_complete(target, y, solved, all_solutions)
    # The maps come last, since a spurious solution may well crash them.
    found = image.breach_of_count(given, solved, (complete, all_solutions is not None))
    found = found or image.breach_of_maps(given, solved)
    if found is None:
        raise Rejected("the witnesses and solutions given break no promise of the reduction")
    if found.obligation not in (Obligation.COMPLETE, Obligation.SOUND, Obligation.COUNT):
        return f"it is false that {found.obligation.between(source, target)}."
    short = len(solved) < len(given)
    has = exactly(len(given), source.witness_noun, not short)
    whole, how = (target, all_solutions) if short else (source, all_witnesses)
    noun = "puzzle" if isinstance(y, Puzzle) else "image"
    image_has = f"its {noun} {exactly(len(solved), target.witness_noun, short)}"
    return f"it has {has}, and {image_has}.{proviso(whole, how != BY_CANDIDATES)}"
