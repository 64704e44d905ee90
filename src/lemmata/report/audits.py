"""The page of an audit."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, get_args

from lemmata.auditing import answers, summary, wording
from lemmata.auditing.results import Audit, Finding
from lemmata.exits import Exit
from lemmata.pictures.figures import Figure, figure
from lemmata.report import sources
from lemmata.report.folder import ReportFolder
from lemmata.report.gadgets import gadget_figures
from lemmata.report.lanes import diagrams
from lemmata.report.page import write_page
from lemmata.search.results import Verdict
from lemmata_spec.tiles.gadget import Gadget


class ClaimRow(NamedTuple):
    """A finding, with what the page shows beside it."""

    finding: Finding
    predicate: str
    helpers: list[tuple[int, str]]  # each definition's number on the page, and its name
    figures: list[Figure]
    certificates: list[str]


def write_audit(folder: Path | str, audit: Audit) -> Path:
    """Write `index.html` and `certificates/`, and give the path of the page."""
    report, findings = ReportFolder(Path(folder)), {f.claim.id: f for f in summary.in_order(audit)}
    helpers = {id: sources.helpers(finding.claim) for id, finding in findings.items()}
    definitions = list(dict.fromkeys(f for some in helpers.values() for f in some))
    rows = {
        id: ClaimRow(
            finding,
            sources.source_of(finding.claim.predicate, bare=True)
            if finding.claim.predicate
            else "",
            [(definitions.index(f), f.__qualname__) for f in helpers[id]],
            [*map(figure, finding.views()), *map(Figure._make, finding.figures)],
            [report.add_certificate(id, certificate) for certificate in finding.certificates],
        )
        for id, finding in findings.items()
    }
    undecided = [
        id for id, f in findings.items() if f.verdict is Verdict.UNKNOWN or f.exit is Exit.UNDECIDED
    ]
    report.keep_certificates(*undecided)
    refuted = [id for id, f in findings.items() if f.verdict is Verdict.REFUTED]
    refuted.sort(
        key=lambda id: (bool(findings[id].claim.caution), bool(findings[id].claim.erratum))
    )
    return write_page(
        report,
        "audit.html",
        audit.files,
        audit=audit,
        summaries=summary.summaries(audit),
        answers=answers,
        wording=wording,
        tally=summary.tally(findings.values()),
        gadgets=[
            gadget_figures(gadget, gadget.routes or ()) for gadget in _gadgets(findings.values())
        ],
        rows=rows,
        undecided=undecided,
        numbers={id: number for number, id in enumerate(refuted, 1)},
        touched={id: [x for x in refuted if id in findings[x].touches] for id in findings},
        repaired={id: [x for x, f in findings.items() if f.claim.repair == id] for id in findings},
        definitions=list(map(sources.source_of, definitions)),
        diagrams=diagrams({id: finding.uses for id, finding in findings.items()}),
    )


def _gadgets(findings: Iterable[Finding]) -> list[Gadget]:
    """The gadgets that the claims use, or that stand among the annotations of their parameters."""
    waiting = [x for f in findings for x in (*f.claim.parameters.values(), f.claim.subject)]
    found: dict[int, Gadget] = {}
    for part in waiting:
        waiting += get_args(part)
        if isinstance(gadget := getattr(part, "gadget", part), Gadget):
            found[id(gadget)] = gadget
    return list(found.values())
