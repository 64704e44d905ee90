"""Lists of clauses, or of sets, up to their order and a renaming of what they hold.

A block is a tuple of the numbers 1, 2, ..., each perhaps negated. A list stands for its class if
no renaming makes it come earlier. The beginning of such a list is such a list too, so the search
never extends any other.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import permutations
from math import comb, factorial

from lemmata.work import charge

Block = tuple[int, ...]
# The work of trying one renaming.
RENAMING = 2


class Blocks:
    """All the blocks that a list may hold. Within, a list is written as their places in order."""

    def __init__(self, blocks: Iterable[Block], renamed: bool = True) -> None:
        """Each block is in order of absolute value. A renaming must lead from block to block."""
        # Those on the first few numbers come first, so a least list skips no number.
        self.blocks = sorted(blocks, key=lambda b: ([abs(x) for x in b[::-1]], [x < 0 for x in b]))
        self.place = {block: i for i, block in enumerate(self.blocks)}
        self.renamed = renamed
        self._moved = cache(self._place_after)

    def lists(self, length: int, chosen: tuple[int, ...] = ()) -> Iterator[tuple[Block, ...]]:
        """One of each class. A block may be repeated."""
        if len(chosen) == length:
            yield self.named(chosen)
            return
        for place in range(chosen[-1] if chosen else 0, len(self.blocks)):
            if self.is_least(longer := (*chosen, place)):
                yield from self.lists(length, longer)

    def named(self, chosen: Sequence[int]) -> tuple[Block, ...]:
        return tuple(self.blocks[place] for place in chosen)

    def is_least(self, chosen: Sequence[int]) -> bool:
        if not self.renamed:
            return True
        used, least = {abs(x) for place in chosen for x in self.blocks[place]}, list(chosen)
        charge(RENAMING)
        if len(used) < max(used, default=0):
            return False
        for names in permutations(range(1, len(used) + 1)):
            charge(RENAMING)
            if sorted([self._moved(names, place) for place in chosen]) < least:
                return False
        return True

    def _place_after(self, names: tuple[int, ...], place: int) -> int:
        block = (names[x - 1] if x > 0 else -names[-x - 1] for x in self.blocks[place])
        return self.place[tuple(sorted(block, key=abs))]


def estimated_classes(blocks: int, length: int, names: int) -> int:
    """Roughly how many classes there are, with more for the work of telling them apart."""
    lists = comb(max(blocks + length - 1, 0), length)
    return lists // factorial(names) + (blocks * length) // 8 + 1
