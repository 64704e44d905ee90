"""Gadgets with ports, from a file or from a board and the options of a command."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lemmata.formats import read_puzzle
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, check_size
from lemmata_checkers.grids.fragment import Fragment
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.grids.places import Places
from lemmata_checkers.grids.sets import GadgetSet
from lemmata_checkers.grids.text import clue_in, tokens_of
from lemmata_checkers.grids.view import Clue
from lemmata_spec.ascii.layouts import lines_of
from lemmata_spec.fragments.gadget import PortGadget
from lemmata_spec.fragments.grid_forms import as_grid, grid_kind
from lemmata_spec.fragments.reading import read_fragment, read_set
from lemmata_spec.fragments.settings import Settings, read_port, sort_of

UNDECIDED = "_"


class OtherPuzzle(BadInput):
    """A gadget is of another puzzle than the one that was named for it."""


@dataclass(frozen=True)
class Ported:
    """A gadget with ports, or a set of them, as it was read."""

    gadget: PortGadget | GadgetSet
    text: str | None = None  # of its file, if it came from one


def from_file(argument: str, text: str, kind: Any) -> Ported:
    folder = Path(argument).parent if os.path.isfile(argument) else Path()
    read = read_set if sort_of(text) == "set" else read_fragment
    gadget = read(text, kind if isinstance(kind, GridKind) else None, folder)
    check_puzzle(gadget.kind if isinstance(gadget, GadgetSet) else gadget.fragment.kind, kind)
    return Ported(gadget, text)


def check_puzzle(found: Any, named: Any) -> None:
    """Refuse a gadget whose puzzle is not the one that was named, if one was."""
    if named is not None and found is not grid_kind(named):
        other = "yours" if found.name == named.name else named.name
        raise OtherPuzzle(f"this gadget is of the kind {found.name}, not {other}")


def from_board(puzzle: Any, ports: Sequence[str], formulas: Sequence[str]) -> PortGadget:
    """Each port is typed as `a=ROW,COL`."""
    named = []
    for typed in ports:
        name, equals, places = typed.partition("=")
        if not equals:
            raise BadInput(f"--port takes NAME=ROW,COL, as in a=0,2, and not {typed[:40]!r}")
        named.append(read_port(name.strip(), places))
    return PortGadget(Fragment(as_grid(puzzle), tuple(named)), tuple(formulas))


def sketch(
    kind: Any, box: str | None, start: str | None, ports: Sequence[str], formulas: Sequence[str]
) -> tuple[PortGadget, list[Cell]]:
    """What `gadget find` is to fill in, with the undecided cells blank; and those cells."""
    kind = grid_kind(kind)
    if not isinstance(kind, GridKind):
        raise BadInput(f"{kind.title} is a loop puzzle, whose gadgets have exits and not ports")
    if (box is None) == (start is None):
        raise BadInput("give either the box, as in --box 5x7, or a drawing with --start")
    if start is None:
        start = _undecided_box(kind, str(box))
    if (sort := sort_of(start)) not in (None, "fragment"):
        raise BadInput(f"the start is a {sort}; give a drawing or a fragment file")
    is_file, raw = sort is not None, start.splitlines()
    lines = Settings(start).drawing if is_file else lines_of(start)
    tokens = enumerate(row for _, row in tokens_of(lines))
    undecided = [Cell(r, c) for r, row in tokens for c, x in enumerate(row) if x == UNDECIDED]
    for line in lines:
        raw[line.number - 1] = line.text.replace(UNDECIDED, kind.symbols[0])
    if is_file and (ports or formulas):
        raise BadInput("--port and --expect are for a bare drawing; this file has its own")
    if is_file:
        gadget = read_fragment("\n".join(raw), kind)
    else:
        board: GridBoard = read_puzzle("\n".join(raw), kind)[0]  # type: ignore[assignment]
        gadget = from_board(board, ports, formulas)
    check_puzzle(gadget.fragment.kind, kind)
    if gadget.expected is None:
        raise BadInput("say what the ports are to do, as in --expect 'b = not a'")
    return gadget, undecided


def read_clues(kind: GridKind, typed: str) -> list[Clue]:
    """The clues of `--clues`: one for each character or, if there are spaces, for each word."""
    words = typed.split()
    tokens = words[0] if len(words) == 1 else words
    try:
        clues = list(dict.fromkeys(clue_in(kind, token, 0) for token in tokens))
    except BadInput as error:
        raise BadInput(str(error).replace("line 0", "--clues")) from None
    if not clues or None in clues:
        raise BadInput(f"--clues takes one or more clues of {kind.title}, and no `~`")
    return clues


def _undecided_box(kind: GridKind, box: str) -> str:
    typed = "".join(box.lower().split())
    if not (size := re.fullmatch(r"([0-9]{1,7})(?:x([0-9]{1,7}))?", typed)):
        raise BadInput("--box takes the rows and the columns, as in --box 5x7")
    # A puzzle whose clues stand on points is drawn as its points.
    rows, cols = (int(x or size[1]) + (kind.places is Places.SQUARES) for x in size.groups())
    check_size(rows, cols)
    return "\n".join([UNDECIDED * cols] * rows)
