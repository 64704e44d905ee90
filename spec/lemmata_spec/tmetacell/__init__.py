"""Eua-anant and others, on All or Nothing, Water Walk and Remembered Length (arXiv 2510.21938)."""

from lemmata_spec.claims import claims_in
from lemmata_spec.tmetacell import claims_graphs, claims_regions, shading
from lemmata_spec.tmetacell.shipped import GADGETS, TILE_REDUCTIONS

__all__ = ["CLAIMS", "GADGETS", "REDUCTIONS"]

CLAIMS = claims_in(claims_graphs, claims_regions, shading)
REDUCTIONS = (*TILE_REDUCTIONS.values(), shading.REMLEN_SHADED)
