"""Slant.v beside the spec's greedy extension."""

from collections.abc import Iterator
from random import Random

from lemmata_checkers.puzzles import solves
from lemmata_checkers.puzzles.slant import Slant, diagonals
from lemmata_proofs.agreement import Case, Comparison, Theorem
from lemmata_proofs.fronts import slant_cases
from lemmata_proofs.fronts.slant_cases import SHAPES, blank_and_clued, choices, slopes
from lemmata_spec.slant import claims_greedy as claims
from lemmata_spec.slant.cases import BoardWithChoices, PartialBoard
from lemmata_spec.slant.definitions import acyclic, empty_cells, is_partial, other
from lemmata_spec.slant.greedy import greedy

FRONT = "Slant"


def theorems() -> list[Theorem]:
    random = Random(0)
    drawings, plans = list(slant_cases.drawings(random, 14)), list(_plans(random))

    partial = Comparison(
        "partial boards",
        drawings,
        "fun '(r, c, d) => holds (partial r c d)",
        lambda r, c, drawn: is_partial(Slant(r, c), drawn),
    )
    cycles = Comparison(
        "cycles", drawings, "fun '(_, _, d) => holds (acyclic d)", lambda r, c, d: acyclic(d)
    )
    rules = Comparison(
        "the rules of Slant",
        drawings,
        "fun '(r, c, d) => holds (solution r c d)",
        lambda r, c, drawn: solves(Slant(r, c), drawn),
        [solves],
    )
    empty = Comparison(
        "the diagonals of empty cells",
        plans,
        """fun '(r, c, d, _) => flat_map
           (fun x => map (fun s => (diagonal x s, diagonal x (other s))) [Falling; Rising])
           (select (fun x => ~ filled d x) (cells r c))""",
        lambda r, c, drawn, _: [
            (d, other(d)) for cell in empty_cells(Slant(r, c), drawn) for d in diagonals(cell)
        ],
    )
    any_order = Comparison(
        "greedy extension",
        plans,
        """fun '(_, _, d, plan) => greedy d
           (map (fun p : cell * bool => (fst p, if snd p then Rising else Falling)) plan)""",
        lambda r, c, drawn, plan: greedy(Slant(r, c), drawn, choices(plan)),
    )
    reading_order = Comparison(
        "greedy extension in reading order",
        plans,
        "fun '(r, c, d, _) => greedy d (map (fun x => (x, Falling)) (cells r c))",
        lambda r, c, drawn, _: greedy(Slant(r, c), drawn),
    )

    def drawn() -> list[Case]:
        return [
            (PartialBoard(b, d),) for r, c, d, *_ in drawings + plans for b in blank_and_clued(r, c)
        ]

    def planned() -> list[Case]:
        cases = plans + [(*case, []) for case in drawings]
        return [
            (BoardWithChoices(b, d, choices(p)),)
            for r, c, d, p in cases
            for b in blank_and_clued(r, c)
        ]

    return [
        Theorem(claims.other_diagonal, "other_diagonal", [partial, cycles, empty], drawn),
        Theorem(claims.thm_3_1, "thm_3_1", [partial, cycles, empty, rules, any_order], planned),
        Theorem(claims.extension, "thm_3_1", [partial, cycles, rules, reading_order], drawn),
    ]


def _plans(random: Random) -> Iterator[Case]:
    """Acyclic partial boards, each with an order and a first choice for its empty cells."""
    for r, c in SHAPES * 6:
        plan = slopes(random, r, c)
        random.shuffle(plan)
        given = random.randrange(len(plan) + 1)
        if acyclic(choices(plan[:given])):
            yield r, c, frozenset(choices(plan[:given])), plan[given:]
