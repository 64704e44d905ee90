"""The check from end to end: learn facts, list the paths, then prove or refute."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from lemmata.effort import Effort
from lemmata.gadgets.comparing import compared
from lemmata.gadgets.laying import laid_along_cycles
from lemmata.gadgets.prover import CaseLimits, Prover
from lemmata.gadgets.refuting import Refutation, Refuter, refute_by_tile
from lemmata.gadgets.result import GadgetResult
from lemmata.gadgets.routes import RouteList, choose, list_routes, show_complete
from lemmata.gadgets.table import intended_states, stray_states
from lemmata.gadgets.windows import Budget
from lemmata.kinds import check_kind
from lemmata.kinds.checks import check_drawing
from lemmata_checkers import gadgets as trusted
from lemmata_checkers.errors import BadInput, Rejected, Undecided
from lemmata_checkers.gadgets.symmetry import has_conditions
from lemmata_checkers.tiles import Route, TileSet
from lemmata_spec.tiles.gadget import Gadget, draw_cycle, posed_routes
from lemmata_spec.tiles.layout import pattern
from lemmata_spec.tiles.refutation import check_gadget_refutation
from lemmata_spec.tiles.symmetry import check_symmetries

# A *stay* runs from one wall crossing to the next. One of more cells is reasoned about by counting.
LONG = 30
# With such stays, the solver cannot fill whole boards of tiles that are larger than this.
LARGEST_FILLED = 7
SHAPES = (1, 2), (1, 3), (2, 2), (2, 3), (2, 4), (3, 3), (3, 4), (4, 4), (4, 5), (5, 5)
# So many of the shapes are searched before a harder proof is tried.
SMALL = 4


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
    check_kind(tiles.kind)
    check = _Check(tiles, Effort(effort), Random(seed), deadline)
    try:
        check_symmetries(tiles)
        check.run(hints or (), refute)
    except Undecided as error:
        return replace(
            check.result, reason=f"{str(error).capitalize()}. {check.result.reason}".strip()
        )
    except MemoryError:
        return replace(check.result, reason="Memory ran out.")
    result = _with_remark(check.without_poses(), tiles, Effort(effort), deadline)
    return compared(result, deadline, expected=hints)


def _with_remark(
    result: GadgetResult, tiles: TileSet, effort: Effort, deadline: float | None
) -> GadgetResult:
    """Point out a forced exit that was not declared, and a set that gives no reduction."""
    remark, tile = "", tiles.tiles[0]
    if result.verdict != "refuted" and not tiles.plain:
        try:
            pattern(tiles)
        except BadInput as error:
            remark = f"These tiles give no reduction: {error}."
    ends = [{cells[0], cells[-1]} for _, cells in result.routes]
    if result.verdict == "refuted" and tiles.tiles == (tile,) and ends and not tile.directed:
        forced = [side for side in tile.exits if all(tile.exit_cell(side) in e for e in ends)]
        if len(forced) == 1 and not tile.forced:
            other = replace(tiles, tiles=(replace(tile, forced=forced[0]),))
            if check_gadget(other, effort=effort, deadline=deadline, refute=False).certificate:
                remark = (
                    f"Every path uses the exit {forced[0].name}. If that is meant, declare the "
                    f"exit with `forced: {forced[0].name}`; the tile is then proved."
                )
    return replace(result, reason=f"{result.reason} {remark}".strip())


class _Check:
    """`result` is at all times the most that can be said so far."""

    def __init__(
        self, tiles: TileSet, effort: Effort, random: Random, deadline: float | None
    ) -> None:
        self.tiles, self.effort, self.random = tiles, effort, random
        self.kinds = {tiles.kind.name: tiles.kind}
        self.budget = Budget(deadline, effort.pick(20_000, 100_000, 2_000_000))
        self.listing = RouteList()
        self.directed: Collection[Route] = ()  # the table's routes, each with its direction
        self.gaps = False  # whether some cycle may have no solution
        self.result = GadgetResult(tiles, "unknown", "")

    def run(self, hints: Collection[Route], refute: bool) -> None:
        pick = self.effort.pick
        limits = CaseLimits(pick(5, 7, 9), pick(1, 2, 4), pick(400, 1500, 20_000))
        try:
            prover = Prover(self.tiles, LONG, self.budget, limits)
        except Rejected as error:
            raise Undecided(str(error)) from None
        self.result = replace(self.result, tiles=prover.facts.tiles)
        prover.learn()
        if self._proves(prover, hints) or not refute:
            return
        if self._reads_backward(prover):
            advice = "The rules read these paths against their arrows; reverse all the arrows."
            self.result = replace(self.result, reason=advice)
            return
        if prover.facts.automaton.shortest:
            settled = self._refutes(refute_by_tile(prover, self.listing.found))
            if settled or self.tiles.size > LARGEST_FILLED:
                return
        refuter = Refuter(prover, self._board_budget(), pick(6, 12, 60) * self.gaps, self.random)
        shapes = SHAPES[: pick(6, 8, 10)]
        if self._refutes(refuter.search(shapes[:SMALL])):
            return
        if not prover.confined:
            prover.rule_out_strays()
            if prover.confined and self._proves(prover, hints):
                return
        if not self._refutes(refuter.search(shapes[SMALL:])):
            searched = "No failing board was found up to {}x{} tiles.".format(*shapes[-1])
            self.result = replace(self.result, reason=f"{self.result.reason} {searched}")

    def _proves(self, prover: Prover, hints: Collection[Route]) -> bool:
        """Make the table, and the proof if the facts allow one."""
        most, reasons = self.effort.pick(20, 100, 2000), []
        self.listing = list_routes(prover, most, hints)
        self._tabulate(prover, self.listing.found)
        if not prover.confined:
            reasons.append("Some states survive that are not one path from exit to exit.")
        try:
            routes = choose(prover.facts, self.listing.found, self.random)
        except Rejected as error:
            self.gaps = True
            reasons.append(f"Some Hamiltonian cycle may have no solution: {error}.")
        if not reasons:
            self._certify(prover, routes)
            return True
        self.result = replace(self.result, reason=" ".join(reasons))
        for index in prover.indices:
            states = stray_states(prover, index, most)
            self.result = replace(self.result, table=(*self.result.table, *states))
        return False

    def _reads_backward(self, prover: Prover) -> bool:
        """Whether a directed set with no path is proved once all its arrows are reversed."""
        if not self.tiles.directed or self.listing.found or prover.confined:
            return False
        turned = tuple(replace(t, ins=t.outs, outs=t.ins) for t in self.tiles.tiles)
        tiles, deadline = replace(self.tiles, tiles=turned), self.budget.deadline
        result = check_gadget(tiles, effort=self.effort, deadline=deadline, refute=False)
        return result.verdict == "proved"

    def _board_budget(self) -> Budget:
        return replace(self.budget, conflicts=self.effort.pick(3000, 20_000, 500_000))

    def _tabulate(self, prover: Prover, directed: Collection[Route]) -> None:
        self.directed = directed
        routes = frozenset(
            route if self.tiles.directed else Route(route.tile, min(route.cells, route.cells[::-1]))
            for route in directed
        )
        self.result = replace(
            self.result,
            routes=routes,
            complete=not self.listing.cut_short,
            table=tuple(intended_states(prover.facts, routes, self.listing.cut_short)),
        )

    def _certify(self, prover: Prover, routes: frozenset[Route]) -> None:
        # A path that only the next tile's conditions forbid is found, and yet is in no solution.
        all_taken = routes == set(self.listing.found) or has_conditions(self.tiles)
        if not self.listing.cut_short and all_taken:
            show_complete(prover, routes)
        certificate = prover.certificate(routes)
        theorem = trusted.check_gadget(certificate, self.kinds, self.budget.deadline)
        self._try_on_the_rules(theorem)
        self._tabulate(prover, theorem.routes)
        table = tuple(replace(state, exact=theorem.complete) for state in self.result.table)
        several = any(state.solutions > 1 for state in table)
        self.result = replace(
            self.result,
            verdict="proved",
            reason=str(theorem),
            complete=theorem.complete,
            table=table,
            unique=theorem.unique if theorem.complete or several else None,
            certificate=certificate,
        )

    def without_poses(self) -> GadgetResult:
        """If each pose was checked by itself and all came out alike, show only the tiles given."""
        result, given = self.result, len(self.tiles.tiles)
        alike = posed_routes(self.tiles, self.directed) == posed_routes(result.tiles, self.directed)
        if not alike or min((state.tile for state in result.survivors), default=0) >= given:
            return result
        routes = frozenset(route for route in result.routes if route.tile < given)
        table = tuple(state for state in result.table if state.tile < given)
        return replace(result, tiles=self.tiles, routes=routes, table=table)

    def _try_on_the_rules(self, theorem: trusted.TileTheorem) -> None:
        """The theorem is about the description. This tries it on the rules, with these clues."""
        tiles = theorem.tiles
        routes = {
            r for r in theorem.routes if tiles.directed or (r.tile, r.cells[::-1]) in theorem.routes
        }
        gadget = Gadget("", tiles, routes=frozenset(routes))
        boards = 4 if all(gadget.table.values()) else 0
        for laid, cycle in laid_along_cycles(tiles, 2, 3, boards, self.random):
            drawing = draw_cycle(gadget, laid, cycle)
            for fault in laid.board.violations(drawing):
                check_drawing(laid.board, drawing)  # It refuses with a drawing, if it can.
                raise BadInput(
                    f"the description of {tiles.kind.name} allows what its rules forbid: "
                    f"{fault.message}"
                )

    def _refutes(self, found: Refutation | None) -> bool:
        if found is not None:
            self.result = replace(
                self.result,
                verdict="refuted",
                reason=check_gadget_refutation(found[1], self.kinds),
                counterexample=found[0],
                certificate=found[1],
            )
        return found is not None
