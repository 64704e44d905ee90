"""Claims about the shipped gadgets, proved by replaying a stored certificate."""

import json
import lzma
from pathlib import Path
from typing import Any

from lemmata_checkers.board import Board
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.gadgets import TileTheorem, check_gadget
from lemmata_checkers.graphs import DirectedGraph, GridGraph
from lemmata_checkers.grid import Cell
from lemmata_checkers.loops import passes, segments_of
from lemmata_checkers.tiles import Route
from lemmata_proofs import pins
from lemmata_proofs.attempt import Attempt
from lemmata_proofs.fingerprints import fingerprint
from lemmata_spec import tmetacell
from lemmata_spec.claims import Claim
from lemmata_spec.tiles.composing import compose
from lemmata_spec.tiles.gadget import Gadget, posed_routes
from lemmata_spec.tiles.tilings import TiledCycle

STORE = Path(__file__).parent / "gadgets"
ENGINE = "gadget"
ON_PAPER = (
    "That a certified tile works in every composition is an argument on paper, in the manual."
)
AGREEMENT = "That the puzzle's description agrees with its rules is tested, not proved."
UNREADABLE = OSError, EOFError, lzma.LZMAError, ValueError


def has_gadget_proof(claim: Claim) -> bool:
    """A user's claim is not the shipped one, even under the same id."""
    return claim.id in tmetacell.CERTIFIED and claim in tmetacell.CLAIMS


def prove_gadget(claim: Claim) -> Attempt:
    name = tmetacell.CERTIFIED[claim.id]
    gadget = tmetacell.GADGETS[name]
    try:
        certificate = stored(name)
        covers(check_gadget(certificate), gadget)
        if pins.read(pins.GADGETS).get(claim.id) != pin(claim):
            return Attempt(ENGINE, False, f"the certificate was replayed, but {pins.CHANGED}")
        _check_table(claim, gadget)
    except (*UNREADABLE, Rejected) as reason:
        advice = "see `python -m lemmata.gadgets.storing --help`"
        return Attempt(ENGINE, False, f"the stored certificate fails: {reason}; {advice}")
    note = f"the certificate of {name} was replayed"
    return Attempt(
        ENGINE, True, note, len(certificate["goals"]), certificate, rests_on=(ON_PAPER, AGREEMENT)
    )


def covers(theorem: TileTheorem, gadget: Gadget) -> None:
    """Raise Rejected unless the theorem is about these very tiles, and bears out their table."""
    given, proved = gadget.tiles, theorem.tiles
    # Where the checker made each pose a tile of its own, the two sets have the same copies.
    if set(proved.copies.values()) != set(given.copies.values()):
        raise Rejected("it is about other tiles")
    table = set(gadget.routes or ())
    if not given.directed:
        table |= {Route(tile, cells[::-1]) for tile, cells in table}
    listed, shown = posed_routes(given, table), posed_routes(proved, theorem.routes)
    if not all(gadget.table.values()) or not listed <= shown:
        raise Rejected("it does not cover a path for each pair in the gadget's table")
    if gadget.complete and not (theorem.complete and listed == shown):
        raise Rejected("it does not show that the gadget's table is complete")


def stored(name: str) -> dict[str, Any]:
    certificate = json.loads(lzma.decompress(stored_at(name).read_bytes()))
    if not isinstance(certificate, dict):
        raise BadInput("it is no certificate")
    return certificate


def stored_at(name: str) -> Path:
    return STORE / f"{name}.json.xz"


def pin(claim: Claim) -> str:
    """The constructor of Board is left out, since the certificate is replayed on the tiles' own."""
    return fingerprint(claim, [Board])


def _check_table(claim: Claim, gadget: Gadget) -> None:
    """A predicate may also say something of the table, such as its counts. One case settles it."""
    ring = Cell(0, 0), Cell(0, 1), Cell(1, 1), Cell(1, 0)
    shape = DirectedGraph if gadget.tiles.directed else GridGraph
    laid = compose(gadget.tiles, shape(2, 2, frozenset((a, b) for a, b, _ in passes(ring))))
    if laid is None or not claim.evaluate({"witness": TiledCycle(laid, segments_of(ring))}):
        raise Rejected("the claim says more of the table than is true")
