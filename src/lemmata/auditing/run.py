"""An audit from start to end: select, search, prove, and then judge, premises first."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from lemmata.auditing import plan, proofs, verdicts
from lemmata.auditing.constructions import check_construction
from lemmata.auditing.results import Audit, Finding
from lemmata.auditing.selection import Selected, Selection, What
from lemmata.auditing.subject import Counterexamples
from lemmata.effort import Effort
from lemmata.library import job, library
from lemmata.search import chosen_engines, search
from lemmata.search.results import SEARCHES, EngineRun, Status, Verdict
from lemmata.shards import Runner, Shard, runner_for
from lemmata_checkers.errors import BadInput
from lemmata_proofs.coq_proofs import front_of
from lemmata_spec.claims import Form
from lemmata_spec.userfiles import explain

ENGINES = (*SEARCHES, *proofs.PROVERS)
# The most characters of a case that the line about a mistake shows.
SHOWN_CASE = 200


def audit(
    *what: What,
    effort: Effort | str = Effort.STANDARD,
    seed: int = 0,
    jobs: int | None = None,
    timeout: float | None = None,
    engines: Iterable[str] | str | None = None,
    runner: Runner | None = None,
) -> Audit:
    """Audit papers by name, claims by id, files, or claim objects; by default the shipped papers.

    A `runner` takes the place of `jobs` and `timeout`.
    """
    effort, engines = Effort(effort), chosen_engines(engines, ENGINES)
    with job(timeout):
        runner = runner or runner_for(effort, jobs)
        selection = Selection(what)
        needed = selection.needed()
        stated = [entry for entry in needed if entry.claim.predicate is not None]
        subjects = {entry.claim.id: _subject(entry, effort) for entry in stated}
        runs = search({e.claim.id: plan.rounds(e, effort, seed, engines) for e in stated}, runner)
        unsettled = [
            entry for entry in stated if not any(r.ends_search for r in runs[entry.claim.id])
        ]
        for entry, more in _proofs(unsettled, effort, engines, runner):
            runs[entry.claim.id] += more
        checked: dict[str, Finding] = {}
        for entry in needed:
            claim, id = entry.claim, entry.claim.id
            if claim.form is Form.DERIVED:
                premises = selection.premises(entry)
                finding = verdicts.derived(claim, {x: checked[y] for x, y in premises.items()})
            elif claim.form is Form.ASSUMED:
                finding = Finding(claim=claim, verdict=Verdict.ASSUMED)
            elif claim.form is Form.GAP:
                finding = Finding(
                    claim=claim, verdict=Verdict.UNKNOWN, reason=claim.note, waived=True
                )
            elif claim.form is Form.CONSTRUCTION:
                finding = check_construction(claim, effort, seed, runner)
            else:
                finding = verdicts.searched(subjects[id], runs[id])
            false = claim.known_false or finding.verdict is Verdict.REFUTED
            touches = selection.above(id) if false else ()
            error = _located_error(entry, finding)
            checked[id] = replace(finding, uses=tuple(entry.uses), touches=touches, error=error)
        runner.tidy()
        findings = tuple(checked[id] for id in selection.asked)
        files, left_out = tuple(library().files.runs), selection.besides(checked)
        return Audit(findings, checked, effort, seed, selection.papers, files, left_out)


def _subject(entry: Selected, effort: Effort) -> Counterexamples:
    try:
        with library().files.in_time(f"time ran out on the types of {entry.claim.id}"):
            return Counterexamples(entry.word, effort)
    except BadInput as error:
        raise BadInput(entry.blame(error)) from None
    except (NameError, TypeError, AttributeError, ValueError, SyntaxError) as error:
        # An annotation does not evaluate.
        raise BadInput(entry.blame(explain(error))) from None


def _proofs(
    entries: Sequence[Selected], effort: Effort, engines: Sequence[str], runner: Runner
) -> list[tuple[Selected, list[EngineRun]]]:
    wanted = [name for name in engines if name in proofs.PROVERS]
    if not wanted:
        return []
    shipped: dict[str, list[Selected]] = {}
    for entry in (e for e in entries if e.shipped):
        # The claims of one Coq file are proved together.
        group = front_of(entry.claim) or entry.claim.id
        shipped.setdefault(group, []).append(entry)
    groups: list[tuple[Callable[..., object], list[Selected]]]
    groups = [(proofs.of_shipped, some) for some in shipped.values()]
    groups += [(proofs.of_own, [entry]) for entry in entries if not entry.shipped]
    # Whether Coq accepts a proof depends on the machine, so these shards are never resumed.
    shards = [Shard(work, [[e.word for e in some], effort, wanted], False) for work, some in groups]
    lost = [EngineRun("proofs", Status.CUT_SHORT, detail=runner.why_lost)]
    return [
        (entry, lost if results is None else list(map(EngineRun.from_json, results[at])))
        for (_, some), results in zip(groups, runner.run(shards, last=False), strict=True)
        for at, entry in enumerate(some)
    ]


def _located_error(entry: Selected, finding: Finding) -> str:
    """A mistake with its claim, its line, and the case in which it showed."""
    if not finding.error or entry.claim.form is Form.CONSTRUCTION:
        return finding.error
    cause, newline, drawing = finding.error.partition("\n")
    stopped = (run.shown for run in finding.engines if run.status is Status.FAILED and run.shown)
    case = ", ".join(f"{k}={value}" for k, value in next(stopped, {}).get("case", {}).items())
    if case:
        cause += f" (on {case[:SHOWN_CASE]}...)" if len(case) > SHOWN_CASE else f" (on {case})"
    has_line = ", line " in cause.partition(": ")[0]
    cause = f"{cause}, in {entry.claim.id}" if has_line else entry.blame(cause)
    return cause + newline + drawing
