"""An audit from start to end: select, search in shards, then judge, premises first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from lemmata import userfiles
from lemmata.auditing import verdicts, work
from lemmata.auditing.plan import BUDGETS, LONGEST_FIRST, portions
from lemmata.auditing.results import Audit, EngineRun, Finding, Verdict
from lemmata.auditing.selection import Entry, What, select
from lemmata.effort import Effort
from lemmata.engines.cases import Cases
from lemmata.engines.status import Status
from lemmata.shards import Runner, Shard, runner_for
from lemmata_checkers.errors import BadInput
from lemmata_spec.claims import Form

# For each claim id: each search engine's shards, and the provers' runs.
Searches = dict[str, dict[str, list[EngineRun]]]
Proofs = Mapping[str, Sequence[EngineRun]]


def audit(
    *what: What,
    effort: Effort | str = Effort.STANDARD,
    seed: int = 0,
    jobs: int | None = None,
    timeout: float | None = None,
    runner: Runner | None = None,
) -> Audit:
    """Audit papers by name, claims by id, files, or claim objects; by default all three papers.

    A `runner` takes the place of `jobs` and `timeout`.
    """
    effort = Effort(effort)
    runner = runner or runner_for(effort, jobs, timeout=timeout)
    selection = select(what)
    needed = selection.needed()
    stated = [entry for entry in needed if entry.claim.predicate is not None]
    spaces = {entry.claim.id: _space(entry, effort) for entry in stated}
    searches, proofs = _gather(stated, effort, seed, runner)

    checked: dict[str, Finding] = {}
    for entry in needed:
        claim, id = entry.claim, entry.claim.id
        if claim.form is Form.DERIVED:
            finding = verdicts.derived(claim, {p: checked[p] for p in selection.premises(claim)})
        elif claim.form is Form.ASSUMED:
            finding = Finding(claim, Verdict.ASSUMED)
        elif claim.form is Form.GAP:
            finding = Finding(claim, Verdict.UNKNOWN, reason=claim.note)
        else:
            runs = [verdicts.combined(parts, spaces[id]) for parts in searches[id].values()]
            finding = verdicts.searched(spaces[id], runs, (proofs or {}).get(id, ()))
        if finding.error:
            placed = entry.file and ", line " in finding.error.partition(": ")[0]
            blamed = f"{finding.error}, in {id}" if placed else entry.blame(finding.error)
            finding = replace(finding, error=blamed)
        if claim.erratum or finding.verdict is Verdict.REFUTED:
            finding = replace(finding, touches=selection.resting_on(id))
        checked[id] = finding
    cut = any(run.status is Status.CUT_SHORT for f in checked.values() for run in f.engines)
    findings = tuple(checked[id] for id in selection.asked)
    return Audit(findings, checked, effort, seed, cut_short=cut or proofs is None)


def _space(entry: Entry, effort: Effort) -> Cases:
    try:
        return Cases(entry.claim, effort)
    except BadInput as error:
        raise BadInput(entry.blame(error)) from None
    except Exception as error:  # an annotation that does not evaluate
        raise BadInput(entry.blame(userfiles.explain(error))) from None


def _gather(
    stated: Sequence[Entry], effort: Effort, seed: int, runner: Runner
) -> tuple[Searches, Proofs | None]:
    """Run every shard. The proofs are None if time ran out before they were checked."""
    names = [(entry.file, entry.claim.id) for entry in stated]
    plan = [(e.file, e.claim.id, portion) for e in stated for portion in portions(e, effort)]
    plan.sort(key=lambda shard: LONGEST_FIRST.index(shard[2][0]))
    # Whether Coq accepts the proofs depends on the machine, so that shard is never resumed.
    shards = [Shard(work.proofs, [names], resumable=False)]
    shards += [Shard(work.search, [file, id, effort, seed, *portion]) for file, id, portion in plan]
    given = {e.claim.id: e.claim for e in stated if not e.file and not e.shipped}
    if given:
        runner = replace(runner, inline=True, checkpoint=None)
    work.GIVEN.update(given)
    try:
        proved, *results = runner.run(shards)
    finally:
        work.GIVEN.clear()

    why = "its worker kept dying" if runner.deadline is None else "out of time"
    searches: Searches = {id: {engine: [] for engine in BUDGETS} for _, id in names}
    for (_, id, (engine, *_)), result in zip(plan, results, strict=True):
        lost = EngineRun(engine, Status.CUT_SHORT, detail=why)
        searches[id][engine].append(lost if result is None else _run(result))
    if proved is None:
        return searches, None
    return searches, {id: [*map(_run, runs)] for id, runs in zip(searches, proved, strict=True)}


def _run(data: Mapping[str, Any]) -> EngineRun:
    return EngineRun(**{**data, "status": Status(data["status"])})
