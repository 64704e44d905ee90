"""Each trusted rule against a second definition, as contracts that CrossHair confirms.

The second definitions share no code with the rules. Where a rule walks the loop in order, they
look at the drawing as a set of segments. To run them by hand:

    crosshair check --report_all --per_condition_timeout=300 tests/contracts/contracts.py
"""

from itertools import combinations, product

from crosshair.core import deep_realize
from crosshair.tracers import NoTracing, is_tracing

from lemmata_checkers import board as boards, refutation
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.grid import Cell, Point, all_cells, all_edges
from lemmata_checkers.puzzles import KINDS, icewalk, nothing, remlen, slant, walk, waterwalk

Four = tuple[bool, bool, bool, bool]
Six = tuple[bool, bool, bool, bool, bool, bool]
Seven = tuple[bool, bool, bool, bool, bool, bool, bool]
Eight = tuple[bool, bool, bool, bool, bool, bool, bool, bool]


def route(text):
    loop = tuple(Cell(int(r), int(c)) for r, c in text.split())
    return loop, [{a, b} for a, b in zip(loop, loop[1:] + loop[:1], strict=True)]


# Every loop of the 2x3 grid, and a figure of eight on 3x3, each with its segments.
CELLS, EDGES = all_cells(2, 3), all_edges(2, 3)
LOOPS = [route("00 01 11 10"), route("01 02 12 11"), route("00 01 02 12 11 10")]
EIGHT = route("00 01 11 21 22 12 11 10")


def chosen(items, bits):
    return [item for item, bit in zip(items, bits, strict=True) if bit]


def untraced(helper):
    """For helpers whose arguments each path has already decided. The rules are always traced."""

    def run(*arguments):
        if not is_tracing():
            return helper(*arguments)
        with NoTracing():
            return helper(*deep_realize(arguments))

    return run


def board(kind, coloured=(), walls=(), clues=None, rows=2):
    """The clues go in after the board has been validated, so that they stay symbolic."""
    grounds = KINDS[kind].grounds
    squares = [[Square(grounds[(r, c) in coloured]) for c in range(3)] for r in range(rows)]
    made = Board(KINDS[kind], squares, walls)
    for (r, c), clue in (clues or {}).items():
        squares[r][c] = Square(squares[r][c].ground, clue)
    vars(made).update(squares=squares, clues={Cell(*p): k for p, k in (clues or {}).items()})
    vars(made).pop("region_clues", None)
    return made


def obeys(rule, puzzle, drawing):
    return next(iter(rule(puzzle, drawing)), None) is None


@untraced
def degree(place, lines):
    return sum(place in line for line in lines)


@untraced
def piece(place, lines):
    """All that the lines join to this place."""
    found = {place}
    for _ in lines:
        found = found.union(*(line for line in lines if not found.isdisjoint(line)))
    return found


def one_closed_loop(drawn: Seven) -> bool:
    """post: _"""
    lines = chosen(EDGES, drawn)
    used = {cell for line in lines for cell in line}
    ring = bool(lines) and all(degree(c, lines) == 2 and piece(c, lines) == used for c in used)
    return (
        obeys(lambda b, drawing: b.violations(drawing), board("icewalk"), frozenset(lines)) == ring
    )


def no_crossing(which: int) -> bool:
    """
    pre: 0 <= which < 4
    post: _
    """
    loop, lines = [*LOOPS, EIGHT][which]
    plain = all(degree(cell, lines) < 4 for cell in all_cells(3, 3))
    return obeys(boards.no_crossing, board("waterwalk", rows=3), loop) == plain


def crosses_only_on_ice(icy: Four) -> bool:
    """post: _"""
    ice, (loop, lines) = chosen([(0, 0), (0, 1), (1, 0), (1, 1)], icy), EIGHT
    allowed = all(degree(cell, lines) < 4 or cell in ice for cell in all_cells(3, 3))
    return obeys(icewalk.crosses_only_on_ice, board("icewalk", ice, rows=3), loop) == allowed


def straight_on_ice(icy: Six) -> bool:
    """post: _"""
    ice = chosen(CELLS, icy)
    puzzle = board("icewalk", ice)
    return all(
        obeys(icewalk.straight_on_ice, puzzle, loop)
        == all(({(r, c), (r, c - 1)} in lines) == ({(r, c), (r, c + 1)} in lines) for r, c in ice)
        for loop, lines in LOOPS
    )


def never_three_in_water(wet: Six) -> bool:
    """post: _"""
    water = set(chosen(CELLS, wet))
    puzzle = board("waterwalk", water)
    return all(
        obeys(waterwalk.never_three_in_water, puzzle, loop)
        == all(degree(cell, [line for line in lines if line <= water]) < 2 for cell in water)
        for loop, lines in LOOPS
    )


def sections_match_clues(wet: Four, clue: int) -> bool:
    """
    pre: -1 <= clue <= 7
    post: _
    """
    water = set(chosen([(0, 1), (0, 2), (1, 0), (1, 1)], wet))
    puzzle, (loop, lines) = board("waterwalk", water, clues={(0, 0): clue}), LOOPS[2]
    section = piece((0, 0), [line for line in lines if not line & water])
    return obeys(walk.sections_match_clues, puzzle, loop) == (clue < 1 or clue == len(section))


def clues_visited(numbered: Six, clue: int) -> bool:
    """post: _"""
    places = chosen(CELLS, numbered)
    puzzle = board("waterwalk", clues=dict.fromkeys(places, clue))
    return all(
        obeys(walk.clues_visited, puzzle, loop) == all(degree(p, lines) for p in places)
        for loop, lines in LOOPS
    )


@untraced
def region_verdicts(walls, lines):
    gaps = [e for e in EDGES if e not in walls]
    regions = {frozenset(piece(cell, gaps)) for cell in CELLS}
    visited = {cell for cell in CELLS if degree(cell, lines)}
    crossed = [wall for wall in walls if set(wall) in lines]
    unused = [region for region in regions if not region & visited]
    cells = (pair for one, other in combinations(unused, 2) for pair in product(one, other))
    return [
        all(region <= visited or region in unused for region in regions),
        all(sum(degree(cell, crossed) for cell in region) < 3 for region in regions),
        all(abs(a[0] - b[0]) + abs(a[1] - b[1]) > 1 for a, b in cells),
    ]


def region_rules(walled: Seven) -> bool:
    """post: _"""
    walls = chosen(EDGES, walled)
    puzzle = board("nothing", walls=walls)
    rules = (
        nothing.visited_regions_filled,
        nothing.entered_once,
        nothing.unused_regions_apart,
    )
    return all(
        [obeys(rule, puzzle, loop) for rule in rules] == region_verdicts(walls, lines)
        for loop, lines in LOOPS
    )


def shading_rules(dark: Six) -> bool:
    """post: _"""
    shaded = chosen(CELLS, dark)
    puzzle = board("remlen", shaded)
    return all(
        obeys(remlen.avoids_shading, puzzle, loop) == (not any(degree(c, lines) for c in shaded))
        and obeys(remlen.visits_the_rest, puzzle, loop)
        == all(degree(c, lines) or c in shaded for c in CELLS)
        for loop, lines in LOOPS
    )


def lengths_remembered(walled: Four, clue: int) -> bool:
    """
    pre: -1 <= clue <= 6
    post: _
    """
    walls = chosen([EDGES[0], EDGES[1], EDGES[2], EDGES[6]], walled)
    puzzle, (loop, lines) = board("remlen", walls=walls, clues={(0, 0): clue}), LOOPS[2]
    numbered = piece((0, 0), [e for e in EDGES if e not in walls])
    within = [line for line in lines if tuple(sorted(line)) not in walls]
    # The ring runs clockwise: east on top, down on the right, west below and up on the left.
    steps = [(a, b) if a.row == 0 and (b.row == 0 or a.col == 2) else (b, a) for a, b in walls]
    works = any(
        all(clue == len(piece(end, within)) for start, end in way if start in numbered)
        for way in (steps, [step[::-1] for step in steps])
    )
    return obeys(remlen.lengths_remembered, puzzle, loop) == (works or len(walls) < 2)


# The diagonals of a 2x2 Slant board: `\` and `/` of each cell in turn.
DIAGONALS = [(Point(r, c + k), Point(r + 1, c + 1 - k)) for r, c in all_cells(2, 2) for k in (0, 1)]


def slant_diagonals(drawn: Eight) -> bool:
    """post: _"""
    lines, puzzle = chosen(DIAGONALS, drawn), slant.Slant(2, 2)
    forest = all(a not in piece(b, [x for x in lines if x != (a, b)]) for a, b in lines)
    filled = all((DIAGONALS[k] in lines) != (DIAGONALS[k + 1] in lines) for k in (0, 2, 4, 6))
    found = (
        obeys(rule, puzzle, frozenset(lines))
        for rule in (slant.no_cycle, slant.one_diagonal_a_cell)
    )
    return tuple(found) == (forest, filled)


def slant_clues(falling: Four, clue: int) -> bool:
    """
    pre: -1 <= clue <= 4
    post: _
    """
    lines = frozenset(DIAGONALS[2 * k + (0 if bit else 1)] for k, bit in enumerate(falling))
    a, b, c, d = falling
    puzzle = slant.Slant(2, 2)
    vars(puzzle)["clues"] = {Point(1, 1): clue}
    met = int(a) + int(not b) + int(not c) + int(d)
    return obeys(slant.clues_met, puzzle, lines) == (clue in (-1, met))


def refutation_step(a: int, b: int, c: int, first: int) -> bool:
    """A step that is accepted holds in every model of the clauses before it.

    pre: 1 <= a <= 2 and -2 <= b <= 2 and -2 <= c <= 2 and b != 0 != c
    pre: -1 <= first <= 2
    post: _
    """
    known, hints = [[a, b], [c]], [first, 1 - first]
    models = [m for m in product((1, -1), (2, -2)) if (a in m or b in m) and c in m]
    return all(
        not refutation.follows(known, clause, hints) or all(set(m) & set(clause) for m in models)
        for clause in ([], [1], [-1], [-1, 2])
    )
