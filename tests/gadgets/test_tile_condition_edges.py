"""Single cases at the edges of the argument for conditions, symmetry and coverage."""

from dataclasses import replace
from itertools import pairwise

import pytest
from gadget_kinds import TEE
from test_tile_conditions import at_y, is_x, maze, straight_routes, tiles_of

from lemmata import Automaton, Coverage, Square, quantities as q
from lemmata_checkers.constraints.view import ClauseView
from lemmata_checkers.encoding.circuit import Circuit
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.errors import BadInput, Rejected, Undecided
from lemmata_checkers.gadgets import conditions
from lemmata_checkers.gadgets.bounds import Bounds
from lemmata_checkers.gadgets.facts import CENTRE, Facts
from lemmata_checkers.gadgets.routes import walk_of
from lemmata_checkers.grid import Cell, Side, edge
from lemmata_checkers.tiles import Pose, TileSet, ports

BLANK = "..... " * 5


def bounds_of(of, steps, start=(0, 0), cap=9, tiles=None, horizon=8):
    """The low and the high bound at the first cell of a walk, with one tile known."""
    cells = [Cell(*start)]
    for step in steps:
        cells.append(cells[-1].step(Side[step]))
    facts = Facts(tiles or tiles_of(maze(True), BLANK.strip()), 30)
    known = conditions.Laid(facts, {CENTRE: Pose()}, {edge(*e): TRUE for e in pairwise(cells)})
    bounds = Bounds(Circuit(ClauseView({})), known, horizon)
    return tuple(min(cap, bounds.digits(of, cells[0], cap, h).count(TRUE)) for h in (False, True))


@pytest.mark.parametrize(
    ("of", "steps", "expected"),
    [
        (q.Arm(Side.E), "EES", (2, 2)),
        (q.Arm(Side.E), "EEEEE", (5, 9)),
        (q.Stretch(), "EESSW", (5, 5)),
        (q.Stretch(), "ESEN", (4, 4)),
        (q.Stretch(), "ESENN", (4, 9)),
        # Where it crosses itself it goes straight on, and takes no longer way round the corner.
        (q.Stretch(), "SEEESWNN", (8, 8)),
        (q.Along(Side.E, q.TURNS), "EESEN", (1, 9)),
        (q.At((-1, 0), q.TURNS), "E", (0, 1)),
        (q.At((-1, 0), q.Arm(Side.N)), "E", (0, 9)),
        (q.InRegion(q.TURNS), "ESE", (2, 9)),
        (q.Arm(Side.E) >= q.At((0, 2), q.Arm(Side.S)), "EESS", (1, 1)),
        (q.Arm(Side.E) >= q.At((0, 2), q.Arm(Side.S)), "EESSS", (0, 0)),
        (q.Arm(Side.E) >= q.At((0, 2), q.Arm(Side.S)), "EESSSSS", (0, 0)),
        (q.Arm(Side.E) >= q.At((-1, 0), q.Arm(Side.N)), "EES", (0, 1)),
    ],
)
def test_the_bounds_of_a_quantity_in_one_tile(of, steps, expected):
    assert bounds_of(of, steps) == expected


def test_a_walled_border_ends_a_stretch_and_closes_a_region():
    walled = tiles_of(maze(True), BLANK.strip(), ports(5))
    assert bounds_of(q.Stretch(), "EN", tiles=walled) == (1, 1)
    assert bounds_of(q.InRegion(q.TURNS), "ESE", tiles=walled) == (2, 2)


def test_lengths_are_compared_up_to_the_horizon_and_a_huge_stretch_is_refused():
    same = q.Arm(Side.E) >= q.Arm(Side.E)
    assert (bounds_of(same, "EEES", horizon=3), bounds_of(same, "EEES", horizon=2)) == (
        (1, 1),
        (0, 1),
    )
    with pytest.raises(Undecided, match="over 200"):
        bounds_of(q.Stretch() >= 10**6, "E")


def accepts(condition, rows, rim=()):
    facts = Facts(tiles_of(maze(True, **at_y(condition)), rows, rim), 30)
    walks = [(i, tuple(walk_of(facts.tiles.tiles[i], c))) for i, c in straight_routes(facts.tiles)]
    try:
        conditions.check_conditions(facts, walks)
    except Rejected:
        return False
    return True


def test_a_ray_or_a_region_is_trusted_only_where_no_tile_can_add_to_it():
    assert accepts(q.Along(Side.E, q.TURNS) <= 0, "y.. .s. ...")
    assert not accepts(q.Along(Side.E, q.TURNS) <= 9, "... ys. ...")
    assert accepts(q.InRegion(q.VISITED.where(is_x)) <= 0, "y.x .s. ...")
    assert not accepts(q.InRegion(q.TURNS) <= 9, "y.. .s. ...")
    assert accepts(q.InRegion(q.TURNS) <= 9, "y.. .s. ...", ports(3))


def test_the_cases_reach_two_places():
    assert accepts(q.At((0, 6), q.TURNS) <= 0, "y.. .s. ...")
    assert not accepts(q.At((0, 9), q.TURNS) <= 0, "y.. .s. ...")


def test_the_cases_are_limited(monkeypatch):
    monkeypatch.setattr(conditions, "MAX_CASES", 5)
    assert not accepts(q.At((0, 6), q.TURNS) <= 0, "y.. .s. ...")


@pytest.mark.parametrize(
    "anchored",
    [q.VISITED, q.InRegion(q.VISITED) + q.TURNS >= 1, q.InRegion(q.VISITED) >= q.TURNS],
)
def test_no_part_of_a_regions_condition_may_depend_on_its_first_cell(anchored):
    kind = maze(True, in_region=lambda _: [q.InRegion(q.VISITED) <= 9, anchored])
    with pytest.raises(Rejected, match="comes first"):
        Facts(tiles_of(kind, TEE), 30)


def test_coverage_sees_a_wall_from_either_tile_and_a_merge_in_any():
    def parted(a, b, wall):
        return wall or not (is_x(a) and b.ground == "y")

    kind = maze(True, covers=Coverage("of a sort", pair=parted))
    west, east = (Cell(1, 0), Side.W), (Cell(1, 2), Side.E)
    for rim in [west], [east]:
        Facts(replace(tiles_of(kind, "### xsy #.#", rim), turn=False), 30)
    with pytest.raises(BadInput, match="side by side"):
        Facts(replace(tiles_of(kind, "### xsy #.#"), turn=False), 30)
    kind = maze(True, covers=Coverage("of a sort", region=lambda squares: True))
    sealed, open = (tiles_of(kind, TEE, rim).tiles[0] for rim in (ports(3), ()))
    with pytest.raises(Rejected, match="does not cover"):
        Facts(TileSet((sealed, open)), 30)


def is_symmetric(kind, rows="### xsy #.#", mirror=False):
    return Facts(replace(tiles_of(kind, rows), mirror=mirror), 30).tiles.turn


def test_a_turn_that_changes_what_a_square_demands_is_no_symmetry():
    assert not is_symmetric(maze(turned=lambda s: Square("s") if is_x(s) else s))


def test_a_rule_that_knows_north_only_at_a_wall_is_no_symmetry():
    def step(state, visit):
        return [] if visit.wall and visit.leaves is Side.N else [0]

    assert not is_symmetric(maze(True, automaton=lambda _: Automaton((0,), step)))


def test_turns_of_the_clues_must_add_up_as_turns_do():
    def swapping(*cycle):
        moved = dict(zip(cycle, [*cycle[1:], cycle[0]], strict=True))
        return lambda s: Square(moved.get(s.ground, s.ground))

    every = {"around_square": lambda s: [q.ALWAYS]}
    assert is_symmetric(maze(**every, turned=swapping("x", "y")))
    assert is_symmetric(maze(**every, mirrored=swapping("x", "y")), mirror=True)
    assert not is_symmetric(maze(**every, turned=swapping("x", "y", ".")))
    assert not is_symmetric(
        maze(**every, turned=swapping("x", "y"), mirrored=swapping("x", ".")), mirror=True
    )


def test_a_turn_that_changes_which_squares_share_a_ground_changes_a_stretch():
    swap = {Square("x"): Square(".", 1), Square(".", 1): Square("x")}
    for of, symmetric in (q.total(map(q.Arm, Side)), True), (q.Stretch(), False):
        kind = maze(around_square=lambda s, of=of: [of <= 9], turned=lambda s: swap.get(s, s))
        assert is_symmetric(replace(kind, numbered="."), "### xs. #.#") == symmetric
