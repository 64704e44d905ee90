"""The verdict of Coq on a shipped claim, remembered until any source that it rests on changes."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

import lemmata_checkers
import lemmata_spec
from lemmata_proofs import pins
from lemmata_proofs.attempt import Attempt, NoProof
from lemmata_proofs.cache import digest, remembered
from lemmata_proofs.compiler import Coq
from lemmata_spec.claims import Claim

PACKAGES = [
    Path(file).parent for file in (lemmata_checkers.__file__, lemmata_spec.__file__, __file__)
]


def has_theorem(claim: Claim) -> bool:
    """A theorem is about one shipped claim, not about whatever else bears its id."""
    if claim.id not in pins.pinned():
        return False
    from lemmata_spec.papers import CLAIMS

    return CLAIMS.get(claim.id) is claim


def prove_in_coq(claim: Claim) -> Attempt:
    paper = claim.id.partition("/")[0]
    try:
        folder = Coq().folder
    except NoProof as reason:
        return Attempt("coq", False, str(reason))
    attempts = _attempts(folder, paper, _python_sources())
    if isinstance(attempts, str):
        return Attempt("coq", False, attempts)
    return Attempt(**attempts[claim.id])


@cache
def _attempts(folder: Path, paper: str, sources: str) -> dict[str, Any] | str:
    """An attempt for each claim of the paper, or why there is none. Only the first is stored."""
    path = folder / f"{paper}-{sources[:32]}.json"
    try:
        attempts: dict[str, Any] = remembered(path, lambda: _judged_afresh(paper))
        if _python_sources() != sources:  # edited meanwhile, so the name of the file is wrong
            path.unlink(missing_ok=True)
    except NoProof as reason:
        return str(reason)
    except OSError as error:
        return f"cannot use {folder}: {error.strerror}; set LEMMATA_PROOF_CACHE to another folder"
    return attempts


def _judged_afresh(paper: str) -> dict[str, Any]:
    # A new process reads the files that were hashed. This one may hold an older import.
    path = os.pathsep.join(str(package.parent) for package in PACKAGES)
    done = subprocess.run(
        [sys.executable, "-P", "-m", "lemmata_proofs", "judge", paper],
        env=os.environ | {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode != 0:
        raise NoProof((done.stderr.splitlines() or ["the check was stopped"])[-1])
    return dict(json.loads(done.stdout))


def _python_sources() -> str:
    found = (file for package in PACKAGES for file in sorted(package.rglob("*.py")))
    files = [file for file in found if file.stem.isidentifier()]  # not an editor's lock file
    return digest(part for file in [*files, pins.PINS] for part in (file.name, file.read_bytes()))
