"""Lynch and Spalding-Jamieson, "Slant/Gokigen Naname is NP-complete, and Some Variations are in P".

Our copy of the text stops in section 3.1. The later results are reconstructed from what its
introduction and the authors' slides announce.

Our *cell*, *point* and *clue* are the paper's square, vertex and vertex constraint. A *partial
board* has a diagonal in some of its cells, and is *acyclic* if they form no cycle.
"""

from lemmata_spec.claims import Paper, claims_in
from lemmata_spec.slant import claims_announced, claims_greedy, claims_hardness, claims_structure
from lemmata_spec.slant.construction import SLANT

PAPER = Paper(
    "slant",
    "Slant/Gokigen Naname is NP-complete, and Some Variations are in P",
    "Lynch and Spalding-Jamieson",
    "arXiv 2502.13536",
)
CLAIMS = claims_in(claims_structure, claims_greedy, claims_announced, claims_hardness)
REDUCTIONS = (SLANT,)
