"""The tile sets of Section 2, and the reductions that lay them.

The paper's figures were not available. The `-paper` sets are reconstructed to fit its text, so a
fault in one of them would say nothing about the paper. The other four are locally unique.
"""

from importlib.resources import files

from lemmata_spec.gadget_file import SUFFIX, read_gadget
from lemmata_spec.tiles.composing import gadget_reduction

RECONSTRUCTED = "It is about our reconstruction of the tiles, and not about the paper's figures."
RECONSTRUCTIONS = ("nothing-paper", "waterwalk-paper", "remlen-paper")
NAMES = (*RECONSTRUCTIONS, "nothing", "nothing-walled", "waterwalk", "remlen")
_FOLDER = files("lemmata_spec.tmetacell") / "gadgets"

GADGETS = {name: read_gadget((_FOLDER / (name + SUFFIX)).read_text("utf-8")) for name in NAMES}
TILE_REDUCTIONS = {name: gadget_reduction(gadget) for name, gadget in GADGETS.items()}
