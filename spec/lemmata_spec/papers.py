"""The shipped papers. Each is a package with its CLAIMS, in order, and its REDUCTIONS."""

from lemmata_spec import icewalk, slant, tmetacell
from lemmata_spec.claims import Claim
from lemmata_spec.reduction import Reduction

PAPERS = {"slant": slant, "tmetacell": tmetacell, "icewalk": icewalk}

CLAIMS: dict[str, Claim] = {c.id: c for paper in PAPERS.values() for c in paper.CLAIMS}
REDUCTIONS: dict[str, Reduction] = {r.name: r for p in PAPERS.values() for r in p.REDUCTIONS}
