"""`python -m lemmata_proofs`: check the proofs for all sizes, and maintain what is stored."""

import argparse
import json
import sys
from dataclasses import asdict
from importlib import import_module

from lemmata_proofs import arithmetic, pins, prove
from lemmata_proofs.agreement import judge
from lemmata_proofs.attempt import NoProof
from lemmata_proofs.compiler import Coq
from lemmata_spec.papers import CLAIMS, PAPERS


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m lemmata_proofs")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, run in {"check": check, "pin": pin, "store": store, "judge": judge_paper}.items():
        commands.add_parser(name, help=run.__doc__).set_defaults(run=run)
    commands.choices["judge"].add_argument("paper", choices=PAPERS)
    options = vars(parser.parse_args())
    try:
        options.pop("run")(**options)
    except (NoProof, OSError) as reason:
        parser.exit(3, f"{reason}\n")


def check() -> None:
    """Run the provers on the shipped claims."""
    missed = 0
    for claim in CLAIMS.values():
        for attempt in prove(claim):
            missed += not attempt.proved
            print(f"{'proved' if attempt.proved else 'NOT PROVED'} {claim.id}: {attempt.note}")
    if missed:
        raise NoProof(f"attempts that gave no proof: {missed}")


def pin() -> None:
    """Record that each predicate says what its Coq statement says. Read both first."""
    links = (import_module(f"lemmata_proofs.links.{paper}") for paper in PAPERS)
    new = {t.claim.id: pins.fingerprint(t.claim) for link in links for t in link.theorems()}
    for id in new:
        if new[id] != pins.pinned().get(id):
            print(f"pinned {id}")
    pins.PINS.write_text(json.dumps(new, indent=1) + "\n", encoding="utf-8")


def store() -> None:
    """Store a polynomial certificate for each shipped claim about integers."""
    for claim in filter(arithmetic.is_arithmetic, CLAIMS.values()):
        attempt = arithmetic.prove_arithmetic(claim)
        if not attempt.proved:
            raise NoProof(f"{claim.id}: {attempt.note}")
        text = json.dumps(attempt.certificate) + "\n"
        arithmetic.stored_at(claim.id).write_text(text, encoding="utf-8")


def judge_paper(paper: str) -> None:
    """Compare one paper's spec with Coq afresh, and print the attempts as JSON."""
    link = import_module(f"lemmata_proofs.links.{paper}")
    attempts = judge(Coq(), link.FRONT, link.theorems())
    json.dump({id: asdict(attempt) for id, attempt in attempts.items()}, sys.stdout)


if __name__ == "__main__":
    main()
