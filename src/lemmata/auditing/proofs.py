"""The shards that try to prove a claim for all sizes, or that check a gadget which one uses."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from lemmata import shards
from lemmata.effort import Effort
from lemmata.library import library
from lemmata.search.meter import Meter, Stuck
from lemmata.search.results import EngineRun, Status
from lemmata.search.shard import users_environment
from lemmata.shards.isolation import isolated
from lemmata_checkers.errors import BadInput, Rejected, Undecided
from lemmata_proofs import Attempt, prepare, prove
from lemmata_spec.claims import Claim
from lemmata_spec.library import Library, split
from lemmata_spec.verify import verify_in

PROVERS = ("sympy", "coq", "gadget")
MEMORY = 2**30


def of_shipped(ids: Sequence[str], effort: str, engines: Sequence[str]) -> list[list[Any]]:
    """For each claim, the runs of the provers."""
    claims, deep = [library().shipped("claim")[id] for id in ids], effort == Effort.DEEP
    if "coq" in engines:
        prepare(claims, deep=deep, progress=_say)
    return [list(map(_run, prove(claim, deep=deep, only=engines))) for claim in claims]


def _say(step: str) -> None:
    """On a terminal the line takes the place of the progress bar, which is drawn again below."""
    erase = "\r\x1b[K" if sys.stderr.isatty() else ""
    with suppress(OSError):
        print(f"{erase}{step}, which is needed only once", file=sys.stderr, flush=True)


def of_own(words: Sequence[str], effort: str, engines: Sequence[str]) -> list[list[Any]]:
    return [_own_runs(library().find("claim", word), split(word)[0], engines) for word in words]


def _own_runs(claim: Claim, file: str, engines: Sequence[str]) -> list[Any]:
    """A prover runs the user's predicate. If that never returns, the searches say so."""

    def attempts() -> list[Any]:
        with users_environment(file, MEMORY), suppress(Stuck, MemoryError, SystemExit):
            return list(map(_run, Meter(None, False).call(partial(prove, claim, only=engines))))
        return []

    def rejection(certificate: Any) -> str:
        with users_environment(file, MEMORY):
            try:
                verify_in(Library(library().files, [claim]), certificate)
            except (BadInput, Rejected) as reason:
                return str(reason)
        return ""

    runs = []
    with suppress(Undecided):
        for run in isolated(attempts):
            if run["certificate"] and (why := isolated(partial(rejection, run["certificate"]))):
                run |= {"status": Status.NOT_CONFIRMED, "detail": why, "certificate": None}
            runs.append(run)
    return runs


def of_gadget(word: str, effort: str, seed: int) -> dict[str, Any]:
    from lemmata.gadgets.judging import judge

    return judge(library().find("gadget", word), Effort(effort), seed, shards.deadline())


def _run(attempt: Attempt) -> dict[str, Any]:
    status = Status.PROVED if attempt.proved else Status.NOT_CONFIRMED
    run = EngineRun(
        attempt.engine,
        status,
        attempt.cases,
        attempt.cases,
        attempt.note,
        certificate=attempt.certificate,
        rests_on=attempt.rests_on,
        statement=attempt.statement,
    )
    return vars(run)
