"""The building blocks of a puzz.link URL's body: bits, numbers, and Slant's clues."""

import re
from collections.abc import Iterable, Sequence

from lemmata_checkers.description import ANY
from lemmata_checkers.errors import BadInput

DIGITS = "0123456789abcdefghijklmnopqrstuv"
RUNS = "ghijklmnopqrstuvwxyz"
# For each prefix, the number of hex digits after it and what is added to their value.
PREFIXES = {
    "-": (2, 0),
    "+": (3, 0),
    "=": (3, 4096),
    "@": (3, 8192),
    "%": (3, 8192),
    "*": (4, 12240),
    "$": (5, 77776),
}
# The prefix that is written for the clues under each bound.
WRITTEN = ((256, "-"), (4096, "+"), (8192, "="), (12240, "@"), (77776, "*"), (77776 + 16**5, "$"))


class Body:
    """Reads a body from left to right. Unlike pzprjs, it refuses too little and too much."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def bits(self, count: int, what: str) -> list[int]:
        """The places of the bits that are set."""
        block = self._take(-(-count // 5), what, "[^0-9a-v]")
        bits = "".join(format(int(digit, 32), "05b") for digit in block)
        if "1" in bits[count:]:
            raise BadInput(f"the {what} run past the end of the board; is the size right?")
        return [place for place, bit in enumerate(bits) if bit == "1"]

    def numbers(self, count: int) -> dict[int, int]:
        clues, slot = {}, 0
        while slot < count:
            first = self._take(1, "clues", r"[^-+=@%*$.0-9a-z]")
            if first in RUNS:
                slot += RUNS.index(first) + 1
                continue
            if first in PREFIXES:
                width, offset = PREFIXES[first]
                clues[slot] = offset + int(self._take(width, "clues", "[^0-9a-f]"), 16)
            else:
                clues[slot] = ANY if first == "." else int(first, 16)
            slot += 1
        if slot > count:
            raise BadInput("the clues run past the end of the board; is the size right?")
        return clues

    def slant_clues(self, count: int) -> dict[int, int]:
        """Here the last character may run past the end: writers count on that."""
        clues, slot = {}, 0
        while slot < count:
            first = self._take(1, "clues", "[^.0-9a-eg-z]")
            if first in RUNS:
                slot += RUNS.index(first) + 1
                continue
            blanks, clues[slot] = (0, ANY) if first == "." else divmod(int(first, 16), 5)
            slot += 1 + blanks
        return clues

    def old_slant_clues(self, count: int) -> dict[int, int]:
        block = self._take(count, "clues", r"\s")
        return {slot: int(mark) for slot, mark in enumerate(block) if mark in "01234"}

    def skip(self, mark: str) -> bool:
        found = self.text.startswith(mark, self.at)
        self.at += found
        return found

    def end(self) -> None:
        if rest := self.text[self.at :]:
            raise BadInput(f"surplus text after the puzzle: {rest[:20]!r}; is the size right?")

    def _take(self, length: int, what: str, forbidden: str) -> str:
        block = self.text[self.at : self.at + length]
        if wrong := re.search(forbidden, block):
            place = self.at + wrong.start() + 1
            raise BadInput(f"{wrong[0]!r}, at place {place} of the body, cannot be in the {what}")
        if len(block) < length:
            raise BadInput(f"the link is cut off: it ends before the {what} do")
        self.at += length
        return block


def write_bits(bits: Iterable[bool]) -> str:
    text = "".join("01"[bit] for bit in bits)
    return "".join(DIGITS[int(text[i : i + 5].ljust(5, "0"), 2)] for i in range(0, len(text), 5))


def write_numbers(slots: Iterable[int | None]) -> str:
    parts, blanks = [], 0
    for clue in slots:
        if clue is None:
            blanks += 1
        else:
            parts += [write_run(blanks), _number(clue)]
            blanks = 0
    return "".join(parts) + write_run(blanks)


def write_slant_clues(slots: Sequence[int | None]) -> str:
    parts, blanks, at = [], 0, 0
    padded = [*slots, None, None]
    while at < len(slots):
        clue, at = padded[at], at + 1
        if clue is None:
            blanks += 1
            continue
        swallowed = 0
        while clue != ANY and swallowed < 2 and padded[at + swallowed] is None:
            swallowed += 1
        parts += [write_run(blanks), _number(clue + 5 * swallowed)]
        blanks, at = 0, at + swallowed
    return "".join(parts) + write_run(blanks)


def write_run(blanks: int, letters: str = RUNS) -> str:
    whole, rest = divmod(blanks, len(letters))
    return letters[-1] * whole + (letters[rest - 1] if rest else "")


def _number(clue: int) -> str:
    if clue < 16:
        return "." if clue == ANY else DIGITS[clue]
    for bound, prefix in WRITTEN:
        if clue < bound:
            width, offset = PREFIXES[prefix]
            return f"{prefix}{clue - offset:0{width}x}"
    raise BadInput(f"a puzz.link URL cannot hold the clue {clue}")
