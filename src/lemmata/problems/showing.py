"""An instance of any problem, with a witness on it or none, as a reader is shown it."""

from contextlib import suppress
from functools import singledispatch
from textwrap import fill
from typing import Any

from lemmata.domains import domain_of
from lemmata.effort import Effort
from lemmata.pictures.figures import Figure, figure, picture, scene_of
from lemmata.pictures.scene import Scene, stacked
from lemmata.pictures.typesetting import typeset
from lemmata.pictures.views import view_text, views_text
from lemmata.plugins import register
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import Graph
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.witness import is_networkx_graph
from lemmata_spec.domain import View
from lemmata_spec.obligations import with_articles

# A terminal or a page shows only so much of one instance. JSON has all of it.
MOST_LINES, MOST_LETTERS = 60, 6_000


@singledispatch
def drawing_of(problem: Problem, instance: Any, witness: Any) -> Any:
    """What the instance's picture is given to draw. The witness may be None."""
    return witness


@singledispatch
def witness_text(problem: Problem, instance: Any, witness: Any) -> str:
    """It is empty where the picture says all."""
    if isinstance(instance, Puzzle | Graph):
        return ""
    if is_networkx_graph(witness):
        return fill(f"the vertices {list(witness)} and the edges {list(witness.edges)}", 72)
    if isinstance(witness, set | frozenset):
        return fill(f"{{{', '.join(sorted(map(repr, witness), key=lambda x: (len(x), x)))}}}", 72)
    return fill(repr(witness), 72)


class ShownInstance:
    """An instance and its witness in each form: as text, as figures of a page, and as a scene."""

    def __init__(
        self, problem: Problem, instance: Any, witness: Any = None, lead: str = ""
    ) -> None:
        """The caption begins with `lead`, or else with "The"."""
        register("pictures", type(instance))
        faults = [] if witness is None else problem.violations(instance, witness)
        self.caption = f"{lead or 'The'} {problem.describe(instance)}"
        self.remark = ""
        if witness is not None:
            noun = problem.witness_noun
            self.caption += (
                f", with what is no {noun}" if faults else with_articles(f", with a {noun}")
            )
            words = witness_text(problem, instance, witness)
            joint = "\n" if "\n" in words or len(noun + words) > 70 else " "
            self.remark = words and f"{'given' if faults else noun}:{joint}{words}"
        drawing = drawing_of(problem, instance, witness)
        self.views = [View(instance, drawing, faults[0].places if faults else (), self.caption)]
        self.written = ""
        if scene_of.dispatch(type(instance)) is scene_of.dispatch(object):
            self.written, self.views = _own(problem, instance, witness)

    @property
    def body(self) -> str:
        whole = not self.written
        drawn = view_text(self.views[0].thing, self.views[0]) if whole else views_text(self.views)
        on_grid = whole and isinstance(self.views[0].thing, Puzzle | Graph)
        parts = self.written, drawn, self.remark
        return "\n".join(part if on_grid else _cut(part) for part in parts if part)

    @property
    def text(self) -> str:
        return f"{self.caption}\n{self.body}"

    @property
    def figures(self) -> list[Figure]:
        drawn = [figure(view) for view in self.views]
        if self.written:
            words = "\n".join(_cut(part) for part in (self.written, self.remark) if part)
            return [Figure("", self.caption, None, words), *drawn]
        words = "\n".join(_cut(part) for part in (drawn[0].text, self.remark) if part)
        return [drawn[0]._replace(text=words)]

    @property
    def scene(self) -> Scene:
        """What has no picture is written out."""
        drawn = [picture(view.thing, view.drawing, view.marks) for view in self.views]
        if not self.written:
            return drawn[0]
        lines = f"{_cut(self.written)}\n{_cut(self.remark)}".strip().splitlines()
        written = [typeset([[(word, False)] for word in line.split()], "") for line in lines]
        return stacked([*written, *drawn], self.caption, 0)


def _own(problem: Problem, instance: Any, witness: Any) -> tuple[str, list[View]]:
    """A value of the user's own type as text, and the pictures of what it holds."""
    with suppress(BadInput):
        domain = domain_of(problem.instance, Effort.QUICK)
        views = domain.views(instance)
        if len(views) == 1 and views[0].drawing is None:
            views = [views[0]._replace(drawing=witness)]
        return domain.draw(instance) or repr(instance), views
    return str(instance), []


def _cut(text: str) -> str:
    kept = "\n".join(text.splitlines()[:MOST_LINES])[:MOST_LETTERS]
    return kept if len(kept) >= len(text.rstrip("\n")) else f"{kept}\n... (--json has the rest)"
