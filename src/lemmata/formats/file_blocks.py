"""Each block of a pzprv3 file, from its lines to the contents and back."""

import re
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from lemmata.formats.body_parts import dots_of, in_order, place_dots
from lemmata.formats.contents import Contents
from lemmata_checkers.description import ANY, Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Edge, Segments, all_edges
from lemmata_checkers.links import CellTokens, Dots, FileBlock, FlagLine, LineTokens, Link, Walls
from lemmata_spec.ascii.layouts import Line

Value = TypeVar("Value")


class FileLines:
    """The lines that hold something. A row of no tokens is an empty line, so it is never read."""

    def __init__(self, text: str) -> None:
        text = re.split("(?:info|history):", text.lower(), maxsplit=1)[0]
        numbered = enumerate(text.replace("/", "\n").splitlines(), 1)
        self.lines = [Line(number, line.strip()) for number, line in numbered if line.strip()]
        self.lines.reverse()

    def line(self, what: str) -> Line:
        if not self.lines:
            raise BadInput(f"the file is cut off: it ends before its {what}")
        return self.lines.pop()

    def word(self, what: str) -> str:
        return self.line(what).text

    def block(
        self,
        rows: int,
        cols: int,
        meaning: Callable[[str], Value | None],
        what: str,
        split: Callable[[str], list[str]] = str.split,
    ) -> dict[Cell, Value]:
        """`meaning` raises KeyError for a token that has none, and gives None for a blank."""
        found, meaning = {}, cache(meaning)
        for r in range(rows if cols else 0):
            line = self.line(f"last row of {what}")
            if len(tokens := split(line.text)) != cols:
                raise line.fault(f"a row of {what} has {cols} entries, not {len(tokens)}")
            for c, token in enumerate(tokens):
                try:
                    if (value := meaning(token)) is not None:
                        found[Cell(r, c)] = value
                except KeyError:
                    raise line.fault(f"{token[:20]!r} cannot be among the {what}") from None
        return found

    def pairs(self, rows: int, cols: int, block: LineTokens, what: str) -> Segments:
        """Two blocks: left-right neighbours, then up-down. Some also cover the outer frame."""
        found: list[Edge] = []
        frame, extra = block.frame, 2 * block.frame - 1
        for dr, dc in (0, 1), (1, 0):
            shape = rows + extra * dr, cols + extra * dc
            for r, c in self.block(*shape, _matching(block.drawn, block.undrawn), what):
                first = Cell(r - frame * dr, c - frame * dc)
                found.append((first, Cell(first.row + dr, first.col + dc)))
        return frozenset(found)

    def end(self) -> None:
        if self.lines:
            line = self.lines[-1]
            raise line.fault(f"surplus text after the puzzle: {line.text[:20]!r}")


def read_block(
    block: FileBlock, link: Link, version: str, contents: Contents, file: FileLines
) -> None:
    rows, cols = contents.rows, contents.cols
    match block:
        case CellTokens() if version < block.since:
            pass
        case CellTokens() if not (file.lines or block.plain or block.numbered or block.answers):
            pass  # older files lack the pencil marks at the end
        case CellTokens():
            more = link.points and not block.answers
            what = "clues" if more else "cells" if block.plain or block.numbered else "marks"
            cells = file.block(rows + more, cols + more, lambda t: _meaning(block, t), what)
            for cell, value in cells.items():
                if isinstance(value, Square):
                    contents.squares[cell] = value
                else:
                    contents.answers[cell] = value
        case Walls(labelled=True) if version != "pzprv3.2":
            file.block(1, 1, _matching("[0-9]+"), "number of regions")
            labels = file.block(rows, cols, _matching(r"-?[0-9]+|\."), "region labels")
            contents.walls = frozenset(
                p for p in all_edges(rows, cols) if labels[p[0]] != labels[p[1]]
            )
        case Walls():
            contents.walls = file.pairs(rows, cols, LineTokens(undrawn="0"), "walls")
        case LineTokens():
            contents.lines = file.pairs(rows, cols, block, "lines")
        case Dots():
            shape = 2 * rows - 1, 2 * cols - 1
            place_dots(block, contents, file.block(*shape, _matching("2", "[.1]"), "dots", list))
        case FlagLine():
            pass
        case _:
            raise BadInput(f"{block!r:.40} cannot be a block of a file")


def write_block(block: FileBlock, link: Link, contents: Contents) -> list[str]:
    rows, cols = contents.rows, contents.cols

    def table(down: range, across: range, token: Callable[[int, int], str]) -> list[str]:
        return ["".join([f"{token(r, c)} " for c in across]) for r in down]

    def pairs(chosen: Segments, frame: int) -> list[str]:
        between = range(-frame, rows - 1 + frame), range(-frame, cols - 1 + frame)
        level = table(range(rows), between[1], lambda r, c: "01"[((r, c), (r, c + 1)) in chosen])
        return level + table(
            between[0], range(cols), lambda r, c: "01"[((r, c), (r + 1, c)) in chosen]
        )

    match block:
        case CellTokens(optional=False):
            more = link.points and not block.answers
            clues = {square: _token(block, square) for square in set(contents.squares.values())}
            marks = {value: token for token, value in block.answers.items()}
            tokens = {cell: marks.get(value) for cell, value in contents.answers.items()}
            tokens |= {cell: clues[s] for cell, s in contents.squares.items() if clues[s]}
            span = range(rows + more), range(cols + more)
            return table(*span, lambda r, c: tokens.get((r, c)) or block.blank)  # type: ignore[call-overload]
        case Walls(labelled=True) if link.version != "pzprv3.2":
            raise BadInput("walls are written only in the version pzprv3.2, unless not `labelled`")
        case Walls():
            return pairs(contents.walls, 0)
        case LineTokens(frame):
            return pairs(contents.lines, frame)
        case Dots():
            dots, span = dots_of(contents), (range(2 * rows - 1), range(2 * cols - 1))
            return ["".join(".2"[(y, x) in dots] for x in span[1]) for y in span[0]]
    return []


def _matching(something: str, nothing: str = "(?!)") -> Callable[[str], str | None]:
    def meaning(token: str) -> str | None:
        if re.fullmatch(nothing, token):
            return None
        if not re.fullmatch(something, token):
            raise KeyError(token)
        return token

    return meaning


def _meaning(block: CellTokens, token: str) -> Square | int | None:
    if token == block.blank or token in block.pencil:
        return None
    if token in block.plain or token in block.answers:
        return block.plain[token] if token in block.plain else block.answers[token]
    for prefix, ground in block.numbered.items():
        parts = token.removeprefix(prefix).split(",") if token.startswith(prefix) else [""]
        if all("" != part == block.unknown or re.fullmatch("[0-9]{1,9}", part) for part in parts):
            numbers = [ANY if part == block.unknown else int(part) for part in parts]
            if block.largest is not None and max(numbers) > block.largest:
                break
            if block.several and len(numbers) == len(block.order or numbers):
                return Square(ground, in_order(numbers, block.order or (*range(len(numbers)),)))
            if len(numbers) == 1 and not block.several:
                return Square(ground, numbers[0])
    raise KeyError(token)


def _token(block: CellTokens, square: Square) -> str | None:
    for token in (token for token in block.plain if block.plain[token] == square):
        return token
    numbers = square.numbers
    if not numbers or (block.largest is not None and max(numbers) > block.largest):
        return None
    if ANY in numbers and not block.unknown:
        return None
    ordered = [numbers[i] for i in block.order] or numbers
    text = ",".join(block.unknown if number == ANY else str(number) for number in ordered)
    return next((p + text for p, ground in block.numbered.items() if ground == square.ground), None)
