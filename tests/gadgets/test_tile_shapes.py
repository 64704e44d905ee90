"""Tiles that are even or oblong, have exits off centre, a forced exit, or colours."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from gadget_kinds import ALL_KINDS, MAZE, gadget_text, tile_set
from gadget_oracles import BUDGET, against_whole_boards, fits_a_window, random_solutions

from lemmata import (
    FORCED_SIDE_EDGES,
    ForcedGraph,
    GridGraph,
    all_edges,
    compose,
    fuzz,
    hamiltonian_cycles,
    solutions,
)
from lemmata.domains import domain_of
from lemmata.effort import Effort
from lemmata.formats.instances import instance_to_json, read_instance
from lemmata.gadgets import check_gadget
from lemmata.gadgets.prover import CaseLimits, Prover
from lemmata.shards import Runner
from lemmata_checkers import gadgets as trusted
from lemmata_checkers.board import Board
from lemmata_checkers.codec import dump
from lemmata_checkers.description import Square
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.grid import Side, all_cells
from lemmata_checkers.tiles import Composition, Pose, Tile, TileSet, ports
from lemmata_spec.gadget_file import read_gadget, write_gadget
from lemmata_spec.tiles.composing import gadget_reduction
from lemmata_spec.tiles.gadget import Gadget
from lemmata_spec.verify import verify

# Each exit lies just clockwise of the centre of its side, so a copy fits beside a mirrored one.
PINWHEEL = "exits: W1, E2, S1|#### ..## #s.. #.##"
OBLONG = "exits: W, E, S|##### ..s.. ##.##", "exits: N, E, S|##.## ##s.. ##.##"
FORCED = "exits: W, E, S;forced: E|### .ss #.#"
TWO_CYCLES = GridGraph(3, 4, frozenset(all_edges(3, 4)) - {((1, 0), (1, 1)), ((1, 2), (1, 3))})


def quick(tiles):
    return check_gadget(tiles, effort="quick")


@pytest.mark.parametrize(
    "tiles",
    [
        tile_set("maze", PINWHEEL, symmetries="turn, mirror"),
        tile_set("maze", f"colour: black;{PINWHEEL}", symmetries="turn, mirror"),
        tile_set("maze", *OBLONG),
    ],
)
def test_the_tiles_are_proved_and_give_a_reduction_whose_exits_line_up(tiles):
    result = quick(tiles)
    assert (result.verdict, result.unique) == ("proved", True)
    assert "one to one" in verify(json.loads(json.dumps(result.certificate)), kinds=ALL_KINDS)
    gadget = Gadget("t", tiles, routes=result.routes)
    assert read_gadget(write_gadget(gadget), ALL_KINDS) == gadget
    reduction = gadget_reduction(gadget)
    cycles = [reduction.back(TWO_CYCLES, s) for s in solutions(reduction.build(TWO_CYCLES))]
    assert Counter(cycles) == Counter(hamiltonian_cycles(TWO_CYCLES))


@pytest.mark.parametrize(
    ("tiles", "reason"),
    [
        (tile_set("maze", PINWHEEL), "exits line up"),
        (tile_set("maze", OBLONG[0]), "closed side E"),
        (tile_set("maze", FORCED), "forced exit W"),
        (tile_set("maze", "exits: W, E, S;forced: S|### .s. #s#"), "turns in every tile"),
    ],
)
def test_a_set_that_cannot_stand_for_every_graph_gives_no_reduction(tiles, reason):
    result = quick(tiles)
    assert (result.verdict != "refuted", reason in result.reason) == (True, True)
    with pytest.raises(BadInput, match=reason):
        gadget_reduction(Gadget("t", tiles))


def test_a_forced_exit_is_proved_once_it_is_declared_and_the_refutation_says_so():
    result = quick(tile_set("maze", FORCED.partition("|")[2]))
    assert (result.verdict, "`forced: E`" in result.reason) == ("refuted", True)
    result = quick(tile_set("maze", FORCED, symmetries="turn, mirror"))
    assert (result.verdict, result.paths) == ("proved", {"W-E": 1, "E-S": 1})
    assert "cycle that uses the forced exits" in result.reason


def test_forced_tiles_reduce_from_graphs_with_forced_side_edges():
    tiles = tile_set("maze", FORCED, symmetries="turn, mirror")
    reduction = gadget_reduction(Gadget("t", tiles, routes=quick(tiles).routes))
    counts = Counter()
    choices = list(domain_of(ForcedGraph, Effort.QUICK).expand(TWO_CYCLES))
    for graph in Random(0).sample(choices, 40):
        cycles = [reduction.back(graph, s) for s in solutions(reduction.build(graph))]
        assert Counter(cycles) == Counter(reduction.source.witnesses(graph))
        counts[len(cycles)] += 1
    assert counts[0] and counts[1]
    with pytest.raises(BadInput, match="forced edges"):
        compose(tiles, TWO_CYCLES)


@pytest.mark.ci
def test_the_fuzzer_passes_forced_tiles_and_catches_tiles_that_force_nothing():
    for rows, verdict in ("### .ss #.#", "exhaustive"), ("### .s. #.#", "refuted"):
        tiles = tile_set("maze", f"exits: W, E, S;forced: E|{rows}", symmetries="turn, mirror")
        reduction = gadget_reduction(Gadget("t", tiles))
        assert fuzz(reduction, effort="quick", runner=Runner(1)).verdict == verdict


def test_a_drawn_graph_takes_the_side_edges_that_every_cycle_uses():
    ladder = read_instance("o-o-o\n| | |\no-o-o", FORCED_SIDE_EDGES)
    assert ladder.forced == {((0, 1), (0, 0)), ((1, 1), (1, 0))}
    assert (
        read_instance(json.dumps(instance_to_json(ladder, FORCED_SIDE_EDGES)), FORCED_SIDE_EDGES)
        == ladder
    )
    with pytest.raises(BadInput, match="no side edge to a vertex of degree 2"):
        read_instance("o-o-o-o-o\n| | | | |\no-o-o-o-o", FORCED_SIDE_EDGES)
    with pytest.raises(BadInput, match="needs a forced side edge"):
        ForcedGraph(ladder.graph, {((0, 1), (1, 1)), ((1, 1), (1, 0))})


def test_an_exit_that_the_rules_do_not_force_is_refuted():
    result = quick(tile_set("maze", "exits: W, E, S;forced: E|### .s. #.#"))
    assert (result.verdict, [state.name for state in result.survivors]) == ("refuted", ["S-W"])
    assert "through its forced exit" in verify(result.certificate, kinds=ALL_KINDS)


def test_the_checker_wants_both_directions_of_the_bypass_ruled_out():
    data = quick(tile_set("maze", FORCED)).certificate
    for index in (i for i, goal in enumerate(data["goals"]) if goal[1] == "PASSES"):
        fewer = {key: data[key][:index] + data[key][index + 1 :] for key in ("goals", "arguments")}
        with pytest.raises(Rejected, match="every forced exit"):
            trusted.check_gadget(data | fewer, ALL_KINDS)


def test_a_proof_of_three_ways_is_no_proof_of_a_forced_exit_nor_the_reverse():
    free = quick(tile_set("maze", "### .s. #.#")).certificate
    free["tiles"]["tiles"][0]["forced"] = "E"
    with pytest.raises(Rejected, match="avoids the forced exit"):
        trusted.check_gadget(free, ALL_KINDS)
    forced = quick(tile_set("maze", FORCED)).certificate
    del forced["tiles"]["tiles"][0]["forced"]
    with pytest.raises(Rejected, match="no path is listed"):
        trusted.check_gadget(forced, ALL_KINDS)


def test_colours_are_used_and_a_proof_with_them_does_not_hold_without():
    # The stars must be even in number, which they are only because every cycle is.
    pair = (f"colour: {colour};exits: W, E, S|### .s. #.#" for colour in ("black", "white"))
    result = quick(tile_set("even", *pair))
    assert (result.verdict, "alternate colours" in result.reason) == ("proved", True)
    for tile in result.certificate["tiles"]["tiles"]:
        del tile["colour"]
    with pytest.raises(Rejected):
        trusted.check_gadget(result.certificate, ALL_KINDS)


def test_tiles_that_do_not_fit_are_no_composition():
    tiles = tile_set("maze", PINWHEEL, symmetries="turn, mirror")
    Composition(tiles, ((Pose(), Pose(mirrored=True)),))
    with pytest.raises(BadInput, match="line up"):
        Composition(tiles, ((Pose(), Pose()),))


def test_a_plain_tile_is_stored_as_it_always_was():
    assert dump(tile_set("maze", "exits: W1, E, S1|### .s. #.#").tiles[0]).keys() == {
        *("board", "rim", "ins", "outs")
    }


@pytest.mark.parametrize(
    ("tile", "message"),
    [
        ("exits: W, E, S|.... .... .... ....", "no centre"),
        ("exits: W3, E, S|... ... ...", "beyond the end"),
        ("exits: W2, E, S0|... ... ...", "share a corner"),
        ("exits: W0, W1, E, S|... ... ...", "given twice"),
        ("exits: W, E, S;forced: N|... ... ...", "one of the exits"),
        ("in: W;out: E, S;forced: W|... ... ...", "no direction"),
        ("exits: W, E, S;colour: red|... ... ...", "black, white"),
    ],
)
def test_a_tile_that_makes_no_sense_is_refused(tile, message):
    with pytest.raises(BadInput, match=message):
        read_gadget(gadget_text("maze", tile), ALL_KINDS)


def random_set(random):
    """Mazes whose border is mostly barred, so that many of them are sound."""
    rows, cols = random.choice([(4, 4), (4, 4), (3, 4), (4, 3), (3, 3)])
    coloured = random.random() < 0.4

    def tile(colour):
        exits = frozenset(random.sample(list(Side), 3))
        lengths = {side: (rows, cols)[side in (Side.N, Side.S)] for side in Side}
        offsets = frozenset((s, random.randrange(1, lengths[s] - 1)) for s in Side if s in exits)
        blank = Tile(Board(MAZE, [[Square()] * cols] * rows), frozenset(), exits, exits, offsets)
        border = {cell for cell, _ in ports((rows, cols))} - set(map(blank.exit_cell, exits))
        grounds = {
            cell: "#" if cell in border and random.random() < 0.9 else random.choice("..s")
            for cell in all_cells(rows, cols)
        }
        forced = random.choice([None, None, min(exits, key=str)])
        if forced and random.random() < 0.8:
            grounds[blank.exit_cell(forced)] = "s"
        board = Board(MAZE, [[Square(grounds[r, c]) for c in range(cols)] for r in range(rows)])
        return replace(blank, board=board, forced=forced, colour=colour if coloured else None)

    tiles = tuple(map(tile, ["black", "white"][: random.choice([1, 2])]))
    return TileSet(tiles, True, random.random() < 0.7)


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.ci)])
def test_whole_boards_bear_out_every_window_and_every_proof(seed):
    random, proved, solved = Random(seed), 0, 0
    while proved < 4 + 20 * seed or not solved:
        tiles = random_set(random)
        prover = Prover(tiles, 30, BUDGET, CaseLimits(2, 2, 40))
        prover.learn()
        prover.rule_out_strays()
        for laid, drawing in random_solutions(tiles, random, 2):
            assert fits_a_window(prover.facts, laid, drawing, random)
        if prover.confined and (result := check_gadget(tiles, refute=False)).verdict == "proved":
            boards, fault = against_whole_boards(result, random, each=2)
            assert fault is None
            proved, solved = proved + 1, solved + boards
