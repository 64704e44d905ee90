"""The trusted checker: what it accepts, what it rejects, and that no real solution escapes it."""

import copy
import hashlib
import json
from functools import cache
from itertools import pairwise
from random import Random

import pytest
from gadget_kinds import ALL_KINDS, FIGURE_OF_EIGHT, TEE, tile_set
from gadget_oracles import BUDGET, fits_a_window, random_solutions, random_tiles

from lemmata.gadgets import check_gadget as search
from lemmata.gadgets.prover import CaseLimits, Prover
from lemmata.gadgets.windows import LoopCuts, WindowSolver
from lemmata.solving.sat import Solver
from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.codec import dump
from lemmata_checkers.description import Description, Square
from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.encoding.moves import members
from lemmata_checkers.errors import BadInput, Rejected, Undecided
from lemmata_checkers.gadgets import (
    TileTheorem,
    automaton,
    check_gadget,
    confine,
    routes as routes_module,
)
from lemmata_checkers.gadgets.automaton import TileAutomaton
from lemmata_checkers.gadgets.facts import CENTRE, Crossing, Event, Facts, Goal
from lemmata_checkers.gadgets.routes import check_routes, check_together, transit_of
from lemmata_checkers.gadgets.window import Window
from lemmata_checkers.graphs import hamiltonian_cycles
from lemmata_checkers.grid import Cell, Side, edge
from lemmata_checkers.loops import segments_of
from lemmata_checkers.tiles import Composition, Pose, Route, Tile, TileSet, ports
from lemmata_proofs import gadget_proofs
from lemmata_spec.tiles.refutation import check_gadget_refutation
from lemmata_spec.tmetacell import GADGETS

OPEN = "... ... ..."


@cache
def found(puzzle, tile):
    return json.dumps(search(tile_set(puzzle, tile)).certificate)


def certificate(puzzle="maze", tile=FIGURE_OF_EIGHT):
    return json.loads(found(puzzle, tile))


def walk(start, steps):
    cells = [Cell(*start)]
    for step in steps:
        cells.append(cells[-1].step(Side[step]))
    return tuple(cells)


def route(steps, start=(1, 0), tile=0):
    return Route(tile, walk(start, steps))


def window(puzzle, tile, labelled=False, places=None, **options):
    facts = Facts(tile_set(puzzle, tile, **options), 30)
    return Window(facts, {CENTRE: Pose(), **(places or {})}, labelled)


@pytest.mark.parametrize("name", GADGETS)
def test_each_stored_certificate_replays_and_bears_out_the_table(name):
    theorem = check_gadget(gadget_proofs.stored(name))
    gadget_proofs.covers(theorem, GADGETS[name])
    assert (theorem.unique, theorem.complete) == (GADGETS[name].unique, GADGETS[name].complete)
    assert ("one to one" in str(theorem)) == theorem.unique
    assert ("any other path" in str(theorem)) == theorem.complete
    assert "one direction" not in str(theorem)


def test_a_stored_certificate_says_nothing_of_another_gadget():
    theorem, gadget = check_gadget(gadget_proofs.stored("waterwalk")), GADGETS["waterwalk"]
    with pytest.raises(Rejected, match="other tiles"):
        gadget_proofs.covers(theorem, GADGETS["waterwalk-paper"])
    with pytest.raises(Rejected, match="does not cover"):
        gadget_proofs.covers(TileTheorem(theorem.tiles, gadget.routes, True), gadget)
    with pytest.raises(Rejected, match="complete"):
        gadget_proofs.covers(TileTheorem(theorem.tiles, theorem.routes, False), gadget)


def test_paths_that_differ_with_the_direction_are_not_unique():
    there, back = route("EE"), route("NWWS", (1, 2))
    theorem = TileTheorem(tile_set("maze", OPEN), frozenset([there, back]), complete=True)
    assert not theorem.unique
    assert "one direction only" in str(theorem)


def test_the_proof_of_a_sound_tile_does_not_fit_an_unsound_one():
    data = gadget_proofs.stored("waterwalk-paper")
    data["tiles"] = dump(tile_set("waterwalk", "~~~~~ ~~~.~ ~.3.~ ~~.~~ ~~~~~"))
    with pytest.raises(Rejected):
        check_gadget(data)


def test_a_proof_for_turned_tiles_does_not_cover_mirrored_ones():
    data = gadget_proofs.stored("nothing")
    data["tiles"]["mirror"] = True
    with pytest.raises(Rejected):
        check_gadget(data)


def without(data, event):
    kept = [i for i, goal in enumerate(data["goals"]) if goal[1] != event]
    return data | {key: [data[key][i] for i in kept] for key in ("goals", "arguments")}


def test_no_step_of_the_argument_may_be_left_out():
    with pytest.raises(Rejected, match="keeps to the exits"):
        check_gadget(without(without(certificate(), "USES"), "UNLISTED"), ALL_KINDS)
    assert not check_gadget(without(certificate(), "UNLISTED"), ALL_KINDS).complete
    tiles = tile_set("maze", "### ... #.#")
    prover = Prover(tiles, 30, BUDGET, CaseLimits(1, 1, 1))
    prover.learn()
    with pytest.raises(Rejected, match="visits every tile"):
        check_gadget(prover.certificate(search_routes(tiles)), ALL_KINDS)


def search_routes(tiles):
    routes = search(tiles, refute=False).routes
    return routes | {Route(tile, cells[::-1]) for tile, cells in routes}


def test_what_is_shown_of_one_tile_of_a_set_is_not_shown_of_all():
    facts = Facts(tile_set("maze", TEE, OPEN), 30)
    facts.rule_out(Goal(0, Event.EMPTY))
    assert not facts.excludes(Event.EMPTY)
    facts.rule_out(Goal(1, Event.EMPTY))
    assert facts.excludes(Event.EMPTY)


def test_a_table_that_drops_any_path_is_not_accepted_as_complete():
    for dropped in range(len(certificate()["routes"])):
        data = certificate()
        del data["routes"][dropped]
        with pytest.raises(Rejected):
            check_gadget(data, ALL_KINDS)


def test_a_path_that_crosses_itself_is_not_mistaken_for_the_shorter_one_inside_it():
    facts = Facts(tile_set("maze", FIGURE_OF_EIGHT), 30)
    short, long = route("EESS", (2, 0)), route("EEENWSSS", (2, 0))
    with WindowSolver(facts, {CENTRE: Pose()}, True, BUDGET, LoopCuts()) as local:
        local.solver.add(local.window.not_along(short))
        entering = local.window.labels[Cell(2, -1), Cell(2, 0)][0]
        for path, possible in (short, False), (long, True):
            cells = (Cell(2, -1), *path.cells, Cell(5, 2))
            drawn = set(map(edge, cells, cells[1:]))
            literals = [x if pair in drawn else -x for pair, x in local.window.used.items()]
            assert (local.find(entering, *literals) is not None) == possible


def test_every_case_of_a_split_must_be_refuted_and_no_more():
    data = gadget_proofs.stored("nothing-paper")
    split = next(i for i, argument in enumerate(data["arguments"]) if len(argument) > 1)
    argument = data["arguments"][split]
    for changed, complaint in [
        (argument[:-1], "leaves a case open"),
        ([], "leaves a case open"),
        ([*argument, argument[-1]], "goes on after"),
        ([[0, 0], *argument[1:]], "cannot split"),
        ([[0, -3], *argument[1:]], "cannot split"),
        ([[-2, 2]], "leaves a case open"),
    ]:
        data["arguments"][split] = changed
        with pytest.raises(Rejected, match=complaint):
            check_gadget(data)


@pytest.mark.parametrize(
    "change",
    [
        {"arguments": None},
        {"arguments": []},
        {"goals": []},
        {"long": "30"},
        {"tiles": 1},
        {"routes": [[0]]},
    ],
)
def test_a_malformed_certificate_is_bad_input(change):
    with pytest.raises(BadInput):
        check_gadget(certificate() | change, ALL_KINDS)


def test_a_certificate_names_no_tile_or_crossing_that_is_not_there():
    data = certificate()
    data["goals"][0][0] = 1
    with pytest.raises(Rejected, match="names no tile"):
        check_gadget(data, ALL_KINDS)
    facts, door = Facts(tile_set("maze", TEE), 30), (Cell(1, 0), Cell(1, -1))
    for crossing in Crossing((Cell(1, 0), Cell(1, 1)), 0), Crossing(door, -1), Crossing(door, 2):
        with pytest.raises(Rejected, match="names no crossing"):
            facts.rule_out(Goal(0, Event.USES, (crossing,)))


def test_sets_past_the_limits_are_refused():
    Facts(tile_set("maze", " ".join(["." * 31] * 31), symmetries="none"), 30)
    with pytest.raises(BadInput, match="the limit is"):
        Facts(tile_set("maze", " ".join(["." * 33] * 33)), 30)


def test_no_random_edit_of_a_certificate_crashes_or_changes_what_it_proves():
    random, honest = Random(0), certificate()
    theorem = check_gadget(honest, ALL_KINDS)
    for _ in range(250):
        data = copy.deepcopy(honest)
        holder, key = data, random.choice(["long", "routes", "goals", "arguments", "arguments"])
        while isinstance(holder[key], list | dict) and holder[key] and random.random() < 0.85:
            holder = holder[key]
            key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        holder[key] = random.choice([0, 1, -1, 2, 10**9, [], {}, None, "EMPTY", [[], []], [0, 1]])
        try:
            accepted = check_gadget(data, ALL_KINDS)
        except (Rejected, BadInput):
            continue
        assert accepted == theorem


@pytest.mark.parametrize(
    ("puzzle", "tile", "path", "complaint"),
    [
        ("maze", TEE, route("EE", tile=1), "names no tile"),
        ("maze", TEE, route("EE", tile=-1), "names no tile"),
        ("maze", TEE, Route(0, ()), "from a way in to a way out"),
        ("maze", OPEN, route("EN"), "from a way in to a way out"),
        ("maze", OPEN, route("SS", (0, 1)), "from a way in to a way out"),
        ("maze", OPEN, route("NESW"), "repeats a segment"),
        ("maze", OPEN, route("EWEE"), "repeats a segment"),
        ("maze", OPEN, route("NNEESS"), "leaves its tile"),
        ("maze", OPEN, route("SSEN"), "leaves its tile"),
        ("maze", OPEN, Route(0, (Cell(1, 0), Cell(1, 2))), "jumps"),
        ("maze", TEE, route("SENE"), "barred"),
        ("maze", "s.. ... ...", route("EE"), "must visit"),
        ("maze", f"{OPEN} full", route("EE"), "must visit"),
        ("maze", OPEN, route("EENWSS"), "cannot cross"),
        ("maze", "... .x. ...", route("ENESWS"), "cannot cross"),
        ("nothing", "aaa aaa aaa", route("EE"), "only some of a region"),
        ("nothing", "aaa aba aaa", route("EE"), "too often"),
        ("rooms", "aaa bbb bbb", route("EE"), "too seldom"),
        ("nothing", "abb ccc ddd", route("EE"), "two unvisited parts of a tile"),
    ],
)
def test_a_path_that_the_tile_does_not_allow_is_rejected(puzzle, tile, path, complaint):
    tiles = tile_set(puzzle, tile, merges="none" if ALL_KINDS[puzzle].walled else None)
    with pytest.raises(Rejected, match=complaint):
        transit_of(Facts(tiles, 30), path)


def test_a_path_may_not_rest_on_what_the_next_tile_decides():
    with pytest.raises(Rejected, match="can merge"):
        transit_of(Facts(tile_set("nothing", "aaa bbb aaa", merges="west"), 30), route("EE"))
    facts = Facts(tile_set("onewall", OPEN, merges="east"), 30)
    with pytest.raises(Rejected, match="depends on the next tile"):
        transit_of(facts, route("EE"))
    assert transit_of(facts, route("ES")) == (Side.E, Side.S, (0, 0))
    # The only way in has a wall, so every way out meets one.
    facts = Facts(tile_set("onewall", f"in: W;out: E, S|{OPEN}", merges="east"), 30)
    assert transit_of(facts, route("EE")) == (Side.E, Side.E, (0, 0))
    facts = Facts(tile_set("onewall", f"in: W;out: E, S|{OPEN}", merges="east, west"), 30)
    assert transit_of(facts, route("EE")) == (Side.E, Side.E, (1, 1))


def test_unvisited_parts_may_meet_at_a_seam_only_where_they_merge():
    for merges, fits in [
        ("a", True),
        ("north 0, south 0-1, west 0, west 2, east 0, east 2", True),
        ("north 0, south 1, west 0, west 2, east 0, east 2", False),
        ("none", False),
        ("north, south", False),
        ("north, south, west 0, west 2, east 0", False),
    ]:
        facts = Facts(tile_set("nothing", "aaa bbb aaa", merges=merges, symmetries="none"), 30)
        transits = {route("EE"): transit_of(facts, route("EE"))}
        if fits:
            check_together(facts, transits)
        else:
            with pytest.raises(Rejected, match="between tiles"):
                check_together(facts, transits)


def test_each_way_through_a_tile_needs_a_path_and_the_labels_must_close():
    routes = search_routes(tile_set("maze", TEE))
    check_routes(Facts(tile_set("maze", TEE), 30), routes)
    with pytest.raises(Rejected, match="from W to S"):
        check_routes(Facts(tile_set("maze", TEE), 30), routes - {route("ES")})
    with pytest.raises(Rejected, match="all the way round"):
        check_routes(Facts(tile_set("thirds", TEE), 30), routes)


def test_labels_that_close_for_each_path_alone_must_also_close_for_a_chain():
    facts = Facts(tile_set("thirds", TEE, symmetries="none"), 30)
    first, second = (Side.E, Side.E, (1, 0, 0)), (Side.E, Side.E, (0, 2, 0))
    check_together(facts, {route("EE"): first})
    check_together(facts, {route("EE"): second})
    with pytest.raises(Rejected, match="all the way round"):
        check_together(facts, {route("EE"): first, route("NEES"): second})


@pytest.mark.parametrize("cut", [[], [0], [0, 0], [0, 1, 1], [0, 10], [0, -1], [9, 0], [-1, 0]])
def test_a_cut_must_part_two_cells(cut):
    with pytest.raises(Rejected, match="a cut"):
        window("maze", OPEN).cut(cut)


def test_a_ring_must_be_a_closed_loop_inside_the_window():
    crossed = window("maze", "xx. xx. ...")
    ring = [crossed.used[pair] for pair in segments_of(walk((0, 0), "ESW"))]
    clause = crossed.ring(ring)
    assert {x for x in clause if x < 0} == {-crossed.outside, *(-x for x in ring)}
    assert sum(x > 0 for x in clause) == 8
    with pytest.raises(Rejected, match="no closed loop"):
        crossed.ring(ring[1:])
    bent = window("maze", OPEN, places={Cell(0, 1): Pose(), Cell(1, 0): Pose()})
    with pytest.raises(Rejected, match="no closed loop"):
        bent.ring([bent.used[pair] for pair in segments_of(walk((2, 2), "ESW"))])


def test_a_loop_that_a_path_crosses_is_ruled_out_by_a_ring_in_the_certificate():
    data = certificate("maze", "##### #...# .xsx. #.x.# ##.##")
    assert any(item["rings"] for argument in data["arguments"] for item in argument)
    assert check_gadget(data, ALL_KINDS).complete


def test_only_a_stay_of_more_cells_than_the_certificate_says_is_long():
    tiles = tile_set("remlen", "aaa bbb bbb a=5", merges="none")
    assert list(TileAutomaton(tiles, 4).shortest.values()) == [5]
    assert TileAutomaton(tiles, 5).shortest == {}


@pytest.mark.parametrize(
    "puzzle", ["waterwalk", "icewalk", "nothing", "remlen", "maze", "onewall", "rooms", "compass"]
)
def test_every_real_solution_is_a_model_of_its_windows_under_the_facts_learnt(puzzle):
    random, tried = Random(puzzle), 0
    while tried < 25:
        prover = Prover(
            random_tiles(puzzle, random), random.choice([0, 1, 2, 30]), BUDGET, CaseLimits(2, 1, 10)
        )
        prover.learn()
        for laid, drawing in random_solutions(prover.facts.tiles, random, 3):
            tried += 1
            assert fits_a_window(prover.facts, laid, drawing, random)


def test_a_board_refutes_tiles_only_if_it_really_fails():
    stray, missing = certificate("maze", "### ... #.#"), certificate("maze", "### .ss #.#")
    assert "solvability changes" in check_gadget_refutation(missing, ALL_KINDS)
    ring = {
        "tiles": dump(tile_set("maze", TEE)),
        "poses": [[[0, 0, False]] * 2, [[0, 2, False]] * 2],
    }
    solution = dump(segments_of(walk((1, 1), "EEESSSWWWNN")))
    sound = missing | {"composition": ring}
    for data, complaint in [
        (stray | {"solutions": []}, "each solution given"),
        (stray | {"solutions": [stray["solutions"][0][1:]]}, "breaks a rule"),
        (stray | {"composition": ring, "solutions": [solution]}, "each solution given"),
        (missing | {"cycle": missing["cycle"][1:]}, "no Hamiltonian cycle"),
        (sound | {"solutions": [solution]}, "follows the cycle"),
        (sound, "refutation|lemma"),
    ]:
        with pytest.raises(Rejected, match=complaint):
            check_gadget_refutation(data, ALL_KINDS)
    with pytest.raises(BadInput, match="2 to 36 tiles"):
        check_gadget_refutation(
            stray | {"composition": ring | {"poses": [[[0, 0, False]]]}}, ALL_KINDS
        )


def tile_by_tile(tile, *ways):
    """Evidence that these ways through the tile have no path, on a ring of six."""
    tiles = tile_set("maze", tile)
    prover = Prover(tiles, 30, BUDGET, CaseLimits(1, 1, 1))
    prover.learn()
    for way in ways:
        doors = tuple(tiles.tiles[0].exit_cell(Side[name]) for name in way)
        assert prover.attempt_alone(Goal(0, Event.PASSES, cells=doors), loose=False)
    ring = Composition(tiles, ((Pose(),) * 3, (Pose(turns=2),) * 3))
    return {
        "composition": dump(ring),
        "solutions": [],
        "cycle": dump(next(hamiltonian_cycles(ring.graph))),
        "complete": prover.certificate(frozenset()),
    }


def test_a_cycle_has_no_solution_if_a_way_that_it_takes_is_ruled_out_in_both_directions():
    lopsided = "### .ss #.#"
    assert "changes" in check_gadget_refutation(tile_by_tile(lopsided, "WS", "SW"), ALL_KINDS)
    with pytest.raises(Rejected, match="takes no way"):
        check_gadget_refutation(tile_by_tile(lopsided), ALL_KINDS)
    # The ring goes straight through two tiles, from W to E in both or from E to W in both.
    with pytest.raises(Rejected, match="takes no way"):
        check_gadget_refutation(tile_by_tile("### .s. #s#", "WE"), ALL_KINDS)


def test_a_way_that_has_a_path_cannot_be_ruled_out():
    data = tile_by_tile("### .ss #.#", "WS", "SW")
    data["complete"]["goals"][-1][3] = [[1, 0], [1, 2]]
    with pytest.raises(Rejected, match="does not follow"):
        check_gadget_refutation(data, ALL_KINDS)


def small_certificate():
    return certificate("maze", TEE)


def test_a_certificate_is_rejected_without_a_path_for_each_way():
    with pytest.raises(Rejected, match="no path is listed"):
        check_gadget(without(small_certificate(), "UNLISTED") | {"routes": []}, ALL_KINDS)


def test_each_goal_needs_a_refutation_whose_cuts_and_rings_are_justified():
    for change, complaint in [
        ({"refutation": []}, "empty clause"),
        ({"refutation": [[[], []]]}, "does not follow"),
        ({"rings": [[2]]}, "no closed loop"),
        ({"cuts": [[0, 0]]}, "a cut"),
    ]:
        for goal in range(len(small_certificate()["goals"])):
            data = small_certificate()
            data["arguments"][goal][0] |= change
            with pytest.raises(Rejected, match=complaint):
                check_gadget(data, ALL_KINDS)


def test_each_goal_needs_one_argument_which_splits_within_reach():
    data = small_certificate()
    for arguments in data["arguments"][1:], [None] * len(data["goals"]):
        with pytest.raises(BadInput, match="one argument"):
            check_gadget(data | {"arguments": arguments}, ALL_KINDS)
    for place, complaint in ([3, 0], "cannot split"), ([2, -2], "leaves a case open"):
        data["arguments"][0] = [place]
        with pytest.raises(Rejected, match=complaint):
            check_gadget(data, ALL_KINDS)


def test_one_tile_that_the_loop_may_leave_anywhere_spoils_the_set():
    facts = Facts(tile_set("maze", TEE, TEE), 30)
    facts.allowed[0] |= dict.fromkeys(facts.strays(0), 0)
    with pytest.raises(Rejected, match="keeps to the exits"):
        confine(facts, {"goals": [], "arguments": []}, frozenset())


def test_ruling_out_a_crossing_removes_that_state_and_its_match_across_the_seam():
    facts = Facts(tile_set("thirds", OPEN, symmetries="none"), 30)
    out = Cell(0, 2), Cell(0, 3)
    facts.rule_out(Goal(0, Event.USES, (Crossing(out, 0), Crossing(out, 2))))
    changed = {arc: states for arc, states in facts.allowed[0].items() if states != 0b111}
    assert changed == {out: 0b010, (Cell(0, -1), Cell(0, 0)): 0b010}


def test_the_limits_on_a_set_are_exact():
    tile = tile_set("maze", TEE).tiles[0]
    assert len(Facts(TileSet((tile,) * 16, turn=False), 30).allowed) == 16
    with pytest.raises(BadInput, match="the limit is 16 tiles in a set, of side 31"):
        Facts(TileSet((tile,) * 17), 30)


def test_a_large_automaton_is_refused_by_its_states_or_by_its_rows(monkeypatch):
    tiles = tile_set("thirds", TEE)  # three states, and two squares that are not barred
    for states, rows in (2, 6), (3, 5):
        monkeypatch.setattr(automaton, "MAX_STATES", states)
        monkeypatch.setattr(automaton, "MAX_ROWS", rows)
        with pytest.raises(Undecided, match="too many states"):
            TileAutomaton(tiles, 30)
    monkeypatch.setattr(automaton, "MAX_ROWS", 6)
    assert TileAutomaton(tiles, 30).states == 0b111


def test_parts_that_merge_must_share_their_number():
    Facts(tile_set("remlen", "aaa bbb ccc a,c=2", merges="a, c"), 30)
    with pytest.raises(Rejected, match="numbered differently"):
        Facts(tile_set("remlen", "aaa bbb ccc a=2", merges="a, c"), 30)


def test_the_clue_1_is_among_the_automatons_numbers():
    assert 1 in TileAutomaton(tile_set("remlen", "aaa aaa aaa a=1", merges="none"), 30).names


def test_an_automaton_that_knows_north_makes_each_pose_a_tile_that_may_not_be_moved():
    given = tile_set("compass", TEE, "... .s. ...", symmetries="turn, mirror")
    tiles = Facts(given, 30).tiles
    assert (len(tiles.tiles), tiles.turn, tiles.mirror) == (16, False, False)
    assert tiles.tiles[:4] == (*given.tiles, *(given.copies[Pose(i, 1)] for i in (0, 1)))
    assert Facts(tile_set("compass", TEE, symmetries="mirror"), 30).tiles.mirror


def test_a_long_stay_is_labelled_with_one_state_from_its_first_wall_to_its_last():
    relaxed = TileAutomaton(tile_set("remlen", "aaa bbb bbb a=5", merges="none"), 4)
    name = [*relaxed.names, *(f"{state}*" for state in relaxed.names)]

    def steps(clue, wall):
        rows = enumerate(relaxed.relaxed[Square(".", clue), 1, 1, wall])
        return {name[s]: [name[t] for t in members(row)] for s, row in rows if row}

    lone = {"lone": ["lone"], "crossing": ["lone"]}
    assert steps(5, False) == {"free": ["free"], **lone, **{n: [n - 1] for n in (2, 3, 4, 5)}} | {
        "5*": ["5*"]
    }
    lone = {"lone": ["crossing"], "crossing": ["crossing"]}
    assert steps(5, True) == {"free": ["5*"], **lone, 1: ["5*"], "5*": ["5*"]}
    assert steps(None, True) == {"free": ["free"], **lone, 1: ["free"], "5*": ["free"]}
    assert {name[s]: length for s, length in relaxed.shortest.items()} == {"5*": 5}
    assert [name[s] for s in members(relaxed.states)] == ["free", "lone", "crossing", "5*"]
    assert [name[s] for s in members(relaxed.after_once)] == ["lone", "crossing"]


def admits(formula, *walks):
    """Whether the window has a model with just these walks, each a first cell and its steps."""
    drawn = {edge(a, b) for start, steps in walks for a, b in pairwise(walk(start, steps))}
    assert drawn <= formula.used.keys()
    with Solver(formula.clauses) as solver:
        return solver.satisfiable([x if p in drawn else -x for p, x in formula.used.items()])


TOP, MIDDLE, BOTTOM = (((row, -1), "EEEE") for row in range(3))
DOWN = (-1, 1), "SSSS"


@pytest.mark.parametrize(
    ("puzzle", "tile", "merges", "walks", "admitted"),
    [
        ("maze", OPEN, None, [], True),
        ("maze", OPEN, None, [((1, -1), "EE")], False),
        ("maze", OPEN, None, [MIDDLE, ((-1, 1), "SS")], False),
        ("maze", OPEN, None, [MIDDLE, DOWN], False),
        ("maze", "... .x. ...", None, [MIDDLE, DOWN], True),
        ("maze", "... .x. ...", None, [MIDDLE, ((-1, 1), "SS")], False),
        ("maze", "s.. ... ...", None, [MIDDLE], False),
        ("icewalk", "~~~ ~~~ ~~~", None, [MIDDLE, DOWN], True),
        ("icewalk", "~~~ ~~~ ~~~", None, [((1, -1), "EESS")], False),
        ("waterwalk", "~~~ ~~~ ~~~", None, [MIDDLE], False),
        ("onewall", OPEN, "north", [MIDDLE], True),
        ("onewall", OPEN, "north", [TOP, MIDDLE], False),
        ("nothing", "aaa bbb aaa", "none", [MIDDLE], True),
        ("nothing", "aaa bbb bbb", "none", [MIDDLE], False),
        ("nothing", "aaa aaa bbb", "none", [TOP, MIDDLE], False),
        ("nothing", "aaa aaa bbb", "west", [TOP, MIDDLE], True),
        ("nothing", "aaa bbb ccc", "none", [TOP], False),
        ("nothing", "aaa bbb ccc", "b", [TOP], False),
        ("nothing", "aaa bbb ccc", "b, c", [TOP], True),
        ("rooms", "aaa bbb bbb", "none", [MIDDLE], False),
        ("rooms", "aaa bbb bbb", "a", [MIDDLE], True),
        ("rooms", "aaa bbb bbb", "none", [TOP, MIDDLE], True),
    ],
)
def test_a_window_allows_what_some_board_could_go_on_from(puzzle, tile, merges, walks, admitted):
    assert admits(window(puzzle, tile, labelled=True, merges=merges), *walks) == admitted


def test_only_on_a_board_one_tile_wide_must_a_path_come_back():
    west, east = Cell(0, -1), Cell(0, 1)
    assert admits(window("maze", OPEN, places={west: None}), DOWN)
    strip = window("maze", OPEN, places={west: None, east: None})
    assert not admits(strip, DOWN)
    assert admits(strip, DOWN, ((-1, 0), "SSSS"))


def test_no_more_long_stays_fit_in_a_region_than_it_has_cells_for():
    def relaxed(clue, merges="none"):
        tiles = tile_set("remlen", f"aaa aaa aaa a={clue}", merges=merges)
        facts = Facts(tiles, 2)
        (long,) = facts.automaton.shortest
        facts.allowed[0] = dict.fromkeys(facts.allowed[0], 1 << long)
        return Window(facts, {CENTRE: Pose()}, True)

    snake = (0, -1), "EEESWWSEEE"
    assert admits(relaxed(3), TOP, MIDDLE, BOTTOM)
    assert not admits(relaxed(4), TOP, MIDDLE, BOTTOM)
    assert admits(relaxed(9), snake)
    assert not admits(relaxed(10), snake)
    assert admits(relaxed(10, merges="east 0"), snake)


def test_the_formulas_are_those_that_stored_certificates_number():
    """A certificate cites clauses by number, so a change here needs a new version of the format."""
    beside = {Cell(0, 1): Pose(turns=1), Cell(-1, 0): None, Cell(1, 0): None}
    digest = hashlib.sha256()
    for puzzle, tile, merges, long in [
        ("remlen", "aab aab ccc a=2 b=4 c=3", "none", 2),
        ("nothing", "aab cdb ccc", "a, c", 30),
        ("rooms", "x.. .x# s..", "none", 30),
        ("icewalk", "~~. ~2~ ..~", None, 30),
        ("onewall", OPEN, "west", 30),
    ]:
        facts = Facts(tile_set(puzzle, tile, merges=merges), long)
        facts.rule_out(Goal(0, Event.EMPTY))
        corner = [(Cell(0, 0), Cell(-1, 0)), (Cell(-1, 0), Cell(0, 0))]
        shut = tuple(Crossing(a, s) for a in corner for s in members(facts.automaton.states))
        facts.rule_out(Goal(0, Event.USES, shut, (Cell(2, 2),)))
        for places in {}, beside:
            formula = Window(facts, {CENTRE: Pose(), **places}, True)
            door = Crossing((Cell(1, -1), Cell(1, 0)), 0)
            for event in Event:
                goal = Goal(0, event, (door, Crossing(door.arc, 99)), (Cell(1, 0), Cell(2, 1)))
                formula.clauses += formula.suppose(
                    goal, [route("ES"), route("EE"), route("ES", tile=1)]
                )
            formula.clauses.append(formula.cut([1, 0, 3, 5]))
            digest.update(repr([list(clause) for clause in formula.clauses]).encode())
    assert digest.hexdigest()[:16] == "23e124b76ef2fbe8"


def test_only_chains_whose_headings_fit_and_come_back_need_to_close():
    swap, keep = (0b10, 0b01), (0b01, 0b10)
    close = routes_module._check_labels_close
    close({(Side.E, Side.S, swap)})
    close({(Side.E, Side.S, swap), (Side.S, Side.E, swap), (Side.N, Side.N, (0, 0b10))})
    with pytest.raises(Rejected, match="all the way round"):
        close({(Side.E, Side.S, swap), (Side.S, Side.W, keep), (Side.W, Side.E, keep)})


def test_a_route_closes_by_the_headings_of_its_two_ends():
    facts = Facts(tile_set("even", TEE, symmetries="none"), 30)
    check_together(facts, {route("ES"): (Side.E, Side.S, (0b10, 0b01))})


def test_too_many_products_of_relations_are_not_listed(monkeypatch):
    chain = {(Side.E, Side.S, (1,)), (Side.S, Side.W, (1,))}
    monkeypatch.setattr(routes_module, "MAX_PRODUCTS", 3)
    routes_module._check_labels_close(chain)
    monkeypatch.setattr(routes_module, "MAX_PRODUCTS", 2)
    with pytest.raises(Rejected, match="different ways"):
        routes_module._check_labels_close(chain)


def test_a_path_may_fill_a_tile_that_is_one_region():
    facts = Facts(tile_set("nothing", "aaaaa " * 5, merges="none"), 30)
    path = Route(0, walk((2, 0), "NNEEEESWWWSSWSEENNESSENN"))
    assert transit_of(facts, path) == (Side.E, Side.E, (1,))


def test_a_gap_in_the_rim_may_or_may_not_be_a_wall():
    formula = window("onewall", OPEN, labelled=True, merges="east")
    with Solver(formula.clauses) as solver:
        for label in formula.labels[Cell(1, 2), Cell(1, 3)].values():
            assert solver.satisfiable([label])
        assert not solver.satisfiable([formula.labels[Cell(1, 0), Cell(1, -1)][0]])


def test_a_cut_is_the_edges_that_leave_its_cells():
    formula = window("maze", TEE)
    west, centre, east = (Cell(1, col) for col in range(3))
    visited, used = formula.visited, formula.used
    leaving = used[centre, east], used[centre, Cell(2, 1)], used[west, centre]
    assert formula.cut([1, 0]) == [-visited[centre], -visited[west], *leaving]
    assert formula.cut([1, 4]) == [-visited[centre], -formula.outside, *leaving]
    for cut in [0, 4, 1], [0, 1, 5]:
        with pytest.raises(Rejected, match="a cut"):
            formula.cut(cut)


def test_a_ring_may_fill_its_window():
    formula = window("maze", "..# ..# ###")
    ring = [formula.used[pair] for pair in segments_of(walk((0, 0), "ESW"))]
    assert set(formula.ring(ring)) == {-formula.outside, *(-x for x in ring)}


def test_a_walk_over_a_barred_cell_is_always_departed_from():
    assert TRUE in window("maze", TEE).departs(walk((1, 0), "SE"))


def test_cells_are_not_counted_in_a_region_where_the_loop_may_pass_one_twice():
    def clauses(tile, shortest):
        facts = Facts(tile_set("onewall", tile, merges="none"), 30)
        facts.automaton.shortest = shortest
        return Window(facts, {CENTRE: Pose()}, True).clauses

    assert clauses("... .x. ...", {1: 10}) == clauses("... .x. ...", {})
    assert clauses(OPEN, {1: 10}) != clauses(OPEN, {})


def test_a_window_too_large_to_build_is_refused_before_it_is_built(monkeypatch):
    # The estimate is 14 clauses for each of 24 edges and 3 states, and the formula has fewer.
    facts = Facts(tile_set("thirds", OPEN), 30)
    bare = len(Window(facts, {CENTRE: Pose()}, False).clauses)
    monkeypatch.setattr("lemmata_checkers.encoding.formula.MAX_CLAUSES", bare + 14 * 24 * 3)
    Window(facts, {CENTRE: Pose()}, True)
    monkeypatch.setattr("lemmata_checkers.encoding.formula.MAX_CLAUSES", bare + 14 * 24 * 3 - 1)
    with pytest.raises(Undecided, match="clauses"):
        Window(facts, {CENTRE: Pose()}, True)


def test_only_the_automaton_sees_a_regions_number_in_its_other_cells():
    def formula(**rules):
        description = Description(numbered_regions=True, **rules)
        kind = LoopKind("numbered", "Numbered", (), description, numbered=".", walled=True)
        squares = [[Square(".", 1), Square(), Square()], [Square()] * 3, [Square()] * 3]
        tiles = TileSet((Tile(Board(kind, squares), frozenset(ports(3))),))
        return Window(Facts(tiles, 30), {CENTRE: Pose()}, True)

    assert admits(formula(crossable=lambda square: square.clue is None), MIDDLE, DOWN)
    assert not admits(formula(crossable=lambda square: square.clue == 1), MIDDLE, DOWN)
    assert admits(formula(must_visit=lambda square: square.clue == 1), TOP)


def test_the_sentences_name_the_variant_and_the_arrows():
    tiles = tile_set("maze", f"{OPEN} full")
    assert "tiles, with every cell to be visited, each" in str(
        TileTheorem(tiles, frozenset(), False)
    )
    assert "tiles, with every cell to be visited, fail" in search(tiles).reason
    directed = tile_set("maze", f"in: W, E;out: S|{TEE}", f"in: S;out: W, E|{TEE}")
    assert "along the arrows" in search(directed).reason


def test_a_ring_is_needed_where_the_certificate_cites_it():
    data = certificate("maze", "##### #...# .xsx. #.x.# ##.##")
    for argument in data["arguments"]:
        argument[0]["rings"] = []
    with pytest.raises(Rejected, match="does not follow"):
        check_gadget(data, ALL_KINDS)
