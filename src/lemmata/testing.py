"""One-line assertions for a test suite. A failure's message draws the counterexample.

Each fails as well where nothing was decided, so a test never passes by running out of time.
"""

from pathlib import Path

from lemmata import auditing, fuzzing, gadgets
from lemmata.auditing import terminal as audit_text
from lemmata.deadlines import deadline_after
from lemmata.effort import Effort
from lemmata.fragments import terminal as fragment_text
from lemmata.fragments.running import PortResult, check_ported
from lemmata.fuzzing import terminal as fuzz_text
from lemmata.gadgets import terminal as gadget_text
from lemmata.gadgets.inputs import Details, load_gadget
from lemmata_checkers.grids.sets import GadgetSet
from lemmata_checkers.problem import Problem
from lemmata_spec.claims import Claim
from lemmata_spec.fragments.gadget import PortGadget
from lemmata_spec.reduction import Reduction
from lemmata_spec.tiles.gadget import Gadget

__all__ = ["assert_claim", "assert_gadget", "assert_reduction"]

# pytest then shows the caller's line, and not this file's.
__tracebackhide__ = True


def assert_claim(
    *claims: Claim | str | Path,
    effort: Effort | str = Effort.STANDARD,
    seed: int = 0,
    timeout: float | None = None,
) -> auditing.Audit:
    """No search refutes these claims, or those of these files. An erratum must be refuted."""
    if not claims:
        raise TypeError("give at least one claim")
    result = auditing.audit(*claims, effort=effort, seed=seed, jobs=1, timeout=timeout)
    if not result.ok:
        wrong = [f for f in result.checked.values() if not f.ok]
        parts = [audit_text.describe(finding, result) for finding in wrong]
        errors = [finding.error for finding in wrong if finding.error]
        raise AssertionError("\n\n".join([*parts, *errors, audit_text.closing(result)]))
    return result


def assert_reduction(
    reduction: Reduction | fuzzing.Command | str,
    *,
    effort: Effort | str = Effort.STANDARD,
    seed: int = 0,
    timeout: float | None = None,
) -> fuzzing.FuzzResult:
    """Fuzzing finds no instance on which the reduction breaks its promise."""
    result = fuzzing.fuzz(reduction, effort=effort, seed=seed, jobs=1, timeout=timeout)
    if not result.ok:
        raise AssertionError(fuzz_text.describe(result))
    return result


def assert_gadget(
    gadget: Gadget | PortGadget | GadgetSet | str | Path,
    *,
    unique: bool = False,
    kind: Problem | None = None,
    effort: Effort | str = Effort.STANDARD,
    seed: int = 0,
    timeout: float | None = None,
) -> gadgets.GadgetResult | PortResult:
    """The tiles work in every composition, and have the paths that their file expects.

    With `unique`, each pair of exits must have just one path. `kind` is your own puzzle, if any.
    A fragment must have the table that its file expects, and a set must work in every layout.
    """
    deadline = deadline_after(timeout)
    if isinstance(gadget, str | Path):
        gadget = load_gadget(str(gadget), Details(), kind).gadget
    if not isinstance(gadget, Gadget):
        found = check_ported(gadget, effort, seed, deadline)
        if found.verdict != "proved" or (unique and not found.unique):
            cause = "not locally unique\n" if found.verdict == "proved" else ""
            raise AssertionError(cause + fragment_text.describe(found))
        return found
    result = gadgets.check_gadget(gadget, effort=Effort(effort), seed=seed, deadline=deadline)
    checked = gadgets.Checked(gadget.name, gadget, result)
    if result.verdict != "proved" or checked.change or checked.unconfirmed:
        raise AssertionError(gadget_text.describe(checked))
    if unique and not result.unique:
        raise AssertionError(f"not shown to be locally unique\n{gadget_text.describe(checked)}")
    return result
