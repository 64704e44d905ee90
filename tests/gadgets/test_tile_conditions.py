"""Conditions on tiles: in windows, along routes and under turning, against whole boards."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from gadget_kinds import TEE
from gadget_oracles import BUDGET, against_whole_boards, fits_a_window, random_solutions

from lemmata import quantities as q
from lemmata.gadgets import check_gadget
from lemmata.gadgets.laying import laid_along_cycles, laid_at_random
from lemmata.gadgets.prover import CaseLimits, Prover
from lemmata_checkers import gadgets as trusted
from lemmata_checkers.board import Board, LoopKind, no_crossing, unvisited
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.description import Coverage, Description, Square
from lemmata_checkers.encoding.circuit import Circuit
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.gadgets.bounds import Bounds
from lemmata_checkers.gadgets.conditions import Laid, check_conditions
from lemmata_checkers.gadgets.facts import Facts
from lemmata_checkers.gadgets.routes import walk_of
from lemmata_checkers.grid import Cell, Side, Violation, all_cells, all_edges, edge
from lemmata_checkers.loops import segments_of
from lemmata_checkers.measuring import Measurer, unmet
from lemmata_checkers.puzzles import KINDS
from lemmata_checkers.tiles import Pose, Route, Tile, TileSet, ports
from lemmata_spec.ascii import read_board
from lemmata_spec.small_loops import outline
from lemmata_spec.tiles.gadget import Gadget, draw_cycle
from random_conditions import is_x, random_condition, random_quantity


@pytest.fixture(autouse=True)
def rules_and_description_agree(monkeypatch):
    """They do by construction, and comparing them for each kind would take most of the time."""
    monkeypatch.setattr("lemmata.gadgets.checking.check_kind", lambda kind: kind)
    monkeypatch.setattr("lemmata.gadgets.checking.compared", lambda result, *_, **__: result)


def rules(board, loop):
    yield from unvisited((c for c in board.cells if board[c].ground == "s"), loop, "star")
    if any(board[cell].ground == "#" for cell in loop) or any(unmet(board, segments_of(loop))):
        yield Violation("own", "it breaks a rule")


def maze(walled=False, **more):
    """`s` must be visited and `#` is barred."""
    more = {"turned": lambda s: s, "mirrored": lambda s: s} | more
    description = Description(
        must_visit=lambda s: s.ground == "s", barred=lambda s: s.ground == "#", **more
    )
    return LoopKind("own", "Own", (no_crossing, rules), description, ".s#xy", walled=walled)


def at_y(*conditions):
    return {"around_square": lambda square: conditions * (square.ground == "y")}


def tiles_of(kind, rows, rim=()):
    return TileSet((Tile(read_board(kind, rows.replace(" ", "\n")), frozenset(rim)),))


def random_set(rng, corners):
    condition, inner = random_condition(rng, rng.randint(0, 2)), random_quantity(rng, 0)
    hooks = rng.choice(
        [at_y(condition)] * 3
        + [{"around_wall": lambda side: [condition]}]
        + [{"in_region": lambda _: [q.InRegion(inner) <= 2]}]
        + [{"in_region": lambda _: [q.InRegion(inner) >= 1]}]
    )
    grounds = [rng.choice(corners if g == "#" else "..xyy") for g in TEE.replace(" ", "")]
    grounds[4] = "s"
    squares = [list(map(Square, grounds[i : i + 3])) for i in (0, 3, 6)]
    walls = [pair for pair in all_edges(3, 3) if rng.random() < 0.15]
    density = rng.choice([0, 0.2, 1])
    rim = frozenset(port for port in ports(3) if rng.random() < density)
    return TileSet((Tile(Board(maze(True, **hooks), squares, walls), rim),), rng.random() < 0.8)


SIZES = [1, pytest.param(8, marks=pytest.mark.ci)]


@pytest.mark.parametrize("size", SIZES)
def test_every_real_solution_is_a_model_of_its_windows(size):
    rng, tried = Random(size), 0
    while tried < 40 * size:
        prover = Prover(random_set(rng, "##.xy"), 30, BUDGET, CaseLimits(1, 1, 10))
        if rng.random() < 0.3:
            prover.learn()
        for laid, drawing in random_solutions(prover.facts.tiles, rng, 3):
            tried += 1
            assert fits_a_window(prover.facts, laid, drawing, rng)


@pytest.mark.parametrize("seed", range(10))
def test_bounds_enclose_the_value_and_meet_where_all_is_known(seed):
    rng, exact = Random(seed), 0
    while exact < 120:
        facts = Facts(random_set(rng, ".xy"), 30)
        laid = laid_at_random(facts.tiles, 2, 2, rng)
        drawing = outline(face for face in all_cells(5, 5) if rng.random() < 0.5)
        measurer = Measurer(laid.board, lambda c, side, d=drawing: edge(c, c.step(side)) in d)
        around = {Cell(r, c): None for r in range(-2, 4) for c in range(-2, 4)}
        every = around | {place: laid.poses[place.row][place.col] for place in all_cells(2, 2)}
        some = {place: at for place, at in every.items() if place == (0, 0) or rng.random() < 0.5}
        for places in every, some:
            bounds = Bounds(
                Circuit(ClauseView({})), Laid(facts, places, dict.fromkeys(drawing, TRUE)), 40
            )
            for _ in range(60):
                of, cell = random_quantity(rng, rng.randint(0, 2)), rng.choice(all_cells(3, 3))
                cap, value = rng.randint(1, 9), measurer.value(of, cell)
                low, high = (bounds.digits(of, cell, cap, h).count(TRUE) for h in (False, True))
                assert low <= value and high >= min(value, cap)
                vague = any(name in repr(of) for name in ("Inside", "InRegion", "Stretch"))
                if places is every and (not vague or isinstance(of, q.Stretch)):
                    assert min(low, cap) == min(high, cap)
                    exact += 1


def test_slitherlink_solutions_are_models_of_their_windows_in_every_pose():
    rng, tried, kind = Random(0), 0, KINDS["slither"]
    while tried < 15:
        faces = [[Square(".", rng.choice([None, None, 1, 2, 3])) for _ in "ab"] for _ in "ab"]
        board = Board(kind, [*([*row, Square()] for row in faces), [Square()] * 3])
        prover = Prover(TileSet((Tile(board),), mirror=True), 30, BUDGET, CaseLimits(1, 1, 10))
        assert not prover.facts.tiles.turn or not board.clues
        for laid, drawing in random_solutions(prover.facts.tiles, rng, 2):
            tried += 1
            assert fits_a_window(prover.facts, laid, drawing, rng)


def straight_routes(tiles):
    ends = ((i, *map(t.exit_cell, way)) for i, t in enumerate(tiles.tiles) for way in t.ways)
    return frozenset(Route(i, (a, Cell(1, 1), b)) for i, a, b in ends if a < b)


@pytest.mark.parametrize("size", SIZES)
def test_accepted_routes_meet_every_condition_on_whole_boards(size):
    rng, accepted, rejected = Random(size), 0, 0
    while accepted < 20 * size:
        facts = Facts(random_set(rng, "##.xy"), 30)
        tiles, routes = facts.tiles, straight_routes(facts.tiles)
        try:
            check_conditions(facts, [(i, tuple(walk_of(tiles.tiles[i], c))) for i, c in routes])
        except Rejected:
            rejected += 1
            continue
        accepted += 1
        for shape in (2, 2), (3, 4):
            for laid, cycle in laid_along_cycles(tiles, *shape, 4, rng):
                assert not any(
                    unmet(laid.board, draw_cycle(Gadget("", tiles, routes=routes), laid, cycle))
                )
    assert rejected > accepted // 3


@pytest.mark.ci
def test_whole_boards_bear_out_every_proof():
    rng = Random(0)
    results = (check_gadget(random_set(rng, "#"), refute=False) for _ in range(1000))
    for result in islice((r for r in results if r.verdict == "proved" and r.complete), 6):
        assert against_whole_boards(result, rng, each=1)[1] is None


def nothing_beyond(self, cell):
    return self.places.get(self.tiles.locate(cell)[0]) is not None


@pytest.mark.ci
@pytest.mark.parametrize(
    ("target", "mutant", "test"),
    [
        ("Laid.holds", nothing_beyond, test_every_real_solution_is_a_model_of_its_windows),
        ("Laid.holds", nothing_beyond, test_accepted_routes_meet_every_condition_on_whole_boards),
        ("_merging", lambda tile: (), test_every_real_solution_is_a_model_of_its_windows),
        (
            "Routed._never",
            lambda *_: True,
            test_accepted_routes_meet_every_condition_on_whole_boards,
        ),
        (
            "_Cases._leaves",
            lambda *_: object(),
            test_accepted_routes_meet_every_condition_on_whole_boards,
        ),
    ],
)
def test_the_trials_on_whole_boards_catch_a_checker_that_is_wrong(
    monkeypatch, target, mutant, test
):
    monkeypatch.setattr(f"lemmata_checkers.gadgets.conditions.{target}", mutant)
    with pytest.raises(AssertionError):
        test(20)


def test_a_set_is_called_symmetric_only_if_turning_keeps_each_condition():
    def symmetric(*conditions, **more):
        return Facts(tiles_of(maze(**at_y(*conditions), **more), "### xsy #.#"), 30).tiles.turn

    beside_x = [q.beside(side, q.VISITED.where(is_x)) for side in Side]
    assert symmetric(q.total(map(q.Arm, Side)) >= 1, q.total(beside_x) <= 1, q.Stretch() >= 0)
    assert symmetric(*(q.Along(side, q.TURNS) <= 9 for side in Side))
    for lopsided in q.Arm(Side.N), q.leaves(Side.E), q.Inside(), q.Along(Side.S, q.TURNS):
        assert not symmetric(lopsided <= 9)
    assert not symmetric(q.total(beside_x[1:]) <= 1)
    assert not symmetric(around_wall=lambda side: [q.leaves(Side.N)])
    assert not symmetric(in_region=lambda _: [q.InRegion(q.leaves(Side.N)) <= 9])
    swap = {Square("x"): Square(), Square(): Square("x")}
    assert not symmetric(q.total(beside_x) <= 1, turned=lambda s: swap.get(s, s))


def test_conditions_with_a_direction_are_not_moved_unturned():
    kind = maze(**at_y(q.leaves(Side.W) | q.UNVISITED), turned=None)
    with pytest.raises(BadInput, match="how its clues turn"):
        check_gadget(tiles_of(kind, "### .sy #.#"))


def test_a_crossing_that_only_the_two_tiles_together_forbid_is_ruled_out():
    # The loop never passes from a `y` to another, so it does not cross at the corners.
    apart = (~(q.leaves(s) & q.beside(s, q.ALWAYS.where(lambda x: x.ground == "y"))) for s in Side)
    result = check_gadget(tiles_of(maze(**at_y(*apart)), "y#y .s. y.y"))
    assert (result.verdict, result.unique) == ("proved", False)
    assert against_whole_boards(result, Random(0), each=1)[1] is None
    lax = maze(**at_y(q.ALWAYS))
    with pytest.raises(Rejected):
        trusted.check_gadget(result.certificate, {"own": lax})


@pytest.mark.parametrize(
    ("condition", "verdict"),
    [
        # The line through an exit reaches the centres of both tiles, and may run on.
        (q.total(map(q.Arm, Side)).equals(0) | (q.total(map(q.Arm, Side)) >= 3), "proved"),
        (q.total(map(q.Arm, Side)) <= 6, "refuted"),
        (q.total(q.Along(side, q.VISITED.where(is_x)) for side in Side) <= 0, "proved"),
        (q.total(q.Along(side, q.TURNS) for side in Side) <= 1, "refuted"),
    ],
)
def test_a_condition_that_looks_into_other_tiles_is_decided(condition, verdict):
    assert check_gadget(tiles_of(maze(**at_y(condition)), "### .sy #.#")).verdict == verdict


def test_a_wall_on_a_seam_has_its_conditions_whichever_tile_owns_it():
    kind = maze(True, around_wall=lambda side: [q.ALWAYS.where(lambda s: s.ground == "#")])
    assert check_gadget(tiles_of(kind, TEE, [(Cell(0, 0), Side.N)])).verdict == "proved"
    # The exit of a neighbour may face this wall.
    assert check_gadget(tiles_of(kind, TEE, [(Cell(0, 1), Side.N)])).verdict == "refuted"


def test_a_condition_that_depends_on_a_regions_first_cell_is_beyond_the_check():
    result = check_gadget(tiles_of(maze(True, in_region=lambda _: [q.VISITED]), TEE))
    assert (result.verdict, "comes first" in result.reason) == ("unknown", True)


def test_a_composition_must_be_a_board_that_the_description_covers():
    def check(**tests):
        return check_gadget(tiles_of(maze(covers=Coverage("of a sort", **tests)), "### xsx #.#"))

    assert check().verdict == "proved"
    with pytest.raises(BadInput, match="covers only"):
        check(square=lambda square: not is_x(square))
    with pytest.raises(BadInput, match="side by side"):
        check(pair=lambda a, b, wall: not is_x(a) or not is_x(b))
    assert "does not cover" in check(region=lambda squares: len(squares) < 5).reason


def test_on_grid_lines_a_clue_turns_with_its_face():
    kind = replace(maze(), on_lines=True)
    tile = Tile(Board(kind, [list(map(Square, row)) for row in ("xy.", "s..", "...")]))
    turned, mirrored = (tile.posed(pose).board for pose in (Pose(0, 1), Pose(0, 0, True)))
    assert ["".join(s.ground for s in row) for row in turned.squares] == ["sx.", ".y.", "..."]
    assert ["".join(s.ground for s in row) for row in mirrored.squares] == ["yx.", ".s.", "..."]
