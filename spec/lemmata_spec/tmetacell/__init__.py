"""Eua-anant and others, on All or Nothing, Water Walk and Remembered Length (arXiv 2510.21938).

A *tile* is the paper's T-metacell: a square with exits on three sides. Its fourth side is *closed*.
A *composition* is a board that is laid from tiles, each rotated or reflected as its set allows.
"""

from lemmata_spec.claims import Paper, claims_in
from lemmata_spec.tmetacell import (
    claims_framework,
    claims_graphs,
    claims_nothing,
    claims_ours,
    claims_remlen,
    claims_shading,
    claims_waterwalk,
)
from lemmata_spec.tmetacell.shading import REMLEN_SHADED
from lemmata_spec.tmetacell.shipped import GADGETS, TILE_REDUCTIONS

__all__ = ["CERTIFIED", "CLAIMS", "GADGETS", "PAPER", "REDUCTIONS"]

PAPER = Paper(
    "tmetacell",
    "NP-Completeness Proofs of All or Nothing, Water Walk, and Remembered Length Using the "
    "T-Metacell Framework",
    "Eua-anant, Apinyanon, Jirachaisri, Ruangsuksriwong and Ruangwises",
    "arXiv 2510.21938v2",
)
CLAIMS = claims_in(
    claims_graphs,
    claims_framework,
    claims_nothing,
    claims_waterwalk,
    claims_shading,
    claims_remlen,
    claims_ours,
)
REDUCTIONS = (*TILE_REDUCTIONS.values(), REMLEN_SHADED)

# Each of these claims says that its gadget `works`, which is what a gadget certificate shows.
CERTIFIED = {
    "tmetacell/nothing-gadget": "nothing-paper",
    "tmetacell/waterwalk-gadget": "waterwalk-paper",
    "tmetacell/remlen-gadgets": "remlen-paper",
    "tmetacell/nothing-unique": "nothing",
    "tmetacell/waterwalk-unique": "waterwalk",
    "tmetacell/remlen-unique": "remlen",
}
