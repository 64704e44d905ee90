"""A puzzle as a formula. Every solution gives a model, so a refutation shows that there is none.

That the loop is one piece, or that Slant has no cycle, is left out. It is added piecemeal as
*lemmas*, which anyone may propose: `lemma` turns one into clauses only if every solution obeys it.
"""

from lemmata_checkers.encoding.loop import LoopEncoding
from lemmata_checkers.encoding.slant import SlantEncoding
from lemmata_checkers.puzzles import Puzzle
from lemmata_checkers.puzzles.slant import Slant

Encoding = LoopEncoding | SlantEncoding


def encode(puzzle: Puzzle, deadline: float | None = None) -> Encoding:
    if isinstance(puzzle, Slant):
        return SlantEncoding(puzzle, deadline)
    return LoopEncoding(puzzle, deadline)
