"""A view as text. Each type of thing registers how it is drawn, in a module `pictures*.py`."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from lemmata.pictures.text import draw_graph, draw_puzzle, side_by_side
from lemmata.plugins import register
from lemmata_checkers.graphs import Graph
from lemmata_checkers.puzzle import Puzzle
from lemmata_spec.domain import View

# Views that are together wider than this stand one below another.
BESIDE = 110
MOST_CELLS = 10_000


def views_text(views: Sequence[View]) -> str:
    for view in views:
        register("pictures", type(view.thing))
    parts = ["\n".join(filter(None, (v.caption, view_text(v.thing, v)))) for v in views]
    together = side_by_side(*parts)
    too_wide = any(len(line) > BESIDE for line in together.splitlines())
    return "\n\n".join(parts) if too_wide else together


@singledispatch
def view_text(thing: Any, view: View) -> str:
    shown = str(thing)
    return shown if view.drawing is None else f"{shown}\nwith {view.drawing}"


@view_text.register
def _puzzle(thing: Puzzle, view: View) -> str:
    if thing.rows * thing.cols > MOST_CELLS:
        return "(too large to draw here; see --out)"
    return draw_puzzle(thing, view.drawing, view.marks)


@view_text.register
def _graph(thing: Graph, view: View) -> str:
    return draw_graph(thing, view.drawing, view.marks)
