"""The regions of a sketch, in two forms.

Where all that matters is that no region is entered twice, it is enough to know which cells are
together, and a region may have any shape. Otherwise each region has a *root*, a cell that every
other reaches without a detour, and sums are taken there.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product

from lemmata.synthesis.sketch import Sketch, distance, fresh_for
from lemmata_checkers.encoding.formula import TRUE, Clause
from lemmata_checkers.gadgets.facts import Arc
from lemmata_checkers.grid import Cell, around, edge
from lemmata_checkers.tiles import ports

Together = Mapping[tuple[Cell, Cell], int]


def shape_regions(sketch: Sketch) -> Together:
    """No wall lies inside a region, a barred cell is alone, and a region has one number.

    Without roots, it gives literals that are forced true for two cells of one region.
    """
    formula, family, alphabet = sketch.formula, sketch.family, sketch.family.alphabet
    if not alphabet.has_regions:
        return {}
    barred = alphabet.those(alphabet.rules.barred)
    numbers = dict.fromkeys(s.clue for s in alphabet.squares if alphabet.rules.numbered_regions)
    numbered = [frozenset(s for s in alphabet.squares if s.clue == clue) for clue in numbers]
    for a, b in sketch.edges:
        wall = sketch.wall(a, b)
        formula.add((wall, -sketch.among(cell, barred)) for cell in (a, b))
        for x, y in ((sketch.among(a, squares), sketch.among(b, squares)) for squares in numbered):
            formula.add([(wall, -x, y), (wall, x, -y)])
    if family.radius is not None:
        formula.add(_rooted(sketch))
        return {}
    together = fresh_for(formula, combinations(sorted(sketch.cells), 2))
    for pair in sketch.edges:
        formula.add([(sketch.wall(*pair), together[pair]), (-sketch.wall(*pair), -together[pair])])
    for a, (b, c) in product(sketch.cells, [arc for e in sketch.edges for arc in (e, e[::-1])]):
        if a not in (b, c):
            formula.clauses.append((-together[edge(a, b)], sketch.wall(b, c), together[edge(a, c)]))
    return together


def _rooted(sketch: Sketch) -> Iterator[Clause]:
    for a, b in (arc for pair in sketch.edges for arc in (pair, pair[::-1])):
        for root, x in sketch.roots(a).items():
            y = sketch.roots(b).get(root, -TRUE)
            yield from ((-x, sketch.wall(a, b), y), (-x, -sketch.wall(a, b), -y))
    for cell in sketch.cells:
        for root, x in sketch.roots(cell).items():
            nearer = [c for c in around(cell) if distance(c, root) < distance(cell, root)]
            if nearer:
                yield [-x, *(sketch.roots(c)[root] for c in nearer)]


def entered_once(sketch: Sketch, together: Together, taken: Mapping[Arc, int]) -> Iterator[Clause]:
    entered = fresh_for(sketch.formula, sketch.cells)
    for (a, b), x in taken.items():
        if b in entered:
            yield -x, -sketch.wall(a, b) if a in entered else -TRUE, entered[b]
    for (a, b), x in together.items():
        yield -x, -entered[a], -entered[b]


def entered_twice(sketch: Sketch, walks: Sequence[Sequence[Cell]]) -> Iterator[int]:
    """Literals of which one can be true if these walks enter some region twice."""
    formula = sketch.formula
    where = {cell: (n, i) for n, walk in enumerate(walks) for i, cell in enumerate(walk)}
    for a, b in sketch.edges:
        if a in where and b in where:
            (m, i), (n, j) = sorted((where[a], where[b]))
            if m != n:
                yield -sketch.wall(a, b)
            elif j > i + 1:
                # There is no wall here, and one on the way between.
                between = formula.circuit.any(
                    sketch.wall(*e) for e in pairwise(walks[m][i : j + 1])
                )
                yield formula.circuit.all([-sketch.wall(a, b), between])
        elif a in where or b in where:
            yield -sketch.wall(a, b)


def seal(sketch: Sketch, routes: Sequence[Mapping[Arc, int]]) -> Iterator[Clause]:
    """Put each border cell but the exits between the two leaves of a region.

    A *leaf* is a dead end: a cell with just one neighbour in its region. A region that is filled in
    one visit is entered and left at its leaves, and so nowhere else.
    """
    sealed, leaf = (fresh_for(sketch.formula, sketch.cells) for _ in range(2))
    tile = sketch.family.blank

    def wall(a: Cell, b: Cell) -> int:
        return sketch.wall(a, b) if a in leaf and b in leaf else TRUE

    for a, b in sketch.edges:
        yield from ((wall(a, b), -sealed[a], sealed[b]), (wall(a, b), sealed[a], -sealed[b]))
    for cell in sketch.cells:
        walls = [wall(cell, other) for other in around(cell)]
        yield [-leaf[cell], *(-x for x in walls)]
        yield from ((-leaf[cell], *two) for two in combinations(walls, 2))
    for cell, side in ports(tile.size):
        if side not in tile.exits or cell != tile.exit_cell(side):
            yield from ((sealed[cell],), (-leaf[cell],))
    for taken in routes:
        for cell in sketch.cells:
            yield [-sealed[cell], *(taken.get((cell, other), -TRUE) for other in around(cell))]
        for arc, x in taken.items():
            yield from ((-x, -wall(*arc), -sealed[c], leaf[c]) for c in arc if c in leaf)
