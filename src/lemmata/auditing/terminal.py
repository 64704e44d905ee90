"""An audit as text: what stands in each paper, and then whatever needs a reader's attention."""

from collections.abc import Iterator
from shutil import get_terminal_size
from textwrap import fill, indent, shorten, wrap

from lemmata.auditing.answers import errata_in_brief
from lemmata.auditing.results import Audit, Finding
from lemmata.auditing.summary import Summary, counts_text, in_order, summaries
from lemmata.auditing.wording import ENGINE_TITLES, outcome, reason_heading, standing
from lemmata.deadlines import OUT_OF_TIME
from lemmata.search.results import Verdict
from lemmata_spec.claims import Form

# The widest that lines grow, and the lines of a standard terminal that its prompt leaves.
WIDTH, SCREEN = 120, 23
# Up to this many claims are each shown in full.
FEW = 8
HINT = "For more, add --table or --out DIR."


def report(audit: Audit, table: bool = False) -> str:
    few = len(audit.findings) <= FEW and not table
    papers = [s for s in summaries(audit) if not few or any(f.claim.main for f in s.findings)]
    blocks = ["\n".join(_paper(summary)) for summary in papers]
    last = _wrapped(closing(audit) if few or table else f"{closing(audit)} {HINT}", 0, 0)
    if len("\n\n".join([*blocks, last]).splitlines()) > SCREEN:
        blocks = ["\n".join(blocks)]
    if table:
        blocks += ["\n".join(_table(summary)) for summary in papers]
    blocks += [describe(finding, audit, engines=few) for finding in _in_full(audit, few)]
    return "\n\n".join([*blocks, last])


def describe(finding: Finding, audit: Audit, engines: bool = True) -> str:
    """One finding in full, with its counterexample drawn."""
    claim = finding.claim
    place = f" ({claim.place})" if claim.place else ""
    lines = [f"{claim.id}{place}: {_verdict(finding)}", _wrapped(claim.statement)]
    if finding.case:
        lines += _case(finding)
    if finding.account and not finding.ok:
        lines.append(indent(finding.account, "    "))
    lines += map(_wrapped, _remarks(finding, audit))
    if engines:
        rows = (f"- {ENGINE_TITLES[r.name]}: {outcome(r, finding)}" for r in finding.engines)
        lines += [_wrapped(row, 4) for row in rows]
    return "\n".join(lines)


def closing(audit: Audit) -> str:
    line = counts_text(audit.checked.values())
    refuted = [f for f in audit.checked.values() if f.verdict is Verdict.REFUTED]
    if refuted and all(finding.claim.known_false for finding in refuted):
        line += " as expected"
    line += f" (effort {audit.effort}, seed {audit.seed})."
    return f"{line} The search was cut short." if audit.cut_short else line


def _in_full(audit: Audit, few: bool) -> list[Finding]:
    """What is unexpected. Where few were asked for: those too, and what is refuted beneath them."""
    shown = [f for f in in_order(audit) if not f.ok and f.reason != OUT_OF_TIME]
    if few:
        refuted = [f for f in in_order(audit) if f.verdict is Verdict.REFUTED]
        shown = [*audit.findings, *refuted, *shown]
    return list({finding.claim.id: finding for finding in shown}.values())


def _verdict(finding: Finding) -> str:
    if not finding.claim.known_false:
        return finding.verdict
    sort = "erratum" if finding.claim.erratum else "caution"
    refuted = finding.verdict is Verdict.REFUTED
    return f"refuted, a known {sort}" if refuted else f"{sort} NOT refuted"


def _case(finding: Finding) -> Iterator[str]:
    yield "  Counterexample:" if finding.counterexample else "  Witness:"
    for name, text in finding.shown["drawings"].items():
        yield f"    {name} =" + (f"\n{indent(text, ' ' * 6)}" if "\n" in text else f" {text}")
    if views := finding.shown.get("views"):
        yield indent(views, "    ")


def _paper(summary: Summary) -> Iterator[str]:
    paper = summary.paper
    heading = f"{paper.title} ({paper.authors})" if paper.authors else paper.title
    # A long list of authors is cut off, but the title never is.
    lines = max(2, len(wrap(f"{paper.title} (...)", _width(), break_on_hyphens=False)))
    yield fill(heading, _width(), max_lines=lines, placeholder=" ...)", break_on_hyphens=False)
    for results, whose in (summary.theorems, ""), (summary.ours, " (ours)"):
        for how in dict.fromkeys(map(standing, results)):
            yield _item(how + whose, [_brief(f) for f in results if standing(f) == how])
    if summary.assumed:
        yield _item("Assumed", list(map(_brief, summary.assumed)))
    if summary.trusted:
        yield _wrapped(f"On trust: {' '.join(summary.trusted)}", 4)
    if summary.errata:
        yield _item("Wrong as printed", [errata_in_brief(summary)])
    if summary.unrefuted:
        yield _item("Said to be false, but NOT refuted", [_ids(summary.unrefuted)])
    if summary.failures:
        yield _item("REFUTED", [_ids(summary.failures)])
    if not summary.results:
        yield _wrapped(summary.checked)
    if summary.extent:
        yield _wrapped(summary.extent, 4)


def _ids(findings: list[Finding]) -> str:
    return ", ".join(finding.claim.id for finding in findings)


def _brief(finding: Finding) -> str:
    return (finding.claim.brief or finding.claim.statement).rstrip(".")


def _item(label: str, phrases: list[str]) -> str:
    return _wrapped(f"{label}: {'; '.join(dict.fromkeys(phrases))}.", 4)


def _table(summary: Summary) -> Iterator[str]:
    rows = [
        (f.claim.place[:22], f.claim.id, str(f.verdict), f.claim.statement)
        for f in summary.findings
    ]
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    room = _width() - sum(widths) - 6
    for *cells, statement in rows:
        start = "  ".join(map(str.ljust, cells, widths))
        if room >= 30:
            yield f"{start}  {shorten(statement, room, placeholder='...')}"
        else:
            yield f"{start.rstrip()}\n    {shorten(statement, _width() - 4, placeholder='...')}"


def _remarks(finding: Finding, audit: Audit) -> Iterator[str]:
    claim = finding.claim
    if claim.erratum:
        yield f"A {'gap in the proof' if claim.flaw == 'gap' else 'slip'}. {claim.erratum}"
    if claim.caution:
        yield f"The paper does not say this. {claim.caution}"
    if claim.note and claim.form is not Form.GAP:
        yield claim.note
    if finding.reason:
        yield f"{reason_heading(finding)}: {finding.reason.rstrip('.')}."
    if repair := audit.checked.get(claim.repair):
        yield f"Repair, {repair.claim.id} ({repair.verdict}): {repair.claim.statement}"
    if finding.touches:
        yield f"Used in the proofs of: {', '.join(finding.touches)}."
    label = "" if finding.verdict is Verdict.REFUTED else "On trust: "
    yield from (label + sentence for sentence in finding.rests_on)


def _width() -> int:
    return max(40, min(WIDTH, get_terminal_size((100, 0)).columns))


def _wrapped(text: str, later: int = 2, first: int = 2) -> str:
    return fill(
        text,
        _width(),
        initial_indent=" " * first,
        subsequent_indent=" " * later,
        break_on_hyphens=False,
    )
