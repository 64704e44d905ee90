"""Which way each tile faces, by Tang's argument.

A tile has three exits, so at a vertex of degree 2 one of them is *spare*, and must lead nowhere.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from lemmata_checkers.graphs import GridGraph
from lemmata_checkers.grid import Cell, Segments, Side, all_edges, edge, heading


def complement(g: GridGraph) -> GridGraph:
    """H: the edges of the grid that the graph lacks."""
    return GridGraph(g.rows, g.cols, frozenset(all_edges(g.rows, g.cols)) - g.edges)


def orient(h: GridGraph) -> list[tuple[Cell, Cell]]:
    """Direct a graph of paths and cycles: walk each path from an end, then round each cycle."""
    left = set(h.edges)
    arcs = []
    for here in sorted(h.vertices, key=h.degree):
        while onward := [v for v in h.neighbours(here) if edge(here, v) in left]:
            left.remove(edge(here, onward[0]))
            arcs.append((here, onward[0]))
            here = onward[0]
    return arcs


def spare_exits(g: GridGraph) -> Mapping[Cell, Side]:
    """The third exit of each vertex of degree 2: along its outward edge of H, else off the grid."""
    outward = dict(orient(complement(g)))
    vertices = set(g.vertices)
    return {
        v: heading(v, outward[v])
        if v in outward
        else next(side for side in Side if v.step(side) not in vertices)
        for v in g.vertices
        if g.degree(v) == 2
    }


def closed_sides(g: GridGraph) -> Mapping[Cell, Side]:
    """The side with no exit of each vertex's tile, in a graph of degrees 2 and 3."""
    spare = spare_exits(g)
    return {
        v: next(side for side in Side if not g.leads(v, v.step(side)) and side != spare.get(v))
        for v in g.vertices
    }


def connections(rows: int, cols: int, closed: Mapping[Cell, Side]) -> Segments:
    """The pairs of neighbouring tiles that both have an exit on the side that they share."""
    pairs = all_edges(rows, cols)
    return frozenset((a, b) for a, b in pairs if a.step(closed[a]) != b and b.step(closed[b]) != a)


@dataclass(frozen=True)
class VertexType:
    """The sides on which the edges of a directed vertex come in and go out."""

    ins: frozenset[Side]
    outs: frozenset[Side]

    @property
    def is_tile(self) -> bool:
        """Whether it has three edges, and a cycle could pass through it."""
        return len(self.ins | self.outs) == 3 and {len(self.ins), len(self.outs)} == {1, 2}

    def rotations(self) -> frozenset["VertexType"]:
        turned = [self]
        for _ in range(3):
            ins, outs = turned[-1].ins, turned[-1].outs
            turned.append(VertexType(_each_clockwise(ins), _each_clockwise(outs)))
        return frozenset(turned)

    def reflected(self) -> "VertexType":
        return VertexType(_east_for_west(self.ins), _east_for_west(self.outs))


def _each_clockwise(sides: frozenset[Side]) -> frozenset[Side]:
    return frozenset(side.clockwise for side in sides)


def _east_for_west(sides: frozenset[Side]) -> frozenset[Side]:
    return frozenset(side.opposite if side in (Side.E, Side.W) else side for side in sides)
