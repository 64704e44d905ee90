"""`python -m lemmata_proofs`: check the proofs for all sizes, and maintain what is stored."""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import asdict

from lemmata_proofs import arithmetic, fronts, gadget_proofs, pins, prepare, prove
from lemmata_proofs.agreement import judge
from lemmata_proofs.attempt import NoProof
from lemmata_proofs.compiler import Coq
from lemmata_proofs.tile_theorem import library
from lemmata_spec.papers import CLAIMS


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lemmata_proofs")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, run in COMMANDS.items():
        commands.add_parser(name, help=run.__doc__).set_defaults(run=run)
    commands.choices["judge"].add_argument("front", choices=fronts.names())
    commands.choices["check"].add_argument("--deep", action="store_true", help="the slow ones too")
    options = vars(parser.parse_args())
    try:
        options.pop("run")(**options)
    except (NoProof, OSError) as reason:
        parser.exit(3, f"{reason}\n")


def check(deep: bool) -> None:
    """Run the provers on the shipped claims."""
    missed = 0
    prepare(CLAIMS.values(), deep=deep, progress=lambda step: print(step, file=sys.stderr))
    for claim in CLAIMS.values():
        for attempt in prove(claim, deep=deep):
            missed += not attempt.proved
            print(f"{'proved' if attempt.proved else 'NOT PROVED'} {claim.id}: {attempt.note}")
    if missed:
        raise NoProof(f"attempts that gave no proof: {missed}")


def pin() -> None:
    """Record that each predicate says what its theorem says. Read both first."""
    new = {
        name: {t.claim.id: t.pin for t in fronts.load(name).theorems()} for name in fronts.names()
    }
    certified = filter(gadget_proofs.has_gadget_proof, CLAIMS.values())
    new[pins.GADGETS] = {claim.id: gadget_proofs.pin(claim) for claim in certified}
    for id in pins.renew(new):
        print(f"pinned {id}")


def store() -> None:
    """Store a polynomial certificate for each shipped claim about integers."""
    for claim in filter(arithmetic.is_arithmetic, CLAIMS.values()):
        attempt = arithmetic.prove_arithmetic(claim)
        if not attempt.proved:
            raise NoProof(f"{claim.id}: {attempt.note}")
        text = json.dumps(attempt.certificate) + "\n"
        arithmetic.stored_at(claim.id).write_text(text, encoding="utf-8")


def print_library() -> None:
    """Compile the library for the files of `gadget check --coq`, and print its folder."""
    print(library(Coq(progress=lambda step: print(step, file=sys.stderr))))


def judge_front(front: str) -> None:
    """Compare one front file with the spec afresh, and print the attempts as JSON."""
    module = fronts.load(front)
    attempts = judge(Coq(), module.FRONT, module.theorems())
    json.dump({id: asdict(attempt) for id, attempt in attempts.items()}, sys.stdout)


COMMANDS: dict[str, Callable[..., None]] = {
    "check": check,
    "pin": pin,
    "store": store,
    "judge": judge_front,
    "library": print_library,
}

if __name__ == "__main__":
    main()
