"""The verdict of Coq on a shipped claim, remembered until any code or data behind it changes."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import lemmata_checkers
import lemmata_spec
from lemmata_proofs import cache, fronts, pins
from lemmata_proofs.attempt import Attempt, NoProof
from lemmata_proofs.compiler import Coq, Progress
from lemmata_spec.claims import Claim

PACKAGES = [
    Path(file).parent for file in (lemmata_checkers.__file__, lemmata_spec.__file__, __file__)
]
ONLY_DEEP = "its Coq proof takes minutes, and is checked only with `--effort deep`"

# Why a folder of the cache could not be filled. That is kept only as long as this process lives.
_failures: dict[Path, str] = {}


def has_theorem(claim: Claim) -> bool:
    return front_of(claim) is not None


def front_of(claim: Claim) -> str | None:
    """A theorem is about one shipped claim, not about whatever else bears its id."""
    front = next((name for name, pinned in pins.of_fronts().items() if claim.id in pinned), None)
    if front is None:
        return None
    from lemmata_spec.papers import CLAIMS

    return front if CLAIMS.get(claim.id) is claim else None


def prepare(
    claims: Iterable[Claim], *, deep: bool = False, progress: Progress | None = None
) -> None:
    """Run Coq for all these claims on all cores, so that `prove` finds its answers cached.

    `progress` is told of each file that is compiled. What goes wrong is left to `prove` to say.
    """
    needed = list(dict.fromkeys(filter(None, map(front_of, claims))))
    with ThreadPoolExecutor(len(needed) or 1) as pool:
        list(pool.map(lambda front: _attempts(front, deep, progress), needed))


def prove_in_coq(claim: Claim, deep: bool = False) -> Attempt:
    attempts = _attempts(front_of(claim) or "", deep, None)
    if isinstance(attempts, str):
        return Attempt("coq", False, attempts)
    if claim.id not in attempts:
        return Attempt("coq", False, "it is pinned, but no longer has a Coq theorem")
    return Attempt(**attempts[claim.id])


def _attempts(front: str, deep: bool, progress: Progress | None) -> dict[str, Any] | str:
    """An attempt for each claim of the front file, or why there is none."""
    module = fronts.load(front)
    if getattr(module, "DEEP", False) and not deep:
        return ONLY_DEEP
    try:
        coq = Coq(progress=progress)
    except NoProof as reason:
        return str(reason)
    sources = _sources()
    folder = cache.folder() / f"{front}-{cache.digest([coq.installed, sys.version, sources])[:32]}"

    def judge(work: Path) -> None:
        coq.build([f"{module.FRONT}Proofs"])
        (work / "attempts.json").write_text(_judged_afresh(front, work), encoding="utf-8")
        if _sources() != sources:
            raise NoProof("the sources were edited during the check; run it again")

    if folder not in _failures:
        try:
            return dict(json.loads((cache.filled(folder, judge) / "attempts.json").read_bytes()))
        except NoProof as reason:
            _failures[folder] = str(reason)
        except OSError as error:
            advice = "set LEMMATA_PROOF_CACHE to another folder"
            return f"cannot use {cache.folder()}: {error.strerror}; {advice}"
    return _failures[folder]


def _judged_afresh(front: str, empty: Path) -> str:
    # A new process reads the files that were hashed. This one may hold an older import, and so may
    # cached bytecode, which knows its source only by size and second.
    fresh = "-B", "-X", f"pycache_prefix={empty}"
    path = os.pathsep.join(str(package.parent) for package in PACKAGES)
    done = subprocess.run(
        [sys.executable, "-P", *fresh, "-m", "lemmata_proofs", "judge", front],
        env=os.environ | {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode != 0:
        raise NoProof((done.stderr.splitlines() or ["the check was stopped"])[-1])
    return done.stdout


def _sources() -> str:
    """A hash of the three packages: their code, and their data other than gadget certificates."""
    parts: list[str | bytes] = []
    for package in PACKAGES:
        for folder, below, names in os.walk(package):
            below[:] = sorted(set(below) - {"__pycache__"})
            # A name that starts with a dot is an editor's lock file.
            for name in sorted(n for n in names if not (n.startswith(".") or n.endswith(".xz"))):
                with open(os.path.join(folder, name), "rb") as file:
                    parts += folder.removeprefix(str(package.parent)), name, file.read()
    return cache.digest(parts)
