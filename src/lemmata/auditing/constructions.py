"""The finding on a reduction or a gadget that a claim uses. Its own command's check is run."""

from lemmata.auditing import proofs
from lemmata.auditing.results import Finding
from lemmata.effort import Effort
from lemmata.library import library
from lemmata.search.results import EngineRun, Status, Verdict
from lemmata.shards import Runner, Shard
from lemmata_spec.claims import Claim
from lemmata_spec.reduction import Reduction

STATUSES = {Verdict.PROVED: Status.PROVED, Verdict.REFUTED: Status.FOUND}


def check_construction(claim: Claim, effort: Effort, seed: int, runner: Runner) -> Finding:
    check = _reduction if isinstance(claim.subject, Reduction) else _gadget
    return check(claim, effort, seed, runner)


def _reduction(claim: Claim, effort: Effort, seed: int, runner: Runner) -> Finding:
    from lemmata.fuzzing import fuzz, terminal

    result = fuzz(claim.subject, effort=effort, seed=seed, runner=runner)
    failure = result.failure or {}
    return Finding(
        claim=claim,
        verdict=result.verdict,
        reason=result.reason,
        engines=result.engines,
        error=result.error,
        found=result.found,
        rests_on=result.rests_on,
        account=terminal.describe(result),
        fault=failure.get("detail", ""),
        figures=tuple(failure.get("figures", ())),
    )


def _gadget(claim: Claim, effort: Effort, seed: int, runner: Runner) -> Finding:
    word = library().reference("gadget", claim.subject)
    shard = Shard(proofs.of_gadget, [word, effort, seed], resumable=False)
    [judged] = runner.run([shard], last=False)
    if judged is None:
        return Finding(claim=claim, verdict=Verdict.UNKNOWN, reason=runner.why_lost)
    verdict = Verdict(judged["verdict"])
    status = STATUSES.get(verdict, Status.NOT_CONFIRMED)
    run = EngineRun("gadget", status, detail=judged["reason"], certificate=judged["certificate"])
    return Finding(
        claim=claim,
        verdict=verdict,
        reason=judged["reason"],
        engines=(run,),
        found=run if status is Status.FOUND else None,
        rests_on=tuple(judged["rests_on"]),
        account=judged["account"],
        fault=judged["fault"],
        figures=tuple(judged["figures"]),
    )
