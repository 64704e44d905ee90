"""The clauses of a window that give its segments the states of the automaton (Lemma 3)."""

from itertools import permutations, product
from typing import TYPE_CHECKING

from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.encoding.moves import SIDES, members
from lemmata_checkers.grid import Cell, edge

if TYPE_CHECKING:
    from lemmata_checkers.gadgets.window import Window


def add_labels(window: "Window") -> None:
    """Fill `window.labels`, and add what the relaxed automaton demands of them."""
    _label(window)
    for region, (state, length) in product(window.regions, window.facts.automaton.shortest.items()):
        if region in window.whole and region.isdisjoint(window.crossable):
            _long_stay(window, sorted(region), state, length)


def _label(window: "Window") -> None:
    """A segment has a label, and each label leads to the next and from the one before."""
    automaton = window.facts.automaton
    window.check_room(14 * len(window.used) * automaton.states.bit_count())
    for (a, b), used in window.used.items():
        for arc in (a, b), (b, a):
            states = members(window.allowed.get(arc, automaton.states))
            window.labels[arc] = dict(zip(states, window.fresh(len(states)), strict=True))
        either = [*window.labels[a, b].values(), *window.labels[b, a].values()]
        window.clauses += [(-used, *either), *((-x, used) for x in either)]
    once = [at[s] for at in window.labels.values() for s in members(automaton.once) if s in at]
    window.at_most(1, once)
    if automaton.once:
        rare = window.fresh(1)[0]  # the loop has the states that follow from `once`
        labels = (pair for at in window.labels.values() for pair in at.items())
        window.clauses += [
            (-x, rare if automaton.after_once >> s & 1 else -rare) for s, x in labels
        ]
    for cell, beside in window.beside.items():
        window.check_room()
        for back, on in permutations(beside, 2):
            _passage(window, cell, back, on)


def _passage(window: "Window", cell: Cell, back: int, on: int) -> None:
    """If the loop comes from the side `back` and goes `on`, its two labels are a step."""
    beside, square = window.beside[cell], window.squares[cell]
    before, after = beside[back], beside[on]
    moves, wall = window.facts.automaton.relaxed, edge(cell, after) in window.walls
    walls = {wall}
    if not wall and after not in window.squares:
        # A tile beyond the window may have a wall where this one has none.
        tiles, side = window.facts.tiles, SIDES[on]
        port = tiles.locate(after)[1], side.opposite
        others = window.facts.neighbours(window.laid[tiles.locate(cell)[0]], side)
        walls = {port in tiles.copies[pose].rim for pose in others} or walls
    either, other = (moves[square, back ^ 2, on, w] for w in (min(walls), max(walls)))
    # Where four segments meet, two that make a corner do not follow one another.
    unless = []
    if cell in window.crossable and back ^ 2 != on and back ^ 2 in beside:
        unless.append(window.used[edge(cell, beside[back ^ 2])])
    starts, ends = window.labels[before, cell], window.labels[cell, after]
    came, goes = window.used[edge(before, cell)], window.used[edge(cell, after)]
    sources = {state: [-x, -came, *unless] for state, x in ends.items()}
    for state, x in starts.items():
        following = [s for s in members(either[state] | other[state]) if s in ends]
        window.clauses.append([-x, -goes, *unless, *map(ends.__getitem__, following)])
        for s in following:
            sources[s].append(x)
    window.clauses += sources.values()


def _long_stay(window: "Window", region: list[Cell], state: int, length: int) -> None:
    """Few such stays fit in the region, and one leaves few of its cells to other stays."""
    occurs, starts = window.fresh(1)[0], []
    others, ends = window.fresh(len(region)), window.fresh(len(region))
    for cell, other, end in zip(region, others, ends, strict=True):
        onward = []
        for beside in window.beside[cell].values():
            if edge(cell, beside) in window.walls:
                starts.append(window.labels[beside, cell].get(state, -TRUE))
            else:
                onward.append(window.labels[cell, beside].get(state, -TRUE))
        for beside in window.beside[cell].values():
            for s, x in window.labels[beside, cell].items():
                if s == state:
                    window.clauses += (-x, occurs), (-x, end, *onward)
                else:
                    window.clauses.append((-x, -occurs, other))
    window.clauses.append((-occurs, *starts) if length <= len(region) else (-occurs,))
    if length <= len(region):
        window.at_most(len(region) // length, starts)
        window.at_most(len(region) // length, ends)
        window.at_most(len(region) - length, others)
