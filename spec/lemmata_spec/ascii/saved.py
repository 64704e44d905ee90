"""A drawing as people save it: in Markdown, under a title, or from a spreadsheet.

What could be read in two ways is refused. Lines keep their numbers, for the messages.
"""

import csv
import re
from collections.abc import Sequence
from itertools import pairwise

from lemmata_checkers.board import LoopKind
from lemmata_checkers.errors import BadInput
from lemmata_spec.ascii.layouts import Line

# These are far likelier to be the quotes or separators of some other format than regions.
PUNCTUATION = ",;:\"'`“”()[]{}<>&\\"


def fenced(text: str, fence: str = "```") -> list[str]:
    """Each block of Markdown code, or the whole text if it has none."""
    lines = text.removeprefix("\ufeff").splitlines()
    marks = [i for i, line in enumerate(lines) if line.lstrip().startswith(fence)]
    if not marks:
        return ["\n".join(lines)]
    if len(marks) % 2:
        raise BadInput(f"line {marks[-1] + 1}: this {fence} has no partner")
    bounds = list(zip(marks[::2], marks[1::2], strict=True))
    for i, line in enumerate(lines):
        setting = re.fullmatch(r"\s*(full|\S(\s*,\s*\S)*\s*=\s*[0-9?].*)\s*", line, re.IGNORECASE)
        if setting and not any(first < i < last for first, last in bounds):
            raise BadInput(f"line {i + 1}: if this belongs to the drawing, put it inside the fence")
    return ["\n".join([""] * (first + 1) + lines[first + 1 : last]) for first, last in bounds]


def unfenced(text: str, what: str, fence: str = "```") -> str:
    first, *more = fenced(text, fence)
    if more:
        raise BadInput(f"there are {len(more) + 1} fenced blocks; give each {what} its own file")
    return first


def tidied(kind: LoopKind, text: str) -> str:
    """The board in one of the layouts that `layouts` reads."""
    tildes = "~" not in kind.grounds and re.fullmatch(r"(?s)\s*~~~\w*\s.*\s~~~\s*", text)
    raw = unfenced(text, "board", "~~~" if tildes else "```").splitlines()
    lines = [Line(n, line.partition("//")[0]) for n, line in enumerate(raw, 1)]
    rows = [line for line in lines if line.text.strip(" \xa0") and not _is_setting(line.text)]
    if rows[1:] and _is_title(kind, rows[0], rows[1:]):
        raw[rows.pop(0).number - 1] = ""
    if cells := _delimited(kind, rows):
        for line in rows:
            raw[line.number - 1] = " ".join(cells.get(line, ()))
        raw = [line.strip(' \t,;"') if _is_setting(line) else line for line in raw]
        rows = [Line(line.number, raw[line.number - 1]) for line in cells]
    rows = [line for line in rows if line.text.strip()]
    if rows and not rows[0].text.lstrip().startswith("+"):
        places = [line for line in rows if line.text.strip("| \t")]
        check_one_drawing(places, _separators(raw), "board")
        _check_characters(kind, places)
    return "\n".join(raw)


def check_one_drawing(rows: Sequence[Line], separators: set[int], what: str) -> None:
    """Two rows or more on each side of a blank line may be two drawings. A lone row is none."""
    parts = [[row] for row in rows[:1]]
    for above, row in pairwise(rows):
        if separators.intersection(range(above.number + 1, row.number)):
            parts.append([])
        parts[-1].append(row)
    drawings = [part for part in parts if len(part) > 1]
    if len(drawings) > 1:
        raise drawings[1][0].fault(
            f"a second {what} may begin here; give each its own file or, if they are one, "
            "delete the gap above or fill it with //"
        )


def blank_lines(raw: Sequence[str]) -> set[int]:
    """Their numbers, from 1."""
    return {number for number, line in enumerate(raw, 1) if not line.strip()}


def _is_setting(text: str) -> bool:
    return "=" in text or text.strip(' \t,;"').lower() == "full"


def _separators(raw: Sequence[str]) -> set[int]:
    return {
        number
        for number, line in enumerate(raw, 1)
        if not line.strip() or _is_setting(line.partition("//")[0])
    }


def _is_title(kind: LoopKind, line: Line, rows: Sequence[Line]) -> bool:
    """Whether the line is words that cannot be a mistyped row, and that hold no row either."""
    text, width = line.text.strip(' \t,;"'), len(rows[0].text.strip())
    if kind.walled and re.fullmatch(r"[A-Z][a-z]{3,}", text):
        if not any(c.isupper() for row in rows for c in row.text):
            raise line.fault(f"if {text[:20]!r} is a title and not a row, put // before it")
        return False
    letters = {c for word in re.findall(r"[^\W\d_]{3,}", text) for c in word} - set(kind.grounds)
    if len(letters) < 3 or not re.match(r"(#+ )?[^\W\d_]", text):
        return False
    words = re.findall(r"[^\s,;]+", text)
    if kind.walled:
        sizes = {*map(len, words), len("".join(words))}
        spaced = (len(words[0]) == 1 and words[0] != "#") or all(len(w) == 1 for w in words[1:])
        spaced &= len(words) > 1
        return (len(words) > 1 or text.endswith(":")) and width not in sizes and not spaced
    drawn = [w for w in words if w != "#" and set(w) <= {*kind.grounds, *"-|?0123456789"}]
    return all(word.isdigit() and len(word) != width for word in drawn)


def _delimited(kind: LoopKind, rows: Sequence[Line]) -> dict[Line, list[str]] | None:
    """The cells of each row, if tabs, commas or semicolons part them."""
    if any(re.search(r"[-|+]", row.text) for row in rows):
        return None
    for mark in "\t;,":
        if mark in kind.grounds or (mark == "," and kind.clue_lengths):
            continue
        if not any(mark in row.text for row in rows):
            continue
        try:
            table = {row: _fields(row, mark) for row in rows}
        except csv.Error as error:
            raise BadInput(f"the rows cannot be read as a table: {error}") from None
        filled = [[cell for cell in cells if cell] for cells in table.values()]
        if mark == "\t" and _only_spacing(kind, list(table.values()), filled):
            continue
        return _without_gaps(kind, table, exact=mark == "\t" and rows[0].number == 1)
    return None


def _fields(row: Line, mark: str) -> list[str]:
    """A column of numbers with empty cells is often saved with a decimal point."""
    fields = next(csv.reader([row.text], delimiter=mark, skipinitialspace=True, strict=True))
    return [x[:-2] if x.endswith(".0") and x[:-2].isdigit() else x for x in map(str.strip, fields)]


def _only_spacing(kind: LoopKind, table: list[list[str]], filled: list[list[str]]) -> bool:
    """Whether the tabs indent whole rows, or stand in for spaces in a board with no empty cell."""
    if any(" " in " ".join(cell.split()) for cells in filled for cell in cells):
        return True
    if all(len(cells) <= 1 for cells in filled):
        return any(len(c) > 1 and not c.isdigit() for cells in filled for c in cells)
    ragged = len({len(cells) for cells in table}) > 1
    blanks = any(kind.grounds[0] in cells for cells in filled)
    return ragged and blanks and len({len(cells) for cells in filled if cells}) == 1


def _without_gaps(
    kind: LoopKind, table: dict[Line, list[str]], exact: bool
) -> dict[Line, list[str]]:
    """An empty cell is blank. Where blank cells are written out, empty ones are only a margin.

    A selection that is pasted from a spreadsheet is `exact`. A saved sheet may have a margin.
    """
    blank, (first, top) = kind.grounds[0], next(iter(table.items()))
    for row, cells in table.items():
        if len(cells) != len(top):
            counts = f"{len(cells)} cells, but line {first.number} has {len(top)}"
            raise row.fault(f"this row has {counts}; write {blank} in each blank one")
    # Columns are numbered from 0 or from 1, perhaps after an empty corner.
    numbers = [str(n) for n in range(len(top) + 1)]
    headings = numbers[:-1], numbers[1:], ["", *numbers[:-2]], ["", *numbers[1:-1]]
    if len(top) > 2 and top in headings:
        raise first.fault("this row seems to number the columns; delete it, or use spaces")
    used = [c for c in range(len(top)) if any(cells[c] for cells in table.values())]
    lines = [row for row, cells in table.items() if any(cells)]
    if len(used) > 1 and len(lines) > 1 and (len(used), len(lines)) != (len(top), len(table)):
        core = {row: table[row][used[0] : used[-1] + 1] for row in lines}
        written = any(blank in cells for cells in core.values())
        if all(map(all, core.values())) and written:
            return core
        ends = next(iter(table)), next(reversed(table)), 0, len(top) - 1
        margin = (lines[0], lines[-1], used[0], used[-1]) != ends
        if all(map(all, core.values())) or written or (margin and not exact):
            raise first.fault(f"a row or column is empty; write {blank} in its cells, or delete it")
    return {row: [cell or blank for cell in cells] for row, cells in table.items()}


def _check_characters(kind: LoopKind, rows: Sequence[Line]) -> None:
    if kind.walled:
        allowed = kind.grounds + "," * bool(kind.clue_lengths)
        for row in rows:
            if mark := next((c for c in row.text if c in PUNCTUATION and c not in allowed), ""):
                raise row.fault(f"{mark} is no region; write the rows with letters alone")
    blank = kind.grounds[0]
    if any(blank in row.text or "-" in row.text for row in rows):
        return
    # With no blank cell written, spaces may have been typed for them.
    texts = [row.text.expandtabs().rstrip() for row in rows]
    widest = max((len(token) for text in texts for token in text.split()), default=0)
    spaced = any(" " in text.strip() for text in texts)
    margins = {len(text) - len(text.lstrip()) for text in texts}
    uneven = len(margins) > 1 and not (kind.walled and not spaced and widest > 1)
    if uneven or (not kind.walled and any(" " * (widest + 2) in text.strip() for text in texts)):
        raise rows[0].fault(f"a space is no cell; write {blank} for a blank one, or align the rows")
