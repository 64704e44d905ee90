"""Telling the formats of a puzzle apart."""

import os
import re
from functools import partial
from pathlib import Path
from typing import Any

from lemmata.formats import pzprv3, sources, tatham, urls
from lemmata.formats.finding import FILE_START, Found, holds_puzzle, puzzles_in
from lemmata.formats.grids import read_saved_grid
from lemmata.memory import collector_paused
from lemmata_checkers.board import LoopKind
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grids.kind import GridKind
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle
from lemmata_spec.ascii import read_drawn_board
from lemmata_spec.ascii.saved import fenced

# A puzzle, and the answer drawn in it or None.
Drawn = tuple[Puzzle, Any]

__all__ = ["holds_puzzle", "load_puzzle", "puzzle_text", "read_puzzle", "split_puzzles"]


def load_puzzle(argument: str | Path, kind: Problem | None = None) -> Drawn:
    """Read a link, a game ID, a file, or standard input for `-`."""
    return sources.named(argument, partial(read_puzzle, kind=kind), puzzle_text(argument))


def puzzle_text(argument: str | Path) -> str:
    """The text of the file that the argument names, or the argument if it is itself a puzzle."""
    if isinstance(argument, str) and argument != "-" and not os.path.exists(argument):
        if holds_puzzle(argument):
            return argument
        name = sources.short_name(argument) or "''"
        raise BadInput(f"{name}: no such file, and not a puzz.link URL or a Tatham game ID")
    return sources.text_of(argument)


def split_puzzles(text: str) -> list[Found]:
    """The text and the line of each link, game ID, saved file or ASCII board."""
    if found := puzzles_in(text):
        return found
    return [Found(len(block) - len(block.lstrip("\n")) + 1, block) for block in fenced(text)]


@collector_paused()
def read_puzzle(text: str, kind: Problem | None = None) -> Drawn:
    """The puzzle, and the answer drawn in it: None where the format has no place for one.

    Words around the puzzle are passed over. Only an ASCII board needs its `kind`.
    """
    found = puzzles_in(text)
    if found[1:]:
        raise BadInput(f"line {found[1].line} holds a second puzzle, and only one can be taken")
    if not found:
        if not text.removeprefix("\ufeff").strip():
            raise BadInput("it is empty")
        if kind is None:
            raise BadInput(
                "this is no puzz.link URL, pzprv3 file or Tatham game ID; "
                "for an ASCII board, name its kind with --kind"
            )
        if isinstance(kind, GridKind):
            return read_saved_grid(kind, text)
        if not isinstance(kind, LoopKind):
            raise BadInput(f"{kind.title} has no ASCII boards; give a link or a game ID")
        return read_drawn_board(kind, text)
    puzzle, drawing = _read(found[0].text, kind)
    if kind is not None and puzzle.problem is not kind:
        if puzzle.name == kind.name:
            raise BadInput(f"this is the shipped {puzzle.name}; yours has no `link` of that name")
        raise BadInput(f"this puzzle is of the kind {puzzle.name}, not {kind.name}")
    return puzzle, drawing


def _read(text: str, kind: Problem | None) -> Drawn:
    if text.lstrip().startswith(tatham.SAVE_FILE):
        return tatham.read_save_file(text)
    if FILE_START.match(text.lstrip()):
        return pzprv3.read(text, kind)
    if re.match(r"[^?#]*penpa", text, re.IGNORECASE):
        raise BadInput("this link holds a drawing in Penpa's own format, and no puzz.link URL")
    try:
        return (tatham.read(text), None) if tatham.START.match(text) else urls.read(text, kind)
    except BadInput as error:
        # A full stop may be the clue ?, so it ends a sentence only if it cannot be read as that.
        if (bare := text.rstrip(".:!?*_")) in (text, ""):
            raise
        try:
            return _read(bare, kind)
        except BadInput:
            raise error from None
