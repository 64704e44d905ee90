"""From a graph to a composition of tiles, and from any gadget to a reduction."""

from collections.abc import Mapping
from itertools import product

from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import DirectedGraph, GridGraph
from lemmata_checkers.grid import Cell, Segments, Side, heading
from lemmata_checkers.tiles import Composition, Pose, TileSet
from lemmata_spec.forced_edges import FORCED_SIDE_EDGES, ForcedGraph
from lemmata_spec.hamiltonian import DIRECTED, MAX_DEGREE_3
from lemmata_spec.reduction import Reduction
from lemmata_spec.tiles.gadget import Gadget, crossings, draw_cycle
from lemmata_spec.tiles.layout import needs, pattern, pose_at
from lemmata_spec.tiles.orientation import VertexType, closed_sides
from lemmata_spec.tiles.symmetry import check_symmetries

Spanning = GridGraph | DirectedGraph
Layable = Spanning | ForcedGraph


def gadget_reduction(gadget: Gadget) -> Reduction:
    """The reduction from Hamiltonian cycle that lays these tiles. It does not check them.

    It promises a bijection if the table has exactly one path for each pair of exits.
    """
    tiles = gadget.tiles
    _check_cover(tiles)
    check_symmetries(tiles)
    # No loop fits on a single cell, whatever the rules.
    no_instance = Board(tiles.kind, ((Square(tiles.kind.grounds[0]),),))
    if tiles.kind.on_lines or not no_instance.covered():
        # That is no board of this puzzle. Two tiles have no cycle, and so no solution either.
        pairs = product(tiles.copies.items(), repeat=2)
        pair = next((a, b) for (a, left), (b, right) in pairs if left.fits(Side.E, right))
        no_instance = Composition(tiles, (pair,)).board

    smallest = no_instance.rows * no_instance.cols

    def build(g: Layable) -> Board:
        laid = compose(tiles, g)
        return laid.board if laid else no_instance

    def forward(g: Layable, cycle: Segments) -> Segments:
        laid = compose(tiles, g)
        return draw_cycle(gadget, laid, cycle) if laid else frozenset()

    def back(g: Layable, solution: Segments) -> Segments:
        laid = compose(tiles, g)
        return crossings(laid, solution) if laid else frozenset()

    source = DIRECTED if tiles.directed else FORCED_SIDE_EDGES if tiles.forced else MAX_DEGREE_3
    return Reduction(
        gadget.name,
        source,
        build,
        "bijection" if gadget.unique else "solvability",
        forward=None if gadget.routes is None else forward,
        back=back,
        size=lambda g: max(source.size(g) * tiles.shape[0] * tiles.shape[1], smallest),
    )


def compose(tiles: TileSet, g: Layable) -> Composition | None:
    """Tiles whose connections are the graph's, or None if a cycle could not pass some vertex.

    A spare exit faces a closed side or the border, so it may have either direction.
    """
    if isinstance(g, ForcedGraph) != tiles.forced:
        raise BadInput("tiles with a forced exit need a graph with forced edges, and others none")
    forced = {}
    if isinstance(g, ForcedGraph):
        forced = {v: heading(v, end) for v, end in g.forced}
        g = g.graph
    if isinstance(g, DirectedGraph) != tiles.directed:
        raise BadInput(
            "directed tiles need a directed graph, and undirected tiles an undirected one"
        )
    check_symmetries(tiles)
    types = {v: _vertex_type(g, v) for v in g.vertices}
    if any(g.degree(v) > 3 for v in types):
        raise BadInput("a tile has three exits, so no vertex may have degree 4")
    if any(g.degree(v) < 2 or not need.ins or not need.outs for v, need in types.items()):
        return None
    closed, offers = closed_sides(GridGraph(g.rows, g.cols, g.edges)), _offers(tiles)
    if tiles.plain:
        poses = [_fitting(offers, need, closed[v]) for v, need in types.items()]
    else:
        poses = [pose_at(tiles, v, need, closed[v], forced.get(v)) for v, need in types.items()]
    return Composition(
        tiles, tuple(tuple(poses[i : i + g.cols]) for i in range(0, len(poses), g.cols))
    )


def _vertex_type(g: Spanning, v: Cell) -> VertexType:
    ins = frozenset(side for side in Side if g.leads(v.step(side), v))
    return VertexType(ins, frozenset(side for side in Side if g.leads(v, v.step(side))))


def _offers(tiles: TileSet) -> Mapping[VertexType, Pose]:
    """The first pose that gives each type of vertex."""
    offers: dict[VertexType, Pose] = {}
    for pose in tiles.poses:
        tile = tiles.tiles[pose.tile]
        ins, outs = (frozenset(map(pose.side, sides)) for sides in (tile.ins, tile.outs))
        offers.setdefault(VertexType(ins, outs), pose)
    return offers


def _fitting(offers: Mapping[VertexType, Pose], need: VertexType, closed: Side) -> Pose:
    for offer, pose in offers.items():
        if (
            need.ins <= offer.ins
            and need.outs <= offer.outs
            and closed not in offer.ins | offer.outs
        ):
            return pose
    ins, outs = (", ".join(sorted(s.name for s in sides)) for sides in (need.ins, need.outs))
    exits = f"the exits {ins}" if ins == outs else f"ways in {ins} and ways out {outs}"
    raise BadInput(f"no tile has {exits} in any pose that its set allows")


def _check_cover(tiles: TileSet) -> None:
    """Refuse a set that leaves some vertex of degree 3 without a tile."""
    if not tiles.plain:
        pattern(tiles)
        return
    offers = _offers(tiles)
    for vertex, closed, _ in needs(tiles):
        _fitting(offers, vertex, closed)
