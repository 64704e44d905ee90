"""A result of fuzzing as text."""

import json
from collections.abc import Iterator
from textwrap import indent

from lemmata.formats import graph_to_json, link
from lemmata.fuzzing.results import Failure, FuzzResult
from lemmata.pictures.text import draw_graph, draw_puzzle, side_by_side

# A puzzle that is wider than this stands below its graph, and one with more cells is left out.
BESIDE, MOST_CELLS = 110, 10_000


def describe(result: FuzzResult) -> str:
    reason = "".join(c if c.isprintable() else " " for c in result.reason)
    lines = [f"{result.name}: {result.verdict}", f"  {reason}"]
    if result.failure:
        lines += [indent(part, "  ") for part in _failure(result.failure)]
    if result.trouble:
        graph = result.trouble.graph
        lines.append(
            f"  That refutes nothing. It happened on this {graph.rows}x{graph.cols} graph:"
        )
        lines += ["", indent(draw_graph(graph), "    "), ""]
        lines.append(f"  As JSON: {json.dumps(graph_to_json(graph))}")
    run = f"effort {result.effort}, seed {result.seed}"
    lines += ["", f"  Promise: {result.promise}, for {result.source} ({run})."]
    lines += [f"  {line}" for line in result.coverage]
    if any(share.listed or share.sampled for share in result.mix):
        lines += ["", f"  {'graphs decided':24}{'listed':>8}{'sampled':>9}{'quota':>7}"]
        lines += [f"  {s.sort:24}{s.listed:8,}{s.sampled:9,}{s.quota:7,}" for s in result.mix]
    return "\n".join(lines)


def _failure(failure: Failure) -> Iterator[str]:
    graph, puzzle = failure.graph, failure.puzzle
    yield failure.detail
    pictures = [f"graph, {graph.rows}x{graph.cols}\n{draw_graph(graph, failure.cycle)}"]
    title = f"puzzle, {puzzle.rows}x{puzzle.cols}\n"
    if puzzle.rows * puzzle.cols > MOST_CELLS:
        pictures.append(title + "(too large to draw here; see --out)")
    else:
        faults = [] if failure.drawing is None else puzzle.violations(failure.drawing)
        marks = faults[0].places if faults else ()
        pictures.append(title + draw_puzzle(puzzle, failure.drawing, marks))
    both = side_by_side(*pictures)
    wide = max(map(len, both.splitlines())) > BESIDE
    yield "\n" + indent("\n\n".join(pictures) if wide else both, "  ") + "\n"
    if url := link(puzzle):
        yield url
    if not failure.minimal:
        yield "Shrinking stopped early, so a smaller graph may fail too."
