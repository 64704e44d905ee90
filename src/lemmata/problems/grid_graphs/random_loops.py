"""Random loops and cycle covers of a grid, built directly, since chance almost never draws one."""

from random import Random

from lemmata_checkers.grid import Cell, Edge, Segments, all_cells, around, components, edge
from lemmata_checkers.loops import segments_of
from lemmata_spec.small_loops import outline


def has_tour(rows: int, cols: int) -> bool:
    """Whether the full grid has a Hamiltonian cycle."""
    return min(rows, cols) >= 2 and rows * cols % 2 == 0


def random_cover(rng: Random, rows: int, cols: int) -> Segments:
    """Disjoint cycles through every vertex of a grid that `has_tour`: a comb after random flips."""
    cover = set(_comb(rows, cols))
    faces = [_sides(face) for face in all_cells(rows - 1, cols - 1)]
    for _ in range(6 * len(faces)):
        _flip(cover, rng.choice(faces))
    return frozenset(cover)


def random_tour(rng: Random, rows: int, cols: int) -> Segments:
    """A Hamiltonian cycle of a grid that `has_tour`."""
    for _ in range(5):
        cover = merged(rng, rows, cols, random_cover(rng, rows, cols))
        if len(cycles_of(cover)) == 1:
            return cover
    return _comb(rows, cols)


def merged(rng: Random, rows: int, cols: int, cover: Segments, leave: int = 1) -> Segments:
    """Join the cycles of a cover where they run side by side, until this many are left."""
    edges, cycles = set(cover), [set(cycle) for cycle in cycles_of(cover)]
    cycle_at = {vertex: cycle for cycle in cycles for vertex in cycle}
    faces, left = all_cells(rows - 1, cols - 1), len(cycles)
    for face in rng.sample(faces, len(faces)):
        one, other = cycle_at[face], cycle_at[Cell(face.row + 1, face.col + 1)]
        if left > leave and one is not other and _flip(edges, _sides(face)):
            one |= other
            cycle_at.update(dict.fromkeys(other, one))
            left -= 1
    return frozenset(edges)


def flipped(rng: Random, rows: int, cols: int, cover: Segments) -> Segments:
    """The cover with one face flipped, if any can be. It splits a cycle or joins two."""
    edges, faces = set(cover), all_cells(rows - 1, cols - 1)
    for face in rng.sample(faces, len(faces)):
        if _flip(edges, _sides(face)):
            break
    return frozenset(edges)


def random_loop(rng: Random, rows: int, cols: int) -> Segments:
    """A loop of any length on a grid of at least 2x2: the outline of a patch grown face by face."""
    faces = all_cells(rows - 1, cols - 1)
    patch = [rng.choice(faces)]
    loop = set(outline(patch))
    for _ in range(rng.randrange(6 * len(faces))):
        face = rng.choice(around(rng.choice(patch)))
        if face in faces and face not in patch:
            sides = outline([face])
            shared = {vertex for pair in sides & loop for vertex in pair}
            touched = {
                v for pair in sides for v in pair if any(edge(v, w) in loop for w in around(v))
            }
            # The face must meet the outline in one stretch, or the patch would enclose a hole.
            if touched == shared and len(shared) == len(sides & loop) + 1:
                patch.append(face)
                loop ^= sides
    return frozenset(loop)


def cycles_of(cover: Segments) -> list[frozenset[Cell]]:
    vertices = sorted({vertex for pair in cover for vertex in pair})
    return list(components(vertices, lambda v: [w for w in around(v) if edge(v, w) in cover]))


def _comb(rows: int, cols: int) -> Segments:
    """The Hamiltonian cycle that snakes down the rows and comes back up the first column."""
    if rows % 2:
        return frozenset(edge(Cell(a.col, a.row), Cell(b.col, b.row)) for a, b in _comb(cols, rows))
    across = (range(1, cols), range(cols - 1, 0, -1))
    snake = [Cell(r, c) for r in range(rows) for c in across[r % 2]]
    return segments_of(snake + [Cell(r, 0) for r in reversed(range(rows))])


def _sides(face: Cell) -> tuple[set[Edge], set[Edge]]:
    r, c = face
    a, b, d, e = Cell(r, c), Cell(r, c + 1), Cell(r + 1, c), Cell(r + 1, c + 1)
    return {(a, b), (d, e)}, {(a, d), (b, e)}


def _flip(edges: set[Edge], sides: tuple[set[Edge], set[Edge]]) -> bool:
    """Swap two opposite sides of a face for the other two, which keeps every degree."""
    for present, absent in (sides, sides[::-1]):
        if present <= edges and absent.isdisjoint(edges):
            edges ^= present | absent
            return True
    return False
