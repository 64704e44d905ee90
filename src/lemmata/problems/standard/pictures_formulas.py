"""A formula as mathematics, with its drawing if it has one. True literals are picked out."""

from collections.abc import Iterator, Mapping
from typing import Any

from lemmata.pictures.figures import scene_of
from lemmata.pictures.scene import Areas, Discs, Ink, Label, Lines, Scene, stacked
from lemmata.pictures.typesetting import Word, box, flowed, typeset
from lemmata.pictures.views import view_text
from lemmata.problems.showing import drawing_of, witness_text
from lemmata_checkers.problem import Problem
from lemmata_checkers.problems.embeddings import is_plane
from lemmata_checkers.problems.formulas import (
    Assignment,
    AssignmentProblem,
    Cnf,
    NotAllEqual,
    OneInThree,
    literal_text,
)
from lemmata_checkers.problems.planar_formulas import PlanarCnf, RectilinearCnf
from lemmata_spec.domain import View

# The most legs of a rectilinear formula that are drawn as text.
MOST_LEGS = 40


class ShownAssignment(dict[int, bool]):
    """An assignment, perhaps empty, and the name of the relation that each clause stands for."""

    relation = ""


@drawing_of.register(AssignmentProblem)
def _shown_assignment(
    problem: Problem, instance: Any, witness: Assignment | None
) -> ShownAssignment:
    shown = ShownAssignment(witness or {})
    names: dict[type, str] = {OneInThree: "one", NotAllEqual: "nae"}
    shown.relation = names.get(type(problem), "")
    return shown


@witness_text.register(AssignmentProblem)
def _values(problem: Problem, instance: Any, witness: Assignment) -> str:
    return flowed((f"x{x} = {int(true)}" for x, true in witness.items()), ", ")


def _clauses(formula: Cnf, drawing: Any) -> Iterator[list[Word]]:
    values, relation = _assignment(drawing), getattr(drawing, "relation", "")
    for j, clause in enumerate(formula.clauses):
        words = [("∧", False)] * bool(j) + [(f"{relation}(", False)]
        for i, x in enumerate(clause):
            words += [("," if relation else "∨", False)] * bool(i)
            words.append((literal_text(x), values.get(abs(x)) == (x > 0)))
        yield [*words, (")", False)]


def _assignment(drawing: Any) -> Mapping[int, Any]:
    return drawing if isinstance(drawing, Mapping) else {}


def _remark(formula: Cnf) -> str:
    used = {abs(x) for clause in formula.clauses for x in clause}
    unused = [f"x{x}" for x in range(1, formula.variables + 1) if x not in used]
    remarks = [] if formula.clauses else ["no clauses"]
    if unused:
        remarks.append(f"unused: {' '.join(unused[:6])}{' ...' if unused[6:] else ''}")
    return "; ".join(remarks)


@view_text.register(Cnf)
def formula_text(formula: Cnf, view: View) -> str:
    spaced = {"∧": "∧ ", "∨": " ∨ ", ",": ", "}
    clauses = ("".join(spaced.get(w, w) for w, _ in c) for c in _clauses(formula, view.drawing))
    parts = [flowed(clauses), _remark(formula)]
    if isinstance(formula, PlanarCnf):
        turns = (f"x{x}: {' '.join(f'c{j}' for j in js)}" for x, js in enumerate(formula.around, 1))
        several = [turn for turn in turns if turn.count("c") > 2]
        parts += ["clockwise, with the clauses from c0:", flowed(several, "; ")] * bool(several)
    if isinstance(formula, RectilinearCnf):
        parts.append(_bars_as_text(formula))
    return "\n".join(filter(None, parts))


@scene_of.register(Cnf)
def formula_scene(formula: Cnf, drawing: Any, marks: Any) -> Scene:
    remark = [[(f"{' ' * 3 * bool(formula.clauses)}{_remark(formula)}", False)]]
    title = f"Formula of {formula.variables} variables and {len(formula.clauses)} clauses"
    written = typeset([*_clauses(formula, drawing), *remark * bool(_remark(formula))], title)
    if isinstance(formula, RectilinearCnf) and formula.variables:
        return stacked([_bars(formula, _assignment(drawing)), written], title)
    if isinstance(formula, PlanarCnf) and formula.variables:
        return stacked([_incidences(formula, _assignment(drawing)), written], title)
    return written


def _columns(formula: RectilinearCnf) -> tuple[list[range], dict[tuple[int, int], int]]:
    """The columns of each variable, and the column of each leg by its clause and variable."""
    spans, legs, first = [], dict[tuple[int, int], int](), 0
    for x in range(1, formula.variables + 1):
        sides = [formula.legs(x, above) for above in (True, False)]
        legs |= {(j, x): first + i for side in sides for i, j in enumerate(side)}
        spans.append(range(first, first := first + max(1, *map(len, sides))))
    return spans, legs


def _bars_as_text(formula: RectilinearCnf) -> str:
    """A dotted leg is a negative literal."""
    (spans, legs), levels = _columns(formula), [0, *formula.levels]
    if not legs or spans[-1].stop > MOST_LEGS or max(levels) - min(levels) > MOST_LEGS:
        return flowed(["levels:", *map(str, formula.levels)]) if legs else ""
    rows = {y: [" "] * (4 * spans[-1].stop) for y in range(min(levels) - 1, max(levels) + 2)}
    for j, (clause, level) in enumerate(zip(formula.clauses, formula.levels, strict=True)):
        way = 1 if level > 0 else -1
        at = {4 * legs[j, abs(x)] + 1: x for x in clause}
        for column in range(min(at, default=0), max(at, default=0)):
            rows[level + way][column] = "─"
        for column, x in at.items():
            corner = (column > min(at)) + 2 * (column < max(at))
            rows[level + way][column] = ("╷┐┌┬" if way > 0 else "╵┘└┴")[corner]
            for y in range(way, level + way, way):
                rows[y][column] = "│" if x > 0 else "┊"
    for x, span in enumerate(spans, 1):
        rows[0][4 * span.start : 4 * span.stop - 1] = f"x{x}"[:3].center(4 * len(span) - 1, "═")
    return "\n".join(filter(None, ("".join(rows[y]).rstrip() for y in sorted(rows, reverse=True))))


def _bars(formula: RectilinearCnf, values: Mapping[int, Any]) -> Scene:
    (spans, legs), levels = _columns(formula), [0, *formula.levels]
    middle, lines, bars = 0.6 + 0.6 * max(levels), [], []
    for j, (clause, level) in enumerate(zip(formula.clauses, formula.levels, strict=True)):
        y = middle - 0.6 * level - (0.2 if level > 0 else -0.2)
        at = {x: 0.6 + 0.9 * legs[j, abs(x)] for x in clause}
        lines += [_connection((at[x], middle), (at[x], y), x, values) for x in clause]
        bars += [[(min(at.values()) - 0.12, y), (max(at.values()) + 0.12, y)]] if at else []
    boxes = [box(0.25 + 0.9 * s.start, middle - 0.25, 0.9 * len(s) - 0.2, 0.5) for s in spans]
    shapes: tuple[Any, ...] = (
        *lines,
        Lines(bars, Ink.BLACK, 0.12),
        Areas(boxes, Ink.PAPER),
        Areas([b for x, b in enumerate(boxes, 1) if values.get(x)], Ink.MARK),
        Lines([[*b, b[0]] for b in boxes], Ink.BLACK, 0.03),
        *(Label(((b[0][0] + b[1][0]) / 2, middle), f"x{x}", 0.3) for x, b in enumerate(boxes, 1)),
    )
    return Scene(0.3 + 0.9 * spans[-1].stop, middle + 0.6 - 0.6 * min(levels), shapes)


def _incidences(formula: PlanarCnf, values: Mapping[int, Any]) -> Scene:
    from lemmata.problems.graphs.layout import placed, plane_graph

    around, n = formula.incidence, formula.variables
    at, width, height = placed(plane_graph(around, is_plane(around)))
    pairs = [(at[abs(x) - 1], at[n + j], x) for j, c in enumerate(formula.clauses) for x in c]
    clauses = [box(at[v][0] - 0.22, at[v][1] - 0.22, 0.44, 0.44) for v in range(n, len(around))]
    shapes: tuple[Any, ...] = (
        *(_connection(*pair, values) for pair in pairs),
        Areas(clauses, Ink.MERGING),
        Discs([at[v] for v in range(n) if not values.get(v + 1)], 0.26, Ink.PAPER, 0.03),
        Discs([at[v] for v in range(n) if values.get(v + 1)], 0.26, Ink.MARK, 0.03),
        *(Label(at[v], f"x{v + 1}" if v < n else f"c{v - n}", 0.24) for v in range(len(around))),
    )
    return Scene(width, height, shapes)


def _connection(start: Any, end: Any, literal: int, values: Mapping[int, Any]) -> Lines:
    """It is dashed if the literal is negative, and coloured if it is true."""
    true = values.get(abs(literal)) == (literal > 0)
    return Lines([(start, end)], Ink.ANSWER if true else Ink.BLACK, 0.05 + true / 50, literal < 0)
