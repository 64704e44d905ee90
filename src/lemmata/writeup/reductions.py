"""The section on a reduction that fuzzing did not refute."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import get_args

from lemmata.domains import domain_of
from lemmata.fuzzing import FuzzResult
from lemmata.library import library
from lemmata.pictures.scene import Scene
from lemmata.problems.showing import ShownInstance
from lemmata.reductions import users_code
from lemmata.solving import witnesses
from lemmata.writeup.latex import Section, Statement
from lemmata_checkers.errors import BadInput
from lemmata_proofs import prove
from lemmata_spec.claims import Claim
from lemmata_spec.hamiltonian import Source
from lemmata_spec.reduction import Reduction

PROMISED = {
    "solvability": "an instance has a witness exactly if its image has one",
    "count": "an instance has as many witnesses as its image",
    "bijection": "its maps are a bijection between the witnesses of an instance and of its image",
}
# The listed instances among which an example is looked for.
LOOKED_AT = 3_000


def of_reduction(result: FuzzResult, command: str) -> Section:
    reduction, target = result.reduction, " or ".join(result.targets)
    statements, assumptions, commands = [], list(result.rests_on), [command]
    for claim in _claims_about(reduction):
        for proof in [attempt for attempt in prove(claim) if attempt.proved][:1]:
            statements.append(Statement("Theorem", claim.statement, f"{proof.note.rstrip('.')}."))
            assumptions += proof.rests_on
            commands.append(f"lemmata audit {claim.id}")
    source = reduction.source.title
    if isinstance(reduction.source, Source):
        source = f"Hamiltonian cycle in {source}"
    text = f"The construction reduces {source} to {target}"
    basis = f"This is tested, and the tests are no proof. There was {result.reason}."
    tested = Statement(
        "Claim", f"{text}: {PROMISED[reduction.promise]}.", " ".join([basis, *result.coverage])
    )
    timed = "and its maps take" if reduction.forward or reduction.back else "takes"
    assumptions.append(f"The construction {timed} polynomial time.")
    known = reduction.source.known or f"{source} is hard. No source for that is recorded."
    assumptions.append(f"For hardness: {known}")
    return Section(
        f"A reduction from {source} to {target}",
        [*statements, tested],
        list(_example(result)),
        [("Instances", "Listed", "Sampled"), *((a, f"{b:,}", f"{c:,}") for a, b, c in result.mix)],
        "The instances on which both sides were decided.",
        list(dict.fromkeys(assumptions)),
        commands=commands,
    )


def _claims_about(reduction: Reduction) -> Iterator[Claim]:
    """The shipped claims that range over the solutions of its puzzles."""
    shipped = library().shipped("reduction").get(reduction.name) is reduction
    for claim in library().shipped("claim").values() if shipped else ():
        parts = list(claim.parameters.values())
        for part in parts:
            parts += get_args(part)
        if any(isinstance(part, Reduction) and part.build == reduction.build for part in parts):
            yield claim


def _example(result: FuzzResult) -> Iterator[tuple[Scene, str]]:
    """An instance with a witness, and its image with one."""
    reduction, source = result.reduction, result.reduction.source
    domain = domain_of(source.instance, result.effort, (source,))
    listed = (x for level in domain.levels() for item in level.items() for x in domain.expand(item))
    with users_code():
        taken = filter(reduction.takes, islice(listed, LOOKED_AT))
        # The very first are too small to show the construction at work.
        solvable = list(islice(((x, w) for x in taken for w in witnesses(source, x, 1)), 12))
        if not solvable:
            return
        instance, witness = solvable[-1]
        image = reduction.on(instance)
        mapped = [image.forward(witness)] if reduction.forward else []
        [solution] = mapped or witnesses(image.target, image.built, 1)
    for problem, x, w in (source, instance, witness), (image.target, image.built, solution):
        whose = "An example:" if x is instance else "Its image:"
        with suppress(BadInput):
            shown = ShownInstance(problem, x, w, f"{whose} the")
            yield shown.scene, f"{shown.caption}."
