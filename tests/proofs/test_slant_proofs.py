"""A wrong pattern, construction, rule or algorithm loses its Coq proof."""

import shutil
from dataclasses import replace
from functools import cache

import pytest

from lemmata_checkers import matroids
from lemmata_checkers.grid import Cell, Point
from lemmata_checkers.puzzles import slant
from lemmata_proofs import agreement, compiler, coq_proofs, fronts
from lemmata_proofs.attempt import NoProof
from lemmata_proofs.fronts import slant_algorithms, slant_matroids, slant_structure
from lemmata_spec.slant import CLAIMS, construction, definitions, greedy, sparse
from lemmata_spec.slant.construction import CONSTRUCTION
from lemmata_spec.slant.tile import PICTURE, SOUTH, Pattern

FRONTS = [name for name in fronts.names() if name.startswith("slant")]
SQUARE = [(r, c) for r in range(12) for c in range(12)]


@cache
def answered(name):
    module = fronts.load(name)
    theorems = module.theorems()
    comparisons = list(dict.fromkeys(c for theorem in theorems for c in theorem.rests_on))
    return theorems, agreement.coq_answers(compiler.Coq(), module.FRONT, comparisons)


@pytest.fixture
def lost(coq):
    """The claims of a front file whose definitions differ from Coq's. Pins play no part in this."""
    for name in FRONTS:  # the cases are made before anything is patched
        answered(name)

    def differing(name):
        theorems, answers = answered(name)
        differs = cache(lambda c: agreement.disagreement(c, answers[c]))
        return {t.claim.id[6:] for t in theorems if any(map(differs, t.rests_on))}

    return differing


def edited(row, col):
    """The picture with one slope turned, or with one cell put into a wire or taken out of it."""
    lines = PICTURE.strip().splitlines()
    new = {"/": "\\", "\\": "/", ".": "N"}.get(lines[row][col], ".")
    lines[row] = lines[row][:col] + new + lines[row][col + 1 :]
    return "\n".join(lines)


def test_only_the_runs_of_edmonds_algorithm_are_left_to_testing():
    general = [c for c in CLAIMS if c.parameters and c.form.name == "UNIVERSAL"]
    false = {"two-trees", "filled-clues", "cor-3.3-forcing"}
    without = {c.id[6:] for c in general if not coq_proofs.has_theorem(c)}
    assert without - false - {"degree-formula"} == {"matroid-intersection", "separated-clues"}


@pytest.mark.parametrize("name", FRONTS)
def test_a_front_file_and_the_slant_definitions_that_it_imports_fit_150_lines(name):
    files, lines = [fronts.load(name).FRONT], 0
    for file in files:
        text = (compiler.SOURCES / f"{file}.v").read_text()
        assert text.startswith("(* Front file") and "Proof." not in text
        files += set(compiler.imports(text)) - {"Facts", *files}
        lines += len(text.splitlines())
    assert lines <= 150


@pytest.mark.parametrize("name", FRONTS)
def test_the_spec_as_it_stands_loses_nothing(lost, name):
    assert lost(name) == set()


@pytest.mark.parametrize(
    "cells", [SQUARE[::29], pytest.param(SQUARE, marks=pytest.mark.ci)], ids=["some", "all"]
)
def test_any_change_to_one_cell_of_the_pattern_loses_the_reduction(lost, monkeypatch, cells):
    for row, col in cells:
        for half in (0, 14):
            wrong = replace(CONSTRUCTION, pattern=Pattern(edited(row, half + col)))
            monkeypatch.setattr(construction, "SLANT", wrong.reduction("slant"))
            assert "reduction" in lost("slant_reduction"), (row, col, half)


@pytest.mark.parametrize(
    "wrong",
    [
        replace(CONSTRUCTION, cut=frozenset()).reduction("no cut"),
        replace(CONSTRUCTION, cut=frozenset({SOUTH})).reduction("another cut"),
        replace(CONSTRUCTION, exits={(Cell(-1, 0), Cell(0, 0))}).reduction("one exit"),
        replace(construction.SLANT, name="back", back=lambda g, solution: g.edges),
        replace(construction.SLANT, name="size", size=lambda g: 144 * g.rows * g.cols),
    ],
    ids=lambda reduction: reduction.name,
)
def test_a_wrong_construction_loses_the_reduction(lost, monkeypatch, wrong):
    monkeypatch.setattr(construction, "SLANT", wrong)
    assert "reduction" in lost("slant_reduction")


def test_a_solvable_board_for_low_degrees_loses_both_halves(lost, monkeypatch):
    monkeypatch.setattr(construction, "NO_INSTANCE", slant.Slant(1, 1, {Point(0, 0): 1}))
    assert lost("slant_reduction") == {"low-degree", "reduction"}


@pytest.mark.parametrize("rule", ["no_cycle", "clues_met", "one_diagonal_a_cell"])
def test_dropping_a_rule_loses_the_theorems_about_solutions(lost, monkeypatch, rule):
    monkeypatch.setattr(slant, rule, lambda board, drawing: [])
    assert "reduction" in lost("slant_reduction")
    assert "forests-touch-boundary" in lost("slant_structure")
    assert "cor-3.3" in lost("slant_algorithms")
    assert lost("slant_matroids") == {"five-matroids"}


def alone(board):
    return [slant.Slant(board.rows, board.cols, {p: k}) for p, k in board.clues.items()]


@pytest.mark.parametrize(
    ("module", "name", "wrong", "front", "expected"),
    [
        (
            slant_structure,
            "ring",
            lambda board, kind: matroids.ring(board, kind)[1:],
            "slant_structure",
            {"tree-cotree", "two-trees-repaired"},
        ),
        (
            definitions,
            "edge_bounds",
            lambda kind, n, m: ((n - 2) * (m - 2) // 2, n * m // 2 - 1),
            "slant_structure",
            {"edge-count", "edge-count-tight"},
        ),
        (
            slant_algorithms,
            "solve_forced",
            greedy.forcing,
            "slant_algorithms",
            {"cor-3.3", "cor-3.3-extended"},
        ),
        (sparse, "clusters", alone, "slant_algorithms", {"fpt"}),
        (
            slant_matroids,
            "five_matroids",
            lambda board: [matroids.graphic_rank, *[len] * 4],
            "slant_matroids",
            {"matroid-axioms", "five-matroids"},
        ),
    ],
    ids=["ring", "bounds", "forcing", "clusters", "capacities"],
)
def test_a_wrong_definition_loses_exactly_what_rests_on_it(
    lost, monkeypatch, module, name, wrong, front, expected
):
    monkeypatch.setattr(module, name, wrong)
    assert lost(front) == expected


@pytest.mark.ci
@pytest.mark.parametrize(
    ("old", "new", "file"),
    [
        (r'"\/\////\\\/\  ....', r'"\/\/\//\\\/\  ....', "Slant(Wires|Hubs)"),
        ("...NN..N...E", "...NN......E", "Slant(Wires|Hubs)"),
        ("(vertex u, 2)", "(vertex u, 3)", "SlantClues"),
        ("; ((-1, 1), (0, 1))]", "]", "SlantClues"),
    ],
    ids=["a fixed cell", "a wire's cell", "the vertices' clue", "one exit"],
)
def test_coq_refuses_the_same_mistakes_in_its_own_construction(coq, tmp_path, old, new, file):
    sources = shutil.copytree(compiler.SOURCES, tmp_path / "coq")
    text = (sources / "SlantReduction.v").read_text()
    assert text.count(old) == 1
    (sources / "SlantReduction.v").write_text(text.replace(old, new))
    with pytest.raises(NoProof, match=f"did not accept {file}.v"):
        compiler.Coq(sources).accept("SlantReduction", ["reduction"])
