from itertools import islice
from random import Random
from typing import Annotated

import pytest
from slant_pictures import board, drawn

from alone import alone, refutation
from lemmata import audit
from lemmata.domains import domain_of
from lemmata.effort import Effort
from lemmata.papers.slant import families
from lemmata.search.results import SEARCHES, Status
from lemmata_checkers.matroids import elements
from lemmata_checkers.puzzles.slant import Slant, diagonals
from lemmata_spec.claims import Form, assume, claim
from lemmata_spec.restrictions import Sizes
from lemmata_spec.slant import (
    CLAIMS,
    claims_announced,
    claims_greedy,
    claims_structure,
    matroids,
    sparse,
)
from lemmata_spec.slant.cases import (
    NO_CLUES,
    BoardWithChoices,
    BoardWithWitness,
    Filling,
    PartialBoard,
)
from lemmata_spec.slant.claims_greedy import Acyclic
from lemmata_spec.slant.definitions import acyclic, empty_cells, fillings, trees

BY_ID = {c.id.removeprefix("slant/"): c for c in CLAIMS}
ENGINES = {"exhaustive": 3e6, "hypothesis": 200, "crosshair": 90}


def settled_by(stated, engine):
    """The shrunk case that this engine alone finds, or None."""
    case = refutation(engine, stated, ENGINES[engine])
    return case and next(iter(case.values()))


def closers(p):
    free = (d for cell in empty_cells(p.board, p.diagonals) for d in diagonals(cell))
    return [d for d in free if not acyclic([*p.diagonals, d])]


@claim("false/same-diagonal")
def same_diagonal(p: Acyclic) -> bool:
    """If a diagonal closes a cycle, the same diagonal does not."""
    assume(closers(p))
    return all(acyclic([*p.diagonals, d]) for d in closers(p))


@claim("false/falling-is-safe")
def falling_is_safe(p: Acyclic) -> bool:
    """Only a rising diagonal can close a cycle."""
    return all(a.col > b.col for a, b in closers(p))


@claim("false/short-cycles")
def short_cycles(p: Annotated[Acyclic, Sizes(sampled=(8, 8))]) -> bool:
    """A cycle needs no more than 11 diagonals besides the one that closes it."""
    return all(sum(acyclic({*p.diagonals, d} - {e}) for e in p.diagonals) < 12 for d in closers(p))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("variant", [same_diagonal, falling_is_safe], ids=lambda c: c.id)
def test_each_engine_alone_refutes_false_variants_of_the_other_diagonal(variant, engine):
    found = settled_by(variant, engine)
    assert (found.board, len(found.diagonals)) == (Slant(2, 2), 3)


def test_sampling_reaches_cycles_too_long_for_enumeration():
    assert len(settled_by(short_cycles, "hypothesis").diagonals) >= 13


@pytest.mark.parametrize(
    ("engine", "status"),
    [
        ("exhaustive", Status.COMPLETE),
        ("hypothesis", Status.SAMPLED),
        ("crosshair", Status.CONFIRMED),
    ],
)
def test_the_other_diagonal_holds_and_is_put_to_work_under_each_engine(engine, status):
    run = alone(engine, BY_ID["other-diagonal"], ENGINES[engine])
    assert (run.status, run.relevant >= 4) == (status, True)


def test_most_random_partial_boards_have_a_diagonal_that_would_close_a_cycle():
    rng, blank = Random(0), Slant(6, 6)
    made = [PartialBoard(blank, families.near_cycle(rng, blank)) for _ in range(40)]
    assert all(acyclic(p.diagonals) for p in made)
    assert sum(bool(closers(p)) for p in made) >= 38


def test_one_cell_refutes_the_two_trees():
    found = settled_by(BY_ID["two-trees"], "exhaustive")
    assert found == PartialBoard(*drawn(". .\n \\\n. ."))


def test_a_zero_on_the_end_of_a_diagonal_refutes_the_remark_on_filled_clues():
    found = settled_by(BY_ID["filled-clues"], "exhaustive")
    assert found == PartialBoard(*drawn("0 .\n \\\n. ."))


def test_a_four_in_a_corner_refutes_forcing_that_does_not_count_its_cells():
    found = settled_by(BY_ID["cor-3.3-forcing"], "exhaustive")
    assert found == BoardWithWitness(board("4 .\n\n. ."), frozenset())


def test_two_clues_on_one_empty_cell_block_extension():
    found = settled_by(BY_ID["clues-block"], "exhaustive")
    assert (found.board.rows, found.board.cols, len(found.board.clues)) == (1, 1, 2)
    assert not found.diagonals
    assert BY_ID["clues-block"].evaluate({"p": PartialBoard(board("1 1\n\n. ."), frozenset())})


def test_forcing_fails_on_a_one_on_a_side():
    found = settled_by(BY_ID["cor-3.3-side-ones"], "exhaustive").board
    assert any(k == 1 and len(found.cells_at(p)) == 2 for p, k in found.clues.items())


def test_every_id_of_the_shared_list_is_stated(shared):
    text = (shared / "claims.md").read_text(encoding="utf-8")
    rows = text[text.index("## slant/") : text.index("## tmetacell/")].splitlines()
    ids = [id for row in rows if row.startswith("| `") for id in row.split("|")[1].split("`")[1::2]]
    assert len(ids) == 20
    assert set(ids) <= BY_ID.keys()


def blind_greedy(puzzle, given, choices=()):
    """It never looks for a cycle."""
    return next(fillings(puzzle, frozenset([*given, *choices])))


def forgetful_greedy(puzzle, given, choices=()):
    """It drops the diagonals that it is given."""
    return next(fillings(puzzle))


def shifted_bounds(kind, n, m):
    return (n - 2) * (m - 2) // 2, n * m // 2 - 1


def no_augmenting(ground, block_of, room, common):
    return {}, None


def ringless(puzzle, kind=0):
    return []


MUTANTS = [
    ("two-trees-repaired", claims_structure, "ring", ringless),
    ("parity", claims_structure, "parity", lambda p: p.row % 2),
    ("duality", claims_structure, "turned", lambda p: (p.row, p.col // 2)),
    ("forests-touch-boundary", claims_structure, "on_boundary", lambda b, p: p.row == 0),
    ("forests-touch-boundary", claims_structure, "trees", lambda ps, ds: trees(ps, sorted(ds)[1:])),
    ("tree-cotree", claims_structure, "ring", ringless),
    ("edge-count", claims_structure, "edge_bounds", shifted_bounds),
    ("edge-count-tight", claims_structure, "edge_bounds", lambda kind, n, m: (0, n * m)),
    ("degree-formula", claims_structure, "average_degree", lambda n, m: (2, 1)),
    ("average-degree", claims_structure, "average_degree", lambda n, m: (2, 1)),
    ("other-diagonal", claims_greedy, "other", lambda d: d),
    ("thm-3.1", claims_greedy, "greedy", blind_greedy),
    ("extension", claims_greedy, "greedy", blind_greedy),
    ("filled-clues-repaired", claims_greedy, "greedy", forgetful_greedy),
    ("zero-on-boundary", claims_greedy, "on_boundary", lambda b, p: 0 in p),
    ("cor-3.3-forcing-repaired", claims_greedy, "overfull", lambda b: False),
    ("cor-3.3", claims_greedy, "solve_forced", claims_greedy.forcing),
    ("cor-3.3-extended", claims_greedy, "solve_forced", lambda b: None),
    ("sparse", claims_announced, "greedy", forgetful_greedy),
    ("fpt", sparse, "acyclic", lambda ds: True),
    ("fpt", sparse, "components", lambda clues, near: [{p} for p in clues]),
    ("matroid-axioms", matroids, "graphic_rank", lambda es: len(es) // 2),
    ("five-matroids", matroids, "graphic_rank", len),
    ("five-matroids", claims_announced, "elements", lambda b: elements(b)[:-2]),
    ("matroid-intersection", matroids, "_search", no_augmenting),
    ("separated-clues", matroids, "_search", no_augmenting),
]


@pytest.mark.parametrize(("id", "module", "name", "mutant"), MUTANTS, ids=[m[0] for m in MUTANTS])
def test_a_claim_catches_a_mutant_of_what_it_is_about(id, module, name, mutant, monkeypatch):
    monkeypatch.setattr(module, name, mutant)
    assert audit(BY_ID[id], jobs=1, engines=SEARCHES).findings[0].verdict == "refuted"


def test_every_universal_claim_about_boards_has_a_mutant():
    stated = {id for id, c in BY_ID.items() if c.form is Form.UNIVERSAL and not c.known_false}
    elsewhere = {"low-degree", "reduction"} | {id for id in stated if not BY_ID[id].parameters}
    assert stated - elsewhere == {mutant[0] for mutant in MUTANTS}


@pytest.mark.parametrize(
    ("shape", "counts"),
    [
        (Annotated[PartialBoard, NO_CLUES, Filling.SOLUTION], [2, 8, 16, 15 + 32]),
        (Annotated[PartialBoard, NO_CLUES, Filling.ACYCLIC], [3, 18, 54, 80 + 162]),
        (Annotated[BoardWithChoices, NO_CLUES, Filling.ACYCLIC], [4, 40, 256]),
        (Annotated[PartialBoard, Filling.SETTLED], [1 + 2 * 16]),
        (claims_greedy.ZeroFour, [3**4, 2 * 3**6]),
    ],
)
def test_enumeration_lists_each_case_once(shape, counts):
    domain, admits = domain_of(shape, Effort.QUICK), shape.__metadata__[-1].admits
    for level, count in zip(islice(domain.levels(), len(counts)), counts, strict=True):
        values = [value for item in level.items() for value in domain.expand(item) if admits(value)]
        assert len(values) == len(set(values)) == count


def test_a_plan_is_drawn_with_its_order():
    blank, choices = drawn(". . .\n \\ /\n. . .")
    plan = BoardWithChoices(blank, frozenset(), tuple(sorted(choices, reverse=True)))
    domain = domain_of(Annotated[BoardWithChoices, Filling.ACYCLIC], Effort.QUICK)
    assert domain.draw(plan).endswith("then ╱ at 0,1, ╲ at 0,0")
