"""One call for a fragment or a set, with the user's rules kept to the time limit."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from lemmata.deadlines import OUT_OF_TIME
from lemmata.effort import Effort
from lemmata.fragments.checking import FragmentResult, check_fragment
from lemmata.fragments.sets import SetResult, check_set
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.grids.kind import GridKind
from lemmata_checkers.grids.sets import GadgetSet
from lemmata_spec.fragments.gadget import PortGadget
from lemmata_spec.timelimit import time_limit
from lemmata_spec.userfiles import explain

PortResult = FragmentResult | SetResult


def check_ported(
    gadget: PortGadget | GadgetSet, effort: Effort | str, seed: int, deadline: float | None
) -> PortResult:
    try:
        if isinstance(gadget, GadgetSet):
            with rules_of(gadget.kind, deadline):
                return check_set(gadget, effort, seed, deadline)
        with rules_of(gadget.fragment.kind, deadline):
            return check_fragment(gadget, deadline)
    except Undecided as error:
        if isinstance(gadget, GadgetSet):
            return SetResult(gadget, "unknown", str(error))
        return FragmentResult(gadget, "unknown", str(error))


@contextmanager
def rules_of(kind: GridKind, deadline: float | None) -> Iterator[None]:
    """Stop a user's rule that never returns, and turn one that raises into BadInput.

    The stop comes a second after the deadline, so that a search can end by itself and report.
    """
    try:
        with time_limit(deadline and max(deadline - monotonic(), 0) + 1, OUT_OF_TIME):
            yield
    except (BadInput, Undecided, MemoryError):
        raise
    except Exception as error:
        if kind.tested:
            raise
        raise BadInput(explain(error)) from None
