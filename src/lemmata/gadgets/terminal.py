"""A checked gadget as text."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from lemmata.formats.sources import short_name
from lemmata.gadgets.regression import Checked
from lemmata.gadgets.result import BorderState, Counterexample, GadgetResult
from lemmata.pictures.compositions import marked_text, text_legend
from lemmata.pictures.text import draw_graph, draw_puzzle, side_by_side
from lemmata_checkers.grid import Cell, Segments, edge
from lemmata_checkers.tiles import Route, TileSet

# A terminal shows no more than this. JSON has all of it.
SHOWN_STATES, SHOWN_PATHS, WIDTH = 6, 8, 100


def describe(checked: Checked, hint: str = "; --json lists them") -> str:
    """`hint` follows the number of states or paths that are not shown."""
    result, tiles = checked.result, checked.gadget.tiles
    count = f"{len(tiles.tiles)} tiles of " * (len(tiles.tiles) > 1)
    uniqueness = {True: ", locally unique", False: ", not locally unique", None: ""}[result.unique]
    lines = [
        f"{short_name(checked.name)}: {tiles.kind.title}, {count}{tiles.shape[0]}x{tiles.shape[1]}"
        + (f", {checked.provenance}" if checked.provenance else ""),
        f"{result.verdict}{uniqueness}",
        *textwrap.wrap(result.reason, WIDTH),
        *_table(result, hint),
    ]
    if result.counterexample:
        lines += _counterexample(result.counterexample)
    elif result.survivors:
        shown = [state for state in result.survivors if state.walks][:SHOWN_STATES]
        lines += _gallery([(_name(result, s), _state(result.tiles, s)) for s in shown])
    return "\n".join([*lines, *_comparison(checked, hint)])


def _table(result: GadgetResult, hint: str) -> Iterator[str]:
    intended = [state for state in result.table if state.intended]
    rows = [("border state", "local solutions", "")] * bool(result.table) + [
        (_name(result, state), "at least " * (not state.exact) + str(state.solutions), note)
        for states, note in ((intended, ""), (result.survivors[:SHOWN_STATES], "not intended"))
        for state in states
    ]
    width = max((len(name) for name, _, _ in rows), default=0)
    yield from (f"  {name:<{width}}  {number:>15}  {note}".rstrip() for name, number, note in rows)
    if len(result.survivors) > SHOWN_STATES:
        yield f"  and {len(result.survivors) - SHOWN_STATES:,} more{hint}"


def _counterexample(found: Counterexample) -> Iterator[str]:
    laid = found.composition
    yield from (found.fault, found.solvability, text_legend(laid, found.strays))
    board = marked_text(laid, found.drawing, found.strays)
    graph = draw_graph(laid.graph, found.cycle)
    captions = ("the solution", "the graph") if found.solution else ("the board", "the cycle")
    yield "\n" + side_by_side(*map("{}\n{}".format, captions, (board, graph))).rstrip("\n")
    if found.url:
        yield found.url


def _comparison(checked: Checked, hint: str) -> Iterator[str]:
    change, tiles = checked.change, checked.gadget.tiles
    if change:
        yield str(change)
        for word, routes in ("gained", change.gained), ("lost", change.lost):
            yield from _gallery([_route(tiles, word, r) for r in sorted(routes)[:SHOWN_PATHS]])
            if len(routes) > SHOWN_PATHS:
                yield f"and {len(routes) - SHOWN_PATHS:,} more {word}{hint}"
    elif change is not None and checked.unconfirmed:
        yield "The expected paths are all there, but it was not shown that there is no other."
    elif change is not None:
        yield "The paths are as expected."


def _route(tiles: TileSet, word: str, route: Route) -> tuple[str, str]:
    tile = tiles.tiles[route.tile]
    ends = (tile.side_at(route.cells[i]).name for i in (0, -1))
    number = f"{route.tile + 1}:" * (len(tiles.tiles) > 1)
    caption = f"{word} {number}{('>' if tiles.directed else '-').join(ends)}"
    return caption, draw_puzzle(tile.board, _drawing([route.cells]))


def _state(tiles: TileSet, state: BorderState) -> str:
    ends = [walk[i] for walk in state.walks for i in (1, -2)]
    drawing = _drawing(walk[1:-1] for walk in state.walks)
    return draw_puzzle(tiles.tiles[state.tile].board, drawing, ends)


def _name(result: GadgetResult, state: BorderState) -> str:
    return f"{state.tile + 1}:" * (len(result.tiles.tiles) > 1) + state.name


def _drawing(walks: Iterable[Sequence[Cell]]) -> Segments:
    return frozenset(edge(a, b) for walk in walks for a, b in pairwise(walk))


def _gallery(pictures: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Pictures under their captions, as many abreast as fit."""
    framed = [f"{caption}\n{picture}" for caption, picture in pictures]
    widest = max((len(line) for text in framed for line in text.splitlines()), default=0)
    abreast = max(1, WIDTH // (widest + 4))
    for first in range(0, len(framed), abreast):
        yield "\n" + side_by_side(*framed[first : first + abreast]).rstrip("\n")
