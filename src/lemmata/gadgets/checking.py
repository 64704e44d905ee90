"""The check from end to end: learn facts, list the paths, then prove or refute."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from lemmata.effort import Effort
from lemmata.gadgets.probe import Budget
from lemmata.gadgets.prover import Prover, Reach
from lemmata.gadgets.refuting import refute_tiles
from lemmata.gadgets.result import GadgetResult
from lemmata.gadgets.routes import Listing, choose, list_routes, show_complete
from lemmata.gadgets.table import intended_states, stray_states
from lemmata_checkers import gadgets as trusted
from lemmata_checkers.errors import Rejected, Undecided
from lemmata_checkers.tiles import Route, TileSet
from lemmata_spec.gadget_refutation import check_gadget_refutation
from lemmata_spec.metacells import Gadget

# A stay of more cells than this is reasoned about by counting.
LONG = 30
SHAPES = (1, 2), (1, 3), (2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4), (4, 5), (5, 5)


def check_gadget(
    gadget: Gadget | TileSet,
    *,
    effort: Effort = Effort.STANDARD,
    seed: int = 0,
    deadline: float | None = None,
    refute: bool = True,
) -> GadgetResult:
    """Prove that the tiles work in every composition of two or more, or find one where they fail.

    `proved` and `refuted` are said only once the trusted code has accepted the result's
    certificate. Without `refute` no whole board is searched, so a bad set is soon `unknown`.
    `deadline` is a value of `time.monotonic()`.
    """
    tiles = gadget.tiles if isinstance(gadget, Gadget) else gadget
    hints = gadget.routes if isinstance(gadget, Gadget) else None
    check = _Check(tiles, Effort(effort), Random(seed), deadline)
    try:
        check.run(hints or (), refute)
    except Undecided as error:
        return replace(
            check.result, reason=f"{str(error).capitalize()}. {check.result.reason}".strip()
        )
    except MemoryError:
        return replace(check.result, reason="Memory ran out.")
    return check.result


class _Check:
    """`result` is at all times the most that can be said so far."""

    def __init__(
        self, tiles: TileSet, effort: Effort, random: Random, deadline: float | None
    ) -> None:
        self.tiles, self.effort, self.random = tiles, effort, random
        self.kinds = {tiles.kind.name: tiles.kind}
        self.budget = Budget(deadline, effort.pick(20_000, 100_000, 2_000_000))
        self.listing = Listing()
        self.result = GadgetResult(tiles, "unknown", "")

    def run(self, hints: Iterable[Route], refute: bool) -> None:
        pick = self.effort.pick
        try:
            prover = Prover(
                self.tiles, LONG, self.budget, Reach(pick(5, 7, 9), pick(400, 1500, 20_000))
            )
        except Rejected as error:
            raise Undecided(str(error)) from None
        prover.learn()
        list_routes(prover, pick(20, 100, 2000), hints, self.listing)
        self._tabulate(prover, self.listing.found)
        try:
            routes = choose(prover.facts, self.listing.found, self.random)
            obstacle = ""
        except Rejected as error:
            obstacle = f"Some Hamiltonian cycle may have no solution: {error}."
        if prover.confined and not obstacle:
            self._prove(prover, routes)
            return
        strays = (
            ""
            if prover.confined
            else "Some states survive that are not one path from exit to exit."
        )
        self.result = replace(self.result, reason=f"{strays} {obstacle}".strip())
        for index in prover.indices:
            states = stray_states(prover, index, pick(20, 100, 2000))
            self.result = replace(self.result, table=(*self.result.table, *states))
        if refute:
            self._refute(prover, pick(6, 12, 60) if obstacle else 0)

    def _tabulate(self, prover: Prover, directed: Iterable[Route]) -> None:
        routes = frozenset(
            route if self.tiles.directed else Route(route.tile, min(route.cells, route.cells[::-1]))
            for route in directed
        )
        self.result = replace(
            self.result,
            routes=frozenset(route for route in routes if route.tile < len(self.tiles.tiles)),
            complete=not self.listing.cut_short,
            table=tuple(intended_states(prover.facts, routes, self.listing.cut_short)),
        )

    def _prove(self, prover: Prover, routes: frozenset[Route]) -> None:
        tiles = prover.facts.tiles.tiles
        for index, cells in set(self.listing.found) - routes:
            ends = frozenset(map(tiles[index].side_at, (cells[0], cells[-1])))
            self.listing.cut_short.add((index, ends))
        if not self.listing.cut_short:
            show_complete(prover, routes)
        certificate = prover.certificate(routes)
        theorem = trusted.check_gadget(certificate, self.kinds, self.budget.deadline)
        self._tabulate(prover, theorem.routes)
        several = any(state.solutions > 1 for state in self.result.table)
        self.result = replace(
            self.result,
            verdict="proved",
            reason=str(theorem),
            complete=theorem.complete,
            unique=theorem.unique if theorem.complete or several else None,
            certificate=certificate,
        )

    def _refute(self, prover: Prover, tries: int) -> None:
        shapes = SHAPES[: self.effort.pick(6, 8, 10)]
        budget = replace(self.budget, conflicts=self.effort.pick(3000, 20_000, 500_000))
        found = refute_tiles(prover, shapes, budget, tries, self.random)
        if found is None:
            rows, cols = shapes[-1]
            searched = f"No failing board was found up to {rows}x{cols} tiles."
            self.result = replace(self.result, reason=f"{self.result.reason} {searched}")
            return
        counterexample, certificate = found
        self.result = replace(
            self.result,
            verdict="refuted",
            reason=check_gadget_refutation(certificate, self.kinds),
            counterexample=counterexample,
            certificate=certificate,
        )
