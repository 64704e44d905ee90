"""What the proofs for all sizes cost, in CPU time: the first time, after an edit, and cached.

It needs Coq, and uses a cache of its own.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from lemmata_proofs import arithmetic, coq_proofs, prove, prove_arithmetic
from lemmata_spec.claims import Claim
from lemmata_spec.papers import CLAIMS, PACKAGES


def main() -> None:
    print("| Paper | Coq claims | First run | After a Python edit | Cached, a claim |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEMMATA_PROOF_CACHE"] = folder
        for package in PACKAGES:
            name, claims = package.PAPER.name, list(filter(coq_proofs.has_theorem, package.CLAIMS))
            first = seconds(claims)
            for comparison in list(Path(folder).glob("*/attempts.json")):
                shutil.rmtree(comparison.parent)
            edited, cached = seconds(claims), seconds(claims) / len(claims)
            times = f"{first:.1f} s | {edited:.1f} s | {cached * 1000:.0f} ms"
            print(f"| {name} | {len(claims)} | {times} |")
    integers = list(filter(arithmetic.is_arithmetic, CLAIMS.values()))
    start = time.process_time()
    replayed = sum(prove_arithmetic(claim).proved for claim in integers)
    spent = time.process_time() - start
    print(f"\n{replayed} stored polynomial certificates replay in {spent * 1000:.0f} ms.")


def seconds(claims: Sequence[Claim]) -> float:
    start = sum(os.times()[:4])
    for claim in claims:
        for attempt in prove(claim):
            if not attempt.proved and attempt.note != coq_proofs.ONLY_DEEP:
                raise SystemExit(attempt.note)
    return sum(os.times()[:4]) - start


if __name__ == "__main__":
    main()
