"""Every loop of a small grid, for the claims that say a board has no solution at all."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations

from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Edge, Segments, all_cells
from lemmata_checkers.loops import segments_of, trace

MAX_FACES = 16


@cache
def all_loops(rows: int, cols: int) -> tuple[Segments, ...]:
    """The loops that do not cross themselves. Each is the outline of the faces inside it."""
    if (rows - 1) * (cols - 1) > MAX_FACES:
        raise BadInput(f"{rows}x{cols} is too large to list every loop")
    faces = all_cells(rows - 1, cols - 1)
    sets = (inside for size in range(len(faces) + 1) for inside in combinations(faces, size))
    return tuple(filter(is_simple_loop, map(outline, sets)))


def outline(faces: Iterable[Cell]) -> Segments:
    """The edges that border exactly one of these faces. A face is named by its top left vertex."""
    edges: set[Edge] = set()
    for r, c in faces:
        edges ^= segments_of([Cell(r, c), Cell(r, c + 1), Cell(r + 1, c + 1), Cell(r + 1, c)])
    return frozenset(edges)


def is_simple_loop(segments: Segments) -> bool:
    loop, faults = trace(segments)
    return not faults and len(set(loop)) == len(loop)
