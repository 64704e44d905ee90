"""From the argument of `lemmata draw` to its scene."""

import os
from functools import partial

from lemmata.deadlines import deadline_after
from lemmata.formats import read_graph, read_puzzle, sources
from lemmata.formats.puzzles import holds_puzzle
from lemmata.fragments.inputs import check_puzzle, from_file
from lemmata.gadgets.inputs import kinds_with
from lemmata.library import library
from lemmata.pictures.figures import picture
from lemmata.pictures.scene import Scene
from lemmata_checkers.board import LoopKind
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import Graph
from lemmata_checkers.grids.sets import GadgetSet
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles import Drawing
from lemmata_spec.fragments.gadget import PortGadget
from lemmata_spec.fragments.settings import sort_of
from lemmata_spec.gadget_file import Gadget, is_gadget_file, read_gadget

Subject = Puzzle | Graph | Gadget | PortGadget | GadgetSet


def load_subject(argument: str, kind: LoopKind | None) -> tuple[Subject, Drawing | None]:
    """What the argument names, and the answer drawn in it."""
    if argument == "-" or os.path.exists(argument):
        return sources.named(argument, partial(_read, argument, kind), sources.text_of(argument))
    if holds_puzzle(argument):
        return sources.named(argument, partial(read_puzzle, kind=kind), argument)
    shipped = library().shipped("gadget")
    if argument.lower() not in shipped:
        choices = f"a link, a game ID or a shipped gadget ({', '.join(shipped)})"
        raise BadInput(f"{sources.short_name(argument)}: no such file, and not {choices}")
    check_puzzle(shipped[argument.lower()].tiles.kind, kind)
    return shipped[argument.lower()], None


def subject_scene(
    subject: Subject, drawing: Drawing | None, solve: bool, bare: bool, timeout: float | None
) -> tuple[Scene, bool]:
    """The scene, and whether an answer is drawn in it."""
    if isinstance(subject, PortGadget | GadgetSet):
        if solve:
            raise BadInput("a fragment has many states; `gadget check --out` draws each")
        return picture(subject), False
    if isinstance(subject, Gadget):
        if solve:
            raise BadInput("a gadget is drawn with the paths in its file; leave out --solve")
        return picture(subject.tiles if bare else subject), False
    if solve:
        drawing = _solution(subject, timeout)
    return picture(subject, None if bare else drawing), bool(drawing)


def _read(argument: str, kind: LoopKind | None, text: str) -> tuple[Subject, Drawing | None]:
    if sort_of(text):
        return from_file(argument, text, kind).gadget, None
    if is_gadget_file(text):
        gadget = read_gadget(text, kinds_with(kind))
        check_puzzle(gadget.tiles.kind, kind)
        return gadget, None
    if kind is not None or holds_puzzle(text):
        return read_puzzle(text, kind)
    try:
        return read_graph(text), None
    except BadInput as error:
        raise BadInput(f"{error} (it was read as a graph; an ASCII board needs --kind)") from None


def _solution(thing: Puzzle | Graph, timeout: float | None) -> Drawing | None:
    from lemmata.counting.graphs import as_board
    from lemmata.solving import solutions

    deadline = deadline_after(timeout)
    puzzle = as_board(thing) if isinstance(thing, Graph) else thing
    return next(solutions(puzzle, 1, deadline), None)
