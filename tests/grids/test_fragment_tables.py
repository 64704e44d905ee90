"""A fragment's table: no board has another state, and a certificate shows that."""

import json
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import pytest
from grid_kinds import OWN_KINDS

from lemmata import BadInput, Count, GridKind, Slant, solutions, verify
from lemmata.fragments.checking import check_fragment
from lemmata.fragments.solver import ViewSolver
from lemmata.fragments.tables import table_of
from lemmata_checkers.errors import Rejected
from lemmata_checkers.grid import Cell
from lemmata_checkers.grids.agreement import random_board
from lemmata_checkers.grids.fragment import Fragment, NamedPort
from lemmata_checkers.grids.tables import encoding_of
from lemmata_checkers.puzzles.cells import AKARI, GRID_KINDS, MINESWEEPER, TATAMIBARI, YIN_YANG
from lemmata_checkers.puzzles.cells.slant import SLANT_GRID
from lemmata_checkers.puzzles.slant import cell_of, diagonals
from lemmata_spec.fragments.grid_forms import as_grid
from lemmata_spec.fragments.reading import load_fragment, read_fragment
from lemmata_spec.fragments.writing import write_fragment

ROOT = Path(__file__).parents[2]


def fragment(kind, drawing, *settings):
    head = ["lemmata fragment 1", "name: test", f"puzzle: {kind.name}", *settings]
    return read_fragment("\n".join([*head, drawing]), kind)


def table(*arguments):
    result = check_fragment(fragment(*arguments))
    return {"".join(str(x) for port in state for x in port): n for state, n in result.table.items()}


@pytest.mark.parametrize(
    "kind", [*GRID_KINDS.values(), SLANT_GRID, *OWN_KINDS], ids=lambda k: k.name
)
def test_every_solution_of_a_board_is_a_local_solution_of_every_fragment_of_it(kind):
    rng, tried = Random(0), 0
    while tried < 25:
        board = random_board(kind, rng, *rng.choice([(2, 4), (3, 3), (3, 4), (4, 4)]))
        found = list(solutions(board, 40))
        top, left, share = rng.randrange(2), rng.randrange(2), rng.choice([0.7, 1])
        cells = {c for c in board if c.row >= top and c.col >= left and rng.random() < share}
        if not found or not cells:
            continue
        tried += 1
        grid = [[board[r, c] if (r, c) in cells else None for c in range(4)] for r in range(4)]
        part = Fragment(replace(board, grid=grid))
        with ViewSolver(encoding_of(part, True)) as solver:
            for solution in rng.sample(found, min(len(found), 6)):
                values = solver.values(solver.literals(solution, part.own))
                assert values is not None and part.system.violations(values) == []


def test_slants_constraints_are_its_rules():
    rng = Random(0)
    for _ in range(40):
        clues = {(rng.randrange(3), rng.randrange(4)): rng.randrange(-1, 4) for _ in range(3)}
        board = Slant(2, 3, clues)
        plain = {
            frozenset((cell_of(d), 1 + diagonals(cell_of(d)).index(d)) for d in solution)
            for solution in solutions(board)
        }
        assert plain == {frozenset(marks.items()) for marks in solutions(as_grid(board))}


def test_a_minesweeper_table_is_that_of_the_fragment_in_a_ring_of_blank_cells():
    rng, ports = Random(0), (NamedPort("a", (Cell(0, 0),)), NamedPort("b", (Cell(1, 1),), "not"))
    for _ in range(12):
        rows = [[".", rng.randrange(1, 5)], [rng.choice([".", "?", 1, 3]), "."]]
        # What lies outside and is beside no number can be left out.
        ringed = [["?", *"..."], [".", *rows[0], "."], [".", *rows[1], "."], [*"...", "?"]]
        seen = {
            tuple(s[c] for c in product((1, 2), repeat=2))
            for s in solutions(replace(MINESWEEPER.board("."), grid=ringed))
        }
        expected = Counter(((values[0],), (1 - values[3],)) for values in seen)
        assert (
            table_of(Fragment(replace(MINESWEEPER.board("."), grid=rows), ports)).counts == expected
        )


def test_the_surroundings_may_help_and_are_not_counted():
    assert table(MINESWEEPER, ".1.", "port a: 0,0", "port b: 0,2") == {"00": 1, "01": 1, "10": 1}
    closed = table(MINESWEEPER, ".1.", "port a: 0,0", "port b: 0,2", "surroundings: none")
    assert closed == {"01": 1, "10": 1}
    assert table(AKARI, "###\n..#\n###", "port a: 1,0") == {"0": 2, "1": 1}
    assert table(AKARI, "###\n#.#\n###", "port a: 1,1") == {"1": 1}
    # Two bulbs outside would light each other.
    assert table(AKARI, "#11#\n####") == {}


def test_a_global_rule_holds_inside_and_is_open_at_the_border():
    assert table(YIN_YANG, "@@@\n@.@\n@@o", "port a: 1,1") == {}
    assert table(YIN_YANG, "o@o\n@.@\no@o", "port a: 1,1") == {"1": 1}
    assert table(YIN_YANG, "@.@", "port a: 0,1", "port j: joined 0,0 0,2") == {"00": 1, "11": 1}


def test_counts_too_large_to_list_are_exact_and_the_states_still_certified():
    result = check_fragment(
        fragment(MINESWEEPER, "\n".join(["." * 9] * 8 + ["1" + "." * 8]), "port a: 8,1")
    )
    assert result.table == {((0,),): 3 * 2**77, ((1,),): 2**77}
    assert "solution" not in verify(result.certificate).partition("state")[2]


@pytest.mark.parametrize(
    ("name", "states"),
    [
        ("wire", 8),
        ("terminator", 2),
        ("variable", 32),
        pytest.param("clause", 61, marks=pytest.mark.ci),
    ],
)
def test_the_tatamibari_papers_gadgets_have_its_profiles(name, states, shared):
    lines = (shared / "gadgets" / "tatamibari.jsonl").read_text("utf-8").splitlines()
    known = next(case for case in map(json.loads, lines) if case["name"] == name)
    result = check_fragment(load_fragment(ROOT / "examples" / "tatamibari" / f"{name}.gadget"))
    part = result.gadget.fragment
    assert ["".join(x or " " for x in row).rstrip() for row in part.board.grid] == known["rows"]
    places = [place for port in part.ports for place in port.places]
    assert sorted(places) == [
        (r, c) for r, row in enumerate(known["areas"]) for c, x in enumerate(row) if x in "abc"
    ]
    profiles = (
        "".join(str(x) for _, x in sorted(zip(places, sum(s, ()), strict=True)))
        for s in result.table
    )
    assert (result.verdict, len(result.table), sorted(profiles)) == (
        "proved",
        states,
        known["profiles"],
    )


def test_an_optional_cell_counts_as_a_board_with_it_or_without():
    part = load_fragment(ROOT / "examples" / "tatamibari" / "wire.gadget").fragment
    places, expected = [place for port in part.ports for place in port.places], {}
    for row in product((0, 1), repeat=8):
        gone = {place for place, there in zip(places, row, strict=True) if not there}
        grid = [
            [None if (r, c) in gone else x for c, x in enumerate(line)]
            for r, line in enumerate(part.board.grid)
        ]
        if found := len(list(solutions(replace(part.board, grid=grid)))):
            expected[row[:4], row[4:]] = found
    assert table_of(part).counts == expected


@pytest.mark.parametrize("name", ["edge-strip", "incision"])
def test_the_slant_gadgets_are_as_their_files_expect(name):
    result = check_fragment(
        load_fragment(ROOT / "spec/lemmata_spec/slant/gadgets" / f"{name}.gadget")
    )
    assert (result.verdict, result.unique) == ("proved", True)
    assert "Slant fragment" in verify(result.certificate)


def test_a_certificate_with_any_part_changed_is_rejected():
    stored = json.loads(
        json.dumps(check_fragment(load_fragment(ROOT / "examples/akari/or.gadget")).certificate)
    )
    assert "a=1 b=0 c=1" in verify(stored)
    rows, blank = stored["solutions"], json.loads(json.dumps(stored["fragment"]))
    blank["board"]["grid"][1][2] = "#"
    for change in (
        {"solutions": rows[1:]},
        {"solutions": [*rows, rows[0]]},
        {"solutions": [*rows, [0] * len(rows[0])]},
        {"solutions": [row[1:] for row in rows]},
        {"complete": {"lemmas": [], "refutation": stored["complete"]["refutation"][:-1]}},
        {"fragment": blank},
        {"fragment": stored["fragment"] | {"open": False}},
    ):
        with pytest.raises(Rejected):
            verify(stored | change)


def test_a_certificate_of_the_states_alone_does_not_pass_for_one_of_every_solution():
    stored = check_fragment(fragment(MINESWEEPER, "." * 10, "port a: 0,0")).certificate
    with pytest.raises(Rejected):
        verify(stored | {"every": True})


def test_the_border_shows_what_varies_and_what_the_outside_can_do():
    assert check_fragment(fragment(AKARI, "#####\n.1..#\n###.#", "port a: 1,0")).border == (
        "inside, equals a: 1,3",
        "inside, equals not a: 1,2",
        "inside, varies freely: 2,3",
        "outside, can rule out a state: (the ray south from 3,3)",
        "outside, equals not a: (the ray west from 1,-1)",
    )
    zero = check_fragment(fragment(MINESWEEPER, "0."))
    assert zero.border == ("outside, must be 0: -1,-1..-1,1 0,-1 1,-1..1,1",)


@pytest.mark.parametrize(
    ("settings", "change"),
    [
        (["expect: b = not a"], {"gained": (((0,), (0,)),)}),
        (["expect: a or not a"], {"lost": (((1,), (1,)),)}),
        (["expect: a + b <= 1", "unique: yes"], {"recounted": 3}),
        (
            ["state: a=0 b=0 (2 solutions)", "state: a=0, b=1", "state: b=0 a=1 (3 solutions)"],
            {"recounted": 1},
        ),
        (
            ["expect: not (a and b)", "border: nothing varies"],
            {"old_border": ("nothing varies",), "new_border": 2},
        ),
        (["expect: (a xor b) or a == b == 0"], {}),
    ],
)
def test_each_sort_of_difference_is_found(settings, change):
    result = check_fragment(fragment(MINESWEEPER, ".1..", "port a: 0,0", "port b: 0,2", *settings))
    found = {key: x for key, x in vars(result.change).items() if x}
    assert {k: len(x) if isinstance(change.get(k), int) else x for k, x in found.items()} == change
    assert result.verdict == ("refuted" if change else "proved")


def test_rules_that_depend_on_the_place_get_no_table():
    kind = GridKind("chequered", at_cell=lambda board, cell: Count([cell], sum(cell) % 2))
    with pytest.raises(BadInput, match="depend on where a cell is"):
        check_fragment(fragment(kind, ".."))


def test_every_example_is_written_as_it_is_read():
    for path in (ROOT / "examples").glob("*/*.gadget"):
        if (text := path.read_text("utf-8")).startswith("lemmata fragment"):
            assert read_fragment(write_fragment(gadget := read_fragment(text))) == gadget


@pytest.mark.parametrize(
    ("kind", "settings", "cause"),
    [
        (MINESWEEPER, ["port a: 5,0"], "the port a is at 5,0, which is not among the cells"),
        (MINESWEEPER, ["port a: north"], "line 4: the port a must be at ROW,COL"),
        (MINESWEEPER, ["port a: 0,0", "port a: 0,1"], "two ports have it"),
        (MINESWEEPER, ["port a: covers 0,0"], "can cover cells only"),
        (MINESWEEPER, ["port a: joined 0,0 0,1"], "which no rule of Minesweeper joins"),
        (TATAMIBARI, ["port a: 0,0"], "not among the edges"),
        (SLANT_GRID, ["port a: not 0,0"], "cannot take `not`"),
        (MINESWEEPER, ["port a: 0,0", "expect: a = z"], "line 5: the formula names 'z'"),
        (MINESWEEPER, ["port a: 0,0", "expect: a = = 1"], "cannot read the formula"),
        (MINESWEEPER, ["port a: 0,0", "expect: a(1)"], "cannot read the formula"),
        (MINESWEEPER, ["port a: 0,0 0,1", "expect: a = 1"], "cannot read the formula"),
        (MINESWEEPER, ["port a: 0,0", "state: b=1"], "a state gives each port once"),
        (MINESWEEPER, ["port a: 0,0", "state: a=1", "state: a=1"], "listed twice"),
        (MINESWEEPER, ["exits: W, E"], "does not belong here"),
        (MINESWEEPER, ["unique: perhaps"], "is none of no, yes"),
        (MINESWEEPER, ["stretch: rows 1-7"], "expected rows or columns"),
        (MINESWEEPER, ["..."], "line 5: this row has 2 places, but line 4 has 3"),
        (MINESWEEPER, ["lemmata fragment 1"], "a second gadget"),
    ],
)
def test_a_slip_in_a_file_is_named(kind, settings, cause):
    with pytest.raises(BadInput, match=cause):
        check_fragment(fragment(kind, "..\n..", *settings))


def test_a_later_version_is_refused():
    with pytest.raises(BadInput, match="this is version 2"):
        read_fragment("lemmata fragment 2")


@pytest.mark.ci
def test_the_counter_agrees_with_listing_on_a_papers_gadget():
    part = load_fragment(ROOT / "examples" / "tatamibari" / "variable.gadget").fragment
    gone = set(part.ports[0].places)
    rows = enumerate(part.board.grid)
    grid = [[None if (r, c) in gone else x for c, x in enumerate(row)] for r, row in rows]
    listed = sum(1 for _ in solutions(replace(part.board, grid=grid)))
    assert table_of(part, certify=False).counts[(0,) * 8, (1,) * 8] == listed == 588
