"""Layout.v beside the spec's orientation and layout."""

from collections.abc import Callable, Iterator
from itertools import product
from random import Random

from lemmata_checkers.graphs import DirectedGraph, GridGraph
from lemmata_checkers.grid import Segments, all_edges
from lemmata_checkers.tiles import Composition, TileSet
from lemmata_proofs.agreement import Case, Comparison, Theorem, term
from lemmata_proofs.fronts import tiling
from lemmata_proofs.fronts.cases import near_tours
from lemmata_proofs.fronts.tiling_cases import Arcs, at_random, both_ways, graph_of, graphs, toured
from lemmata_spec.hamiltonian import DEGREES_2_AND_3, Toured
from lemmata_spec.tiles import orientation
from lemmata_spec.tiles.composing import compose
from lemmata_spec.tmetacell import GADGETS, claims_framework, claims_graphs as claims

FRONT = "Layout"


def theorems() -> list[Theorem]:
    random = Random(0)
    tileable = [(r, c, both_ways(edges)) for r, c, edges in _tileable(random)]
    any_degree = list(graphs(random, False))

    def on_graphs(
        name: str, coq: str, python: Callable[[GridGraph], object], covers: object
    ) -> Comparison:
        function = f"""fun '(r, c, g) => let H := missing r c g in
            let arcs := orientation r c H in {coq}"""
        return Comparison(name, tileable, function, lambda *x: python(GridGraph(*x)), [covers])

    degrees = Comparison(
        "degrees",
        any_degree,
        "fun '(r, c, g) => (holds (tileable r c g), map (fun u => (u, valence g u)) (cells r c))",
        lambda *case: _degrees(GridGraph(*case)),
    )
    h = on_graphs("H", "H", lambda g: orientation.complement(g).edges, orientation.complement)
    arcs = on_graphs(
        "the orientation",
        "arcs",
        lambda g: _once(orientation.orient(orientation.complement(g))),
        orientation.orient,
    )
    spare = on_graphs(
        "spare exits",
        "flat_map (fun u => map (pair u) (spare r c g arcs u)) (cells r c)",
        lambda g: [(v, v.step(side)) for v, side in orientation.spare_exits(g).items()],
        orientation.spare_exits,
    )
    closed = on_graphs(
        "closed sides",
        "map (fun u => (u, closed r c g arcs u)) (cells r c)",
        lambda g: [(v, v.step(side)) for v, side in orientation.closed_sides(g).items()],
        orientation.closed_sides,
    )

    def each(directed: bool, cases: list[Case]) -> Callable[[], list[Case]]:
        return lambda: [(graph_of(directed, *case),) for case in cases]

    def tours() -> list[Case]:
        return [
            (Toured(GridGraph(r, c, edges), lines),) for r, c, edges, lines in near_tours(random)
        ]

    def layout(directed: bool) -> Theorem:
        cases = [*(tour[:3] for tour in toured(random, directed)), *graphs(random, directed)]
        for r, c, edges in list(_tileable(random))[8:20:3]:
            cases.append((r, c, at_random(random, edges) if directed else both_ways(edges)))
        cases = [x for x in cases if max(map((g := graph_of(directed, *x)).degree, g.vertices)) < 4]
        compared = [tiling.source(random, directed), _laying(directed, cases)]
        claim = claims_framework.layout_directed if directed else claims_framework.layout
        return Theorem(claim, "layout", compared, each(directed, cases))

    cycles, graph = [degrees, tiling.cycles(random, False)], each(False, tileable)
    return [
        Theorem(claims.min_degree_repaired, "min_degree_repaired", cycles, tours),
        Theorem(
            claims.complement_degrees_repaired, "complement_degrees_repaired", [degrees, h], graph
        ),
        Theorem(claims.orientation, "oriented", [degrees, h, arcs], graph),
        Theorem(claims.spare_exit_repaired, "spare_exit_repaired", [degrees, spare, closed], graph),
        layout(False),
        layout(True),
    ]


def _laying(directed: bool, cases: list[Case]) -> Comparison:
    """Each shipped set, shrunk to tiles of one cell that have its ways through and a number."""
    sets = [x.tiles for x in GADGETS.values() if x.tiles.directed == directed]
    shrunk = [[_ways(tiles, number) for number in range(len(tiles.poses))] for tiles in sets]
    distinct = [ways for i, ways in enumerate(shrunk) if ways not in shrunk[:i]]

    def laid(r: int, c: int, arcs: Arcs) -> list[Case]:
        found = ((tiles, compose(tiles, graph_of(directed, r, c, arcs))) for tiles in sets)
        return [
            (distinct.index(ways), True, *_poses(*x)) for ways, x in zip(shrunk, found, strict=True)
        ]

    return Comparison(
        "the layout",
        cases,
        f"""let number {{A}} (l : list A) := combine (range (Z.of_nat (length l))) l in
            let sets := map (fun '(i, set) =>
                let tiles := map (fun '(k, ways) => Build_tile [((k, 0), ("."%char, []))] []
                    (map (fun '(a, b) => [(a, (0, 0)); ((0, 0), b)]) ways)) (number set) in
                (i, holds (covers {directed} 1 1 tiles), tiles)) (number {term(distinct)}) in
            fun '(r, c, g) => map (fun '(i, covered, tiles) =>
                let at_ := tile_at 1 1 tiles r c g in
                let all := if holds (passable r c g) then cells r c else [] in
                let near := flat_map (fun u => map (pair u) (beside u)) all in
                (i, covered,
                 flat_map (fun u => map (fun p => (u, fst (fst p))) (squares (at_ u))) all,
                 select (fun a => leads 1 1 at_ (fst a) (snd a)) near)) sets""",
        laid,
        [compose, GADGETS, Composition.graph],
    )


def _ways(tiles: TileSet, number: int) -> list[Case]:
    return [(a.value, b.value) for a, b in tiles.copies[tiles.poses[number]].ways]


def _poses(tiles: TileSet, laid: Composition | None) -> Case:
    if laid is None:
        return [], []
    g = laid.graph
    arcs = g.arcs if isinstance(g, DirectedGraph) else both_ways(g.edges)
    return [(v, tiles.poses.index(laid.poses[v.row][v.col])) for v in g.vertices], arcs


def _degrees(g: GridGraph) -> Case:
    return DEGREES_2_AND_3.admits(g), [(v, g.degree(v)) for v in g.vertices]


def _once(arcs: list[Case]) -> list[Case]:
    if len(set(arcs)) < len(arcs):
        raise ValueError("an arc is listed twice")
    return arcs


def _tileable(random: Random) -> Iterator[tuple[int, int, Segments]]:
    """Edges are taken from the grid while degrees stay above 1, so H has paths and cycles."""
    for (r, c), _ in product(
        [(2, 2), (2, 4), (3, 3), (3, 4), (4, 3), (4, 4), (4, 5), (5, 5), (6, 4)], range(4)
    ):
        edges = set(all_edges(r, c))
        for line in random.sample(sorted(edges), len(edges)):
            ends = [sum(end in e for e in edges) for end in line]
            if min(ends) > 2 and (max(ends) == 4 or random.random() < 0.7):
                edges.remove(line)
        if DEGREES_2_AND_3.admits(GridGraph(r, c, frozenset(edges))):
            yield r, c, frozenset(edges)
