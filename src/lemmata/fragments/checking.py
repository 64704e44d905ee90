"""A fragment's table and border, against those that its file expects."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from lemmata.fragments.border import border_of
from lemmata.fragments.preconditions import check_ports, check_rules, taken_on_trust
from lemmata.fragments.tables import Tabled, table_of
from lemmata_checkers.codec import certificate
from lemmata_checkers.errors import Undecided
from lemmata_checkers.grids.fragment import State, StateTable
from lemmata_spec.fragments.gadget import PortGadget, shown


@dataclass(frozen=True)
class TableChange:
    """How a table and a border differ from those expected. It is false if they do not."""

    gained: tuple[State, ...] = ()
    lost: tuple[State, ...] = ()
    recounted: tuple[tuple[State, int], ...] = ()  # each with the count that was expected
    new_border: tuple[str, ...] = ()
    old_border: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return any(vars(self).values())


@dataclass(frozen=True)
class FragmentResult:
    """What the check of a fragment found.

    It is `proved` if no board that holds the fragment has a state outside the table, and the table
    is as the file expects. It is `refuted` if the table or the border is not as the file expects.
    """

    gadget: PortGadget
    verdict: Literal["proved", "refuted", "unknown"]
    reason: str = ""
    tabled: Tabled = field(default_factory=lambda: Tabled({}, {}, None))
    border: tuple[str, ...] = ()
    change: TableChange = field(default_factory=TableChange)

    @property
    def table(self) -> StateTable:
        return self.tabled.counts

    @property
    def unique(self) -> bool | None:
        return None if self.verdict == "unknown" else all(n == 1 for n in self.table.values())

    @property
    def rests_on(self) -> tuple[str, ...]:
        return () if self.verdict == "unknown" else taken_on_trust(self.gadget.fragment.kind)

    @property
    def certificate(self) -> dict[str, Any] | None:
        evidence = self.tabled.evidence
        return evidence and certificate("fragment", fragment=self.gadget.fragment) | evidence

    @property
    def recorded(self) -> PortGadget:
        """The gadget, expecting what was found."""
        return replace(self.gadget, states=dict(self.table), border=self.border or None)

    def ports(self, state: State) -> dict[str, int | str]:
        return {p.name: shown(x) for p, x in zip(self.gadget.fragment.ports, state, strict=True)}

    def to_json(self) -> dict[str, Any]:
        change, known = self.change, self.verdict != "unknown"
        rows = [{"ports": self.ports(s), "solutions": count} for s, count in self.table.items()]
        changed = {
            "gained": list(map(self.ports, change.gained)),
            "lost": list(map(self.ports, change.lost)),
            "recounted": [{"ports": self.ports(s), "expected": n} for s, n in change.recounted],
            "new_border": change.new_border,
            "old_border": change.old_border,
        }
        return {
            "name": self.gadget.name,
            "kind": self.gadget.fragment.kind.name,
            "provenance": self.gadget.provenance or None,
            "verdict": self.verdict,
            "reason": self.reason,
            "rests_on": self.rests_on,
            "table": rows if known else None,
            "unique": self.unique,
            "border": self.border,
            "change": changed if change else None,
        }


def check_fragment(gadget: PortGadget, deadline: float | None = None) -> FragmentResult:
    """Find the fragment's table and border, and compare them with what the gadget expects."""
    fragment = gadget.fragment
    check_ports(fragment)
    _ = gadget.allowed  # A formula that cannot be read is refused before the work, and not after.
    try:
        check_rules(fragment, deadline)
        tabled = table_of(fragment, deadline)
        border = border_of(fragment, tabled, deadline)
    except (Undecided, MemoryError) as error:
        return FragmentResult(gadget, "unknown", str(error) or "memory ran out")
    change = difference(gadget, tabled.counts, border)
    wanted = gadget.states or {}
    if not change and any(n is None and wanted.get(s) for s, n in tabled.counts.items()):
        return FragmentResult(gadget, "unknown", "a state has too many solutions to count")
    return FragmentResult(gadget, "refuted" if change else "proved", "", tabled, border, change)


def difference(gadget: PortGadget, table: StateTable, border: tuple[str, ...]) -> TableChange:
    expectations = [set(states) for states in (gadget.allowed, gadget.states) if states is not None]
    gained = {state for states in expectations for state in table if state not in states}
    lost = {state for states in expectations for state in states if state not in table}
    recounted = {}
    for state, count in table.items():
        for wanted in (gadget.states or {}).get(state), 1 if gadget.unique else None:
            # A count that could not be had is above 1.
            if wanted and wanted != count and (count or wanted == 1) and state not in gained:
                recounted[state] = wanted
    old = border if gadget.border is None else gadget.border
    return TableChange(
        tuple(sorted(gained)),
        tuple(sorted(lost)),
        tuple(recounted.items()),
        tuple(line for line in border if line.lower() not in map(str.lower, old)),
        tuple(line for line in old if line.lower() not in map(str.lower, border)),
    )
