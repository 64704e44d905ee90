"""The sections of a page for gadgets with ports."""

from typing import NamedTuple

from lemmata.fragments import terminal
from lemmata.fragments.checking import FragmentResult
from lemmata.fragments.figures import exhibit_figures
from lemmata.fragments.running import PortResult
from lemmata.pictures.figures import Figure, figure
from lemmata.report.folder import ReportFolder
from lemmata_spec.domain import View
from lemmata_spec.fragments.gadget import state_text

# A local solution is drawn for each state, up to so many cells in all.
DRAWN_CELLS = 10_000


class PortSection(NamedTuple):
    heading: str
    verdict: str
    unique: bool | None
    sentences: list[str]
    findings: list[Figure]
    figures: list[Figure]
    table: list[list[str]]
    border: tuple[str, ...]
    certificates: list[str]


def port_section(report: ReportFolder, result: PortResult) -> PortSection:
    if isinstance(result, FragmentResult):
        part, name = result.gadget.fragment, result.gadget.name or "fragment"
        states = list(result.tabled.examples.items())[: DRAWN_CELLS // len(part.board.clues)]
        figures = [figure(View(part, caption="The fragment and its ports"))]
        figures += [
            figure(View(part, part.marks(x[0]), caption=state_text(part, s))) for s, x in states
        ]
        table = terminal.table_rows(result) if result.verdict != "unknown" else []
    else:
        name, table = f"{result.gadgets.kind.name}-set", []
        figures = [
            figure(View(m.fragment, caption=m.fragment.name)) for m in result.gadgets.members
        ]
    if result.verdict == "unknown":
        report.keep_certificates(name)
    return PortSection(
        terminal.heading(result),
        result.verdict,
        result.unique,
        list(terminal.sentences(result)),
        exhibit_figures(result),
        figures,
        table,
        getattr(result, "border", ()),
        [report.add_certificate(name, result.certificate)] if result.certificate else [],
    )
