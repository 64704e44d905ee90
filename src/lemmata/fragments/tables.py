"""A fragment's table: each state of its ports, with its number of local solutions."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from lemmata.counting.constraints import ModelCounter
from lemmata.fragments.solver import ViewSolver
from lemmata.solving.evidence import no_other
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.grids.fragment import Fragment, State, StateTable
from lemmata_checkers.grids.tables import check_table, encoding_of
from lemmata_spec.fragments.gadget import MAX_STATES, TOO_LARGE

Values = dict[Any, int]
# Local solutions are listed, and so certified, until they outnumber the states by more than this.
SPARE = 64
# With a global rule they can be counted only by listing, up to so many in all.
MAX_LISTED = 4_000
MAX_CELLS = 250_000


@dataclass(frozen=True)
class Tabled:
    """A table, with what bears it out."""

    counts: StateTable
    examples: dict[State, list[Values]]  # a local solution or two of each state
    evidence: dict[str, Any] | None  # the fields of its certificate


def table_of(fragment: Fragment, deadline: float | None = None, certify: bool = True) -> Tabled:
    """With `certify` the trusted checker confirms the states, and the counts if they are listed."""
    if len(fragment.board.clues) > MAX_CELLS:
        raise BadInput(f"a fragment has at most {MAX_CELLS:,} cells")
    encoding = encoding_of(fragment, True, deadline)
    joined = any(port.reads == "joined" for port in fragment.ports)
    examples: dict[State, list[Values]] = {}
    listed, every = list[Values](), True
    with ViewSolver(encoding) as solver:
        while (values := solver.values()) is not None:
            examples.setdefault(fragment.state(values), []).append(values)
            listed.append(values)
            if len(examples) > MAX_STATES:
                raise BadInput(TOO_LARGE)
            if len(listed) > len(examples) + (MAX_STATES if joined else SPARE) and every:
                if joined:
                    raise BadInput(f"a `joined` port allows at most {MAX_STATES:,} local solutions")
                every, encoding.shown = False, fragment.port_variables
                solver.add(encoding.other_than(found[0]) for found in examples.values())
            solver.add([encoding.other_than(values)])
    counts: StateTable = Counter(map(fragment.state, listed))
    if not every:
        listed = [found[0] for found in examples.values()]
        counts = _counted(fragment, examples, encoding)
    evidence = None
    if certify:
        rows = [[values[name] for name in fragment.system.ranges] for values in listed]
        complete = no_other(encoding, listed, solver.cuts)
        evidence = {"solutions": rows, "every": every, "complete": complete}
        check_table(fragment, **evidence)
    few = {state: examples[state][:2] for state in sorted(examples)}
    return Tabled({state: counts[state] for state in few}, few, evidence)


def _counted(
    fragment: Fragment, examples: dict[State, list[Values]], encoding: ClauseView
) -> StateTable:
    """A count that cannot be had is None, and is above 1. Each state gets a second example."""
    counts: dict[State, int | None] = {}
    with ViewSolver(encoding) as solver:
        counter = None if encoding.deferred else ModelCounter(encoding, fragment.own)
        most = 2 if counter else max(2, MAX_LISTED // len(examples))
        for state, found in examples.items():
            assumed, listed = solver.literals(found[0], fragment.port_variables), found[:1]
            solver.add([encoding.differing(found[0], fragment.own)])
            while len(listed) < most and (values := solver.values(assumed)) is not None:
                solver.add([encoding.differing(values, fragment.own)])
                listed.append(values if len(listed) < 2 else {})
            found[:] = listed[:2]
            counts[state] = len(listed) if len(listed) < most else None
            if counter and counts[state] is None:
                try:
                    counts[state] = counter.count(assumed)
                except Undecided:
                    counter = None
    return counts
