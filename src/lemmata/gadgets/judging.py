"""A gadget's verdict in the plain terms that a theorem which uses it needs."""

from pathlib import Path
from typing import Any

from lemmata.effort import Effort
from lemmata.fragments import terminal as port_text
from lemmata.fragments.figures import exhibit_figures
from lemmata.fragments.running import check_ported
from lemmata.gadgets import Checked, check_gadget
from lemmata.gadgets.comparing import compared
from lemmata.gadgets.figures import change_figures, counterexample_figures
from lemmata.gadgets.inputs import Details, load_gadget
from lemmata.gadgets.terminal import describe
from lemmata.kinds.checks import agreement
from lemmata.library import library
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grids.sets import GadgetSet
from lemmata_proofs.gadget_proofs import ON_PAPER
from lemmata_spec.fragments.gadget import PortGadget
from lemmata_spec.tiles.gadget import Gadget

SET_ON_PAPER = "The argument on paper that one check of a set covers every layout is right."


def gadget_in(path: Path) -> Any:
    """The gadget of a file, whose puzzle may be one that the user's files define."""
    if not path.is_file():
        raise BadInput(f"{path}: no such gadget file")
    with library().files.reading():
        refusals = {}
        for kind in library().own("problem"):
            try:
                return load_gadget(str(path), Details(), kind).gadget
            except BadInput as error:
                refusals[kind] = error
        try:
            return load_gadget(str(path), Details()).gadget
        except BadInput as error:
            # If this quotes the name of one of the user's puzzles, the fault was met with that one.
            for kind, refusal in refusals.items():
                if any(repr(x).lower() in str(error).lower() for x in (kind.name, kind.title)):
                    raise refusal from None
            raise


def gadget_name(value: object) -> str | None:
    """None if it is no gadget."""
    if isinstance(value, GadgetSet):
        return f"{value.kind.name}-set"
    return value.name or "fragment" if isinstance(value, Gadget | PortGadget) else None


def gadget_statement(gadget: object) -> str:
    """What its check shows. That of one fragment says nothing of how it fits its neighbours."""
    name = gadget_name(gadget)
    if isinstance(gadget, PortGadget):
        if gadget.expected is None:
            remedy = "give it a line `expect:`, or its table by `gadget check --record`"
            raise BadInput(f"the gadget {name} expects nothing, so it is no premise; {remedy}")
        return f"Taken alone, the gadget {name} has the table of states that its file expects."
    where = "layout" if isinstance(gadget, GadgetSet) else "composition"
    return f"The gadget {name} does what its file says, in every {where}."


def judge(
    gadget: Gadget | PortGadget | GadgetSet, effort: Effort, seed: int, deadline: float | None
) -> dict[str, Any]:
    """The keys are `verdict`, `certificate`, and the fields of a `Finding` that describe it."""
    if isinstance(gadget, Gadget):
        return _tiles(gadget, effort, seed, deadline)
    return _ports(gadget, effort, seed, deadline)


def _tiles(gadget: Gadget, effort: Effort, seed: int, deadline: float | None) -> dict[str, Any]:
    result = check_gadget(gadget, effort=effort, seed=seed, deadline=deadline)
    result = compared(result, deadline, thorough=True)
    checked = Checked(gadget.name, gadget, result)
    verdict, reason, fault, figures = str(result.verdict), result.reason, "", []
    if found := result.counterexample:
        fault, figures = f"{found.fault} {found.solvability}", counterexample_figures(found)
    elif verdict == "proved" and checked.change:
        verdict, reason = "refuted", "The tiles work, but not by the paths that their file lists."
        fault, figures = reason, change_figures(gadget, checked.change)
    elif verdict == "proved" and checked.unconfirmed:
        verdict, reason = "unknown", "It is not shown that its file lists all its paths."
    return {
        "verdict": verdict,
        "reason": reason,
        "fault": fault,
        "figures": figures,
        "account": describe(checked, hint=""),
        "certificate": result.certificate if verdict == result.verdict else None,
        "rests_on": [ON_PAPER, *agreement(gadget.tiles.kind)] if verdict == "proved" else [],
    }


def _ports(
    gadget: PortGadget | GadgetSet, effort: Effort, seed: int, deadline: float | None
) -> dict[str, Any]:
    result = check_ported(gadget, effort, seed, deadline)
    reason, refuted = " ".join(port_text.sentences(result)), result.verdict == "refuted"
    on_paper = (
        [SET_ON_PAPER] if isinstance(gadget, GadgetSet) and result.verdict == "proved" else []
    )
    return {
        "verdict": result.verdict,
        "reason": reason,
        "fault": reason if refuted else "",
        "figures": exhibit_figures(result) if refuted else [],
        "account": port_text.describe(result),
        "certificate": result.certificate if result.verdict != "unknown" else None,
        "rests_on": [*on_paper, *result.rests_on],
    }
