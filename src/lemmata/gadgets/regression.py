"""A gadget's paths against those that its file expects."""

from dataclasses import dataclass, replace
from typing import Any

from lemmata.exits import Exit
from lemmata.formats.puzzles import holds_puzzle
from lemmata.gadgets.result import GadgetResult
from lemmata_checkers.codec import dump
from lemmata_checkers.tiles import Route
from lemmata_spec.tiles.gadget import Gadget


@dataclass(frozen=True)
class Change:
    """How the paths found differ from those in the file. It is false if they do not."""

    gained: frozenset[Route]
    lost: frozenset[Route]

    def __bool__(self) -> bool:
        return bool(self.gained or self.lost)

    def __str__(self) -> str:
        return f"The table changed: {len(self.gained)} gained, {len(self.lost)} lost."


@dataclass(frozen=True)
class Checked:
    """A gadget with the result of its check. `name` is as the user typed it."""

    name: str
    gadget: Gadget
    result: GadgetResult

    @property
    def provenance(self) -> str | None:
        """A URL does not say where its tile comes from."""
        return None if holds_puzzle(self.name) else self.gadget.provenance

    @property
    def change(self) -> Change | None:
        """None if the file has no table, or the check did not get as far as one."""
        expected, found = self.gadget.routes, self.tabled.routes or frozenset()
        if expected is None or not self.result.table:
            return None
        # A partial table promises its own paths, and says nothing of others.
        return Change(found - expected if self.gadget.complete else frozenset(), expected - found)

    @property
    def unconfirmed(self) -> bool:
        """Whether the file says that it lists every path, and the check could not show that."""
        return self.gadget.routes is not None and self.gadget.complete and not self.result.complete

    @property
    def exit(self) -> Exit:
        if self.result.verdict == "refuted" or self.change:
            return Exit.FAILED
        return Exit.UNDECIDED if self.result.verdict == "unknown" or self.unconfirmed else Exit.OK

    @property
    def tabled(self) -> Gadget:
        """The gadget with the table that was found."""
        routes = frozenset(r for r in self.result.routes if r.tile < len(self.gadget.tiles.tiles))
        return replace(self.gadget, routes=routes, complete=self.result.complete)

    def to_json(self) -> dict[str, Any]:
        return {
            "input": self.name,
            "name": self.gadget.name,
            "provenance": self.provenance,
            **self.result.to_json(),
            "change": dump(self.change),
        }
