"""Each claim that holds is shown to fail on a wrong construction, or when it is made stronger."""

from dataclasses import replace
from itertools import combinations
from typing import Annotated

import pytest

from alone import ENGINES, refutation
from lemmata import (
    ALL_OR_NOTHING,
    Cell,
    GridGraph,
    Natural,
    Positive,
    Side,
    Solved,
    assume,
    audit,
    claim,
    edge,
    segments_of,
)
from lemmata_spec.ascii import read_board
from lemmata_spec.icewalk import claims, claims_ours, construction
from lemmata_spec.icewalk.construction import COMPACT, PRINTED
from lemmata_spec.tiles import orientation
from lemmata_spec.tmetacell import (
    claims_graphs,
    claims_nothing,
    claims_remlen,
    claims_shading,
    regions,
)
from lemmata_spec.tmetacell.regions import RegionLoop


@claim("variant/gap-4")
def gap_4(n: Positive, a: Natural, b: Natural, s: Natural, t: Natural) -> bool:
    assume(a < b and s < n and t < n)
    return PRINTED.y(n, b, t) - PRINTED.y(n, a, s) >= 4


@claim("variant/order-both-ways")
def order_both_ways(g: GridGraph) -> bool:
    dry = PRINTED.dry_cells(g)
    pairs = combinations(g.vertices, 2)
    return all((a.row < b.row) == (dry[a].row < dry[b].row) for a, b in pairs)


@claim("variant/in-line-is-adjacent")
def in_line_is_adjacent(g: GridGraph) -> bool:
    dry = PRINTED.dry_cells(g)
    pairs = combinations(g.vertices, 2)
    return all(bool(construction.track(dry[a], dry[b])) == ((a, b) in g.edges) for a, b in pairs)


@claim("variant/tracks-are-grid-edges")
def tracks_are_grid_edges(g: GridGraph) -> bool:
    dry = PRINTED.dry_cells(g)
    tracks = claims.consecutive(list(dry.values()))
    beside = [(a, a.step(Side.E)) for a in g.vertices if a.col + 1 < g.cols]
    return all(edge(dry[a], dry[b]) in tracks for a, b in beside)


@claim("variant/two-leaves-suffice")
def two_leaves_suffice(case: RegionLoop) -> bool:
    assume(case.is_solution)
    return all(len(regions.leaves(region)) < 2 for region in case.visited)


@claim("variant/dead-means-leaf-rich")
def dead_means_leaf_rich(case: RegionLoop) -> bool:
    assume(case.is_solution)
    return all(regions.is_leaf_rich(r) for r in case.board.regions if r not in case.visited)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    "variant",
    [
        gap_4,
        order_both_ways,
        in_line_is_adjacent,
        tracks_are_grid_edges,
        two_leaves_suffice,
        dead_means_leaf_rich,
    ],
    ids=lambda variant: variant.id,
)
def test_each_engine_alone_refutes_each_false_variant_of_a_central_lemma(engine, variant):
    assert variant.evaluate(refutation(engine, variant)) is False


NO_V = replace(PRINTED, x=lambda r, j, v: j * (2 * r + 1) + 1)
NO_H = replace(PRINTED, y=lambda c, i, h: i * (2 * c + 1) + 1)
CRAMPED = replace(PRINTED, x=lambda r, j, v: j * (2 * r - 1) + 2 * v + 1)
OVERLAPPING = replace(PRINTED, x=lambda r, j, v: j + 2 * v)
NARROW = replace(PRINTED, width=lambda r, c: 2 * r * c - 1)
WIDE = replace(PRINTED, width=lambda r, c: c * (2 * r + 2))
SLIPPED = replace(COMPACT, x=lambda r, j, v: j * r + v, width=lambda r, c: c * r - 1)


@pytest.mark.parametrize(
    ("id", "module", "name", "wrong"),
    [
        ("icewalk/component-index", claims, "vertical_index", construction.horizontal_index),
        ("icewalk/bounds", claims, "PRINTED", NARROW),
        ("icewalk/area", claims, "PRINTED", WIDE),
        ("icewalk/board", claims, "PRINTED", WIDE),
        ("icewalk/order", claims, "PRINTED", OVERLAPPING),
        ("icewalk/lemma-2.1", claims, "PRINTED", OVERLAPPING),
        ("icewalk/gap", claims, "PRINTED", CRAMPED),
        ("icewalk/lemma-2.2", claims, "PRINTED", CRAMPED),
        ("icewalk/lemma-2.3", claims, "PRINTED", NO_H),
        ("icewalk/lemma-2.4", claims, "PRINTED", NO_V),
        ("icewalk/lemma-2.5", claims, "PRINTED", NO_V),
        ("icewalk/lemma-2.6", claims, "ICEWALK", CRAMPED.reduction("cramped")),
        ("icewalk/any-degree", claims_ours, "UNBOUNDED", CRAMPED.reduction("cramped")),
        ("icewalk/compact", claims_ours, "ICEWALK_COMPACT", claims_ours.NARROWER),
        ("icewalk/compact-bounds", claims_ours, "COMPACT", SLIPPED),
        ("icewalk/compact-area", claims_ours, "COMPACT", SLIPPED),
        ("icewalk/compact-gap", claims_ours, "COMPACT", SLIPPED),
        ("tmetacell/complement-degrees-repaired", claims_graphs, "complement", lambda g: g),
        ("tmetacell/orientation", claims_graphs, "orient", lambda h: sorted(h.edges)),
        ("tmetacell/spare-exit-repaired", orientation, "complement", lambda g: g),
        ("tmetacell/crosses-twice-repaired", regions, "solves", lambda board, loop: True),
        ("tmetacell/lemma-2.3", regions, "solves", lambda board, loop: True),
        (
            "tmetacell/four-gadgets-repaired",
            claims_remlen,
            "FOUR_TYPES",
            claims_remlen.FOUR_TYPES[:3],
        ),
        (
            "tmetacell/remlen-shading-repaired",
            claims_shading,
            "REMLEN_SHADED",
            replace(claims_shading.REMLEN_SHADED, back=lambda g, solution: g.edges),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_shipped_claim_catches_a_wrong_construction(monkeypatch, id, module, name, wrong):
    monkeypatch.setattr(module, name, wrong)
    assert audit(id, jobs=1, engines=list(ENGINES)).findings[0].verdict == "refuted"


def test_the_repair_of_the_enclosed_cell_rests_on_rule_3(monkeypatch):
    board = read_board(ALL_OR_NOTHING, "abbd\nbcbd\nbbbe")
    loop = [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (1, 1)]
    case = {"case": RegionLoop(board, segments_of([Cell(*cell) for cell in loop]))}
    assert {fault.rule for fault in board.violations(case["case"].loop)} == {"unused-touch"}
    assert claims_nothing.enclosed_cell_repaired.evaluate(case) is None
    monkeypatch.setattr(regions, "solves", lambda board, loop: True)
    assert claims_nothing.enclosed_cell_repaired.evaluate(case) is False


def test_lemma_2_6_catches_a_solution_that_no_cycle_explains():
    mutant = NO_V.reduction("no-v")

    @claim("variant/no-v")
    def way_back(solved: Annotated[Solved, mutant]) -> bool:
        return mutant.keeps(solved)

    graph = refutation("exhaustive", way_back)["solved"].graph
    assert graph == GridGraph(2, 2, [((0, 0), (0, 1)), ((1, 0), (1, 1))])
