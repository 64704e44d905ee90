"""The codes of which a puzz.link URL's body is made: digits, numbers and runs of blanks."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from lemmata_checkers.description import ANY
from lemmata_checkers.errors import BadInput
from lemmata_checkers.links import G_TO_Z

DIGITS = "0123456789abcdefghijklmnopqrstuv"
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

Value = TypeVar("Value")


class Body:
    """Reads a body from left to right. Unlike pzprjs, it refuses too little and too much."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def digits(self, count: int, base: int, what: str) -> dict[int, int]:
        """The digits that are not 0, by place. A character holds five bits, or three of base 3."""
        each, found = _digits_per_character(base), {}
        block = self.take(-(-count // each), what, f"[^{DIGITS[: base**each]}]")
        for i, character in enumerate(block):
            value, place = DIGITS.index(character), each * (i + 1)
            while value:
                place, (value, digit) = place - 1, divmod(value, base)
                if digit:
                    found[place] = digit
        if found and max(found) >= count:
            raise BadInput(f"the {what} run past the end of the board; is the size right?")
        return found

    def places(
        self, count: int, read: Callable[[], tuple[Value, int]], runs: str = G_TO_Z
    ) -> dict[int, Value]:
        """Values among runs of blanks. `read` gives one, and the blanks that it takes with it.

        Those blanks may lie past the end: writers count on that.
        """
        found, place = {}, 0
        while place < count:
            if (letter := self.text[self.at : self.at + 1]) and letter in runs:
                self.at, place = self.at + 1, place + runs.index(letter) + 1
                if place > count:
                    raise BadInput("the clues run past the end of the board; is the size right?")
            else:
                found[place], blanks = read()
                place += 1 + blanks
        return found

    def number(self) -> int:
        first = self.take(1, "clues", r"[^-+=@%*$.0-9a-f]")
        if first in PREFIXES:
            width, offset = PREFIXES[first]
            return offset + self.hexadecimal(width)
        return ANY if first == "." else int(first, 16)

    def packed_number(self) -> tuple[int, int]:
        """A clue of 0 to 4 and up to two blanks after it, which share one character."""
        first = self.take(1, "clues", "[^.0-9a-e]")
        return (ANY, 0) if first == "." else (int(first, 16) % 5, int(first, 16) // 5)

    def hexadecimal(self, width: int) -> int:
        return int(self.take(width, "clues", "[^0-9a-f]"), 16)

    def skip(self, mark: str) -> bool:
        """Whether the mark comes next. If so, it is passed."""
        found = self.text.startswith(mark, self.at)
        self.at += len(mark) * found
        return found

    def end(self) -> None:
        if rest := self.text[self.at :]:
            raise BadInput(f"surplus text after the puzzle: {rest[:20]!r}; is the size right?")

    def take(self, length: int, what: str, forbidden: str) -> str:
        """The next characters, none of which may match `forbidden`. `what` is for messages."""
        block = self.text[self.at : self.at + length]
        if wrong := re.search(forbidden, block):
            place = self.at + wrong.start() + 1
            raise BadInput(f"{wrong[0]!r}, at place {place} of the body, cannot be in the {what}")
        if len(block) < length:
            raise BadInput(f"the link is cut off: it ends before the {what} do")
        self.at += length
        return block


def write_digits(count: int, base: int, digits: Iterable[tuple[int, int]]) -> str:
    each = _digits_per_character(base)
    values = [0] * -(-count // each)
    for place, digit in digits:
        values[place // each] += digit * base ** (each - 1 - place % each)
    return "".join(map(DIGITS.__getitem__, values))


def write_places(
    count: int,
    values: Mapping[int, Value],
    write: Callable[[Value, int], tuple[str, int]],
    runs: str = G_TO_Z,
) -> str:
    """`write` is given a value and the blanks after it, and says how many of them it takes."""
    places, parts, at = sorted(values), [], 0
    for place, following in zip(places, [*places[1:], 2 * count + 8], strict=False):
        text, blanks = write(values[place], following - place - 1)
        parts += [write_run(place - at, runs), text]
        at = place + 1 + blanks
    return "".join(parts) + write_run(max(count - at, 0), runs)


def write_run(blanks: int, letters: str = G_TO_Z) -> str:
    whole, rest = divmod(blanks, len(letters))
    return letters[-1] * whole + (letters[rest - 1] if rest else "")


def write_number(clue: int) -> str:
    if clue < 16:
        return "." if clue == ANY else DIGITS[clue]
    for bound, prefix in WRITTEN:
        if clue < bound:
            width, offset = PREFIXES[prefix]
            return f"{prefix}{clue - offset:0{width}x}"
    raise BadInput(f"a puzz.link URL cannot hold the clue {clue}")


def write_packed_number(clue: int, blanks: int) -> tuple[str, int]:
    if clue > 4:
        raise BadInput(f"a puzz.link URL cannot hold the clue {clue}")
    return (".", 0) if clue == ANY else (DIGITS[clue + 5 * min(blanks, 2)], min(blanks, 2))


def _digits_per_character(base: int) -> int:
    return 5 if base == 2 else 3
