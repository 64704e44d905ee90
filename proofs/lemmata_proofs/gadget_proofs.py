"""Claims about the shipped gadgets, proved by replaying a stored certificate."""

import json
import lzma
from pathlib import Path
from typing import Any

from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.gadgets import Theorem, check_gadget
from lemmata_checkers.tiles import Route
from lemmata_proofs.attempt import Attempt
from lemmata_spec import tmetacell
from lemmata_spec.claims import Claim
from lemmata_spec.metacells import Gadget

STORE = Path(__file__).parent / "gadgets"
ENGINE = "gadget"


def has_gadget_proof(claim: Claim) -> bool:
    """A user's claim is not the shipped one, even under the same id."""
    return claim.id in tmetacell.CERTIFIED and claim in tmetacell.CLAIMS


def prove_gadget(claim: Claim) -> Attempt:
    name = tmetacell.CERTIFIED[claim.id]
    try:
        certificate = stored(name)
        theorem = check_gadget(certificate)
        covers(theorem, tmetacell.GADGETS[name])
    except (OSError, EOFError, lzma.LZMAError, ValueError, Rejected) as reason:
        advice = "`python -m lemmata.gadgets.storing` stores a new one"
        return Attempt(ENGINE, False, f"the stored certificate fails: {reason}; {advice}")
    note = (
        f"the stored certificate of {name} was replayed; it rests on the proof in docs/gadgets.md"
    )
    return Attempt(ENGINE, True, note, len(certificate["goals"]), certificate)


def covers(theorem: Theorem, gadget: Gadget) -> None:
    """Raise Rejected unless the theorem is about these very tiles, and bears out their table."""
    if theorem.tiles != gadget.tiles:
        raise Rejected("it is about other tiles")
    table = set(gadget.routes or ())
    if not gadget.tiles.directed:
        table |= {Route(tile, cells[::-1]) for tile, cells in table}
    if not all(gadget.table.values()) or not table <= theorem.routes:
        raise Rejected("it does not cover a path for each pair in the gadget's table")
    if gadget.complete and not (theorem.complete and table == theorem.routes):
        raise Rejected("it does not show that the gadget's table is complete")


def stored(name: str) -> dict[str, Any]:
    certificate = json.loads(lzma.decompress(stored_at(name).read_bytes()))
    if not isinstance(certificate, dict):
        raise BadInput("it is no certificate")
    return certificate


def stored_at(name: str) -> Path:
    return STORE / f"{name}.json.xz"
