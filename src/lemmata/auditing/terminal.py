"""An audit as text: a table of the claims, then what needs a reader's attention."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from shutil import get_terminal_size
from textwrap import fill, indent

from rich.console import Console
from rich.table import Table
from rich.text import Text

from lemmata.auditing.results import Audit, EngineRun, Finding, Verdict
from lemmata.engines.status import Status
from lemmata_spec.claims import Form

SEARCHES = ("exhaustive", "hypothesis", "crosshair")
COLOURS = {Verdict.PROVED: "green", Verdict.REFUTED: "red", Verdict.UNKNOWN: "yellow"}
WIDTH = 100
# From this many columns on, the table has room for each engine.
WIDE = 125
# Up to this many claims are each shown in full, and more as a table.
FEW = 8


def show(audit: Audit) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 160
    wide = console.width >= WIDE
    notable = [f for f in audit.checked.values() if _is_notable(f)]
    if len(audit.findings) > FEW:
        for _, paper in groupby(audit.findings, lambda finding: finding.claim.id.split("/")[0]):
            console.print(_table(list(paper), wide), "")
        console.print("\n".join(_footnotes(audit.findings, wide)), "", sep="\n", soft_wrap=True)
    else:
        notable = [*audit.findings, *(f for f in notable if f.claim.id not in _ids(audit))]
    for finding in notable:
        title, _, body = describe(finding, audit, len(audit.findings) <= FEW).partition("\n")
        console.print(Text(title, f"bold {COLOURS.get(finding.verdict, '')}"), soft_wrap=True)
        console.print(body + "\n", soft_wrap=True)
    console.print(summary(audit), soft_wrap=True)


def describe(finding: Finding, audit: Audit, engines: bool = True) -> str:
    """One finding in full, with its counterexample drawn."""
    claim = finding.claim
    place = f" ({claim.place})" if claim.place else ""
    lines = [f"{claim.id}{place}: {_verdict(finding)}", _paragraph(claim.statement)]
    if finding.case:
        lines.append("  Counterexample:" if finding.counterexample else "  Witness:")
        for name, drawn in finding.drawings().items():
            lines.append(
                f"    {name} =" + (f"\n{indent(drawn, ' ' * 6)}" if "\n" in drawn else f" {drawn}")
            )
    lines += [_paragraph(text) for text in _remarks(finding, audit) if text]
    if engines:
        lines += [_paragraph(_engine(run)) for run in finding.engines]
    return "\n".join(lines)


def summary(audit: Audit) -> str:
    counts = Counter(finding.verdict for finding in audit.findings)
    parts = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    failures = sum(finding.is_failure for finding in audit.checked.values())
    lines = [f"{parts} (effort {audit.effort}, seed {audit.seed})."]
    if counts[Verdict.REFUTED] and not failures:
        lines.append("Every refuted claim is a known erratum.")
    if audit.cut_short:
        lines.append("The search was cut short.")
    return " ".join(lines)


def _ids(audit: Audit) -> set[str]:
    return {finding.claim.id for finding in audit.findings}


def _is_notable(finding: Finding) -> bool:
    out_of_time = finding.reason == "out of time"
    return finding.verdict is Verdict.REFUTED or (finding.is_undecided and not out_of_time)


def _verdict(finding: Finding) -> str:
    if not finding.claim.erratum:
        return finding.verdict
    return "refuted, a known erratum" if not finding.is_undecided else "erratum NOT refuted"


def _remarks(finding: Finding, audit: Audit) -> Iterator[str]:
    claim = finding.claim
    yield claim.erratum
    yield "" if claim.form is Form.GAP else claim.note
    yield finding.reason and f"Why: {finding.reason}."
    if repair := audit.checked.get(claim.repair):
        yield f"Repair, {repair.claim.id} ({repair.verdict}): {repair.claim.statement}"
    if finding.touches:
        yield f"Touches: {', '.join(finding.touches)}."
    if finding.assumptions:
        yield f"Assumes: {', '.join(finding.assumptions)}."


def _engine(run: EngineRun) -> str:
    unit = "paths" if run.name == "crosshair" else "cases"
    tried = f"{run.cases:,} {unit}, {run.relevant:,} relevant; " if run.name in SEARCHES else ""
    return f"- {run.name}: {tried}{run.status}" + (f" ({run.detail})" if run.detail else "")


def _paragraph(text: str) -> str:
    width = min(WIDTH, get_terminal_size((WIDTH, 0)).columns)
    later = "    " if text.startswith("- ") else "  "
    return fill(text, width, initial_indent="  ", subsequent_indent=later, break_on_hyphens=False)


def _table(findings: Sequence[Finding], wide: bool) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold", collapse_padding=not wide)
    table.add_column("claim", no_wrap=True, min_width=max(len(f.claim.id) for f in findings))
    table.add_column("verdict", no_wrap=True, min_width=10)
    for title in SEARCHES if wide else ("cases",):
        table.add_column(title, justify="left" if title == "crosshair" else "right", no_wrap=True)
    table.add_column("by", overflow="fold")
    for finding in findings:
        runs = {run.name: run for run in finding.engines if run.name in SEARCHES}
        verdict = Text(finding.verdict, COLOURS.get(finding.verdict, ""))
        total = f"{sum(run.relevant for run in runs.values()):,}" if runs else ""
        cells = [_cell(runs.get(name)) for name in SEARCHES] if wide else [total]
        table.add_row(finding.claim.id, verdict, *cells, _grounds(finding))
    return table


def _cell(run: EngineRun | None) -> str:
    if run is None or run.status is Status.NOT_RUN:
        return "" if run is None else "-"
    tried = f"{run.relevant:,}/{run.cases:,}"
    return f"{tried} {run.status}" if run.name == "crosshair" else tried


def _grounds(finding: Finding) -> str:
    """What the verdict rests on, in a few words."""
    if finding.claim.form is Form.DERIVED:
        assumed = f", {len(finding.assumptions)} assumed" if finding.assumptions else ""
        return f"its premises{assumed}"
    if finding.case is not None:
        return "a witness" if finding.verdict is Verdict.PROVED else "see below"
    if finding.verdict is Verdict.PROVED:
        return ", ".join(run.name for run in finding.engines if run.status is Status.PROVED)
    if finding.verdict is Verdict.EXHAUSTIVE:
        bounded = (Status.COMPLETE, Status.CONFIRMED)
        return next(run.detail for run in finding.engines if run.status in bounded)
    return finding.reason


def _footnotes(findings: Sequence[Finding], wide: bool) -> Iterator[str]:
    if wide:
        yield "Each search shows: cases that met the hypothesis / cases tried (or CrossHair paths)."
    else:
        yield "Cases are those that met the hypothesis. Name a claim to see each engine."
    reasons: dict[tuple[str, str], list[str]] = {}
    for finding in findings:
        for run in finding.engines:
            no_proof = run.name not in SEARCHES and run.status is not Status.PROVED
            if run.status is Status.NOT_RUN or (no_proof and finding.case is None):
                reasons.setdefault((run.name, run.detail), []).append(finding.claim.id)
    for (engine, reason), ids in reasons.items():
        yield _paragraph(f"- No {engine} result for {', '.join(ids)}: {reason}")
    for finding in findings:
        if finding.assumptions:
            yield _paragraph(f"- {finding.claim.id} assumes {', '.join(finding.assumptions)}.")
