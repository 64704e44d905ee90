"""SlantMatroids.v beside the spec's five matroids."""

from collections.abc import Iterator
from random import Random

from lemmata_checkers.matroids import Element, elements, ring, tree_size
from lemmata_checkers.puzzles.slant import Slant
from lemmata_proofs.agreement import Case, Comparison, Theorem
from lemmata_proofs.fronts import slant_cases as cases
from lemmata_proofs.fronts.cases import some
from lemmata_proofs.fronts.slant_cases import SHAPES, board
from lemmata_spec.slant import claims_announced as claims
from lemmata_spec.slant.cases import BoardWithElements, full
from lemmata_spec.slant.definitions import EVEN, in_class, joined_by
from lemmata_spec.slant.matroids import drawing_of, five_matroids, point_class

FRONT = "SlantMatroids"


def theorems() -> list[Theorem]:
    random = Random(0)
    chosen = list(_chosen(random))
    # The two sides write an element differently, so each is given the other's form as well.
    subsets = [
        (r, c, clues, list(map(_in_coq, s)), list(map(list, s))) for r, c, clues, s in chosen
    ]

    ground = Comparison(
        "the elements",
        [*SHAPES, (4, 1), (2, 7)],
        "fun '(r, c) => (elements r c, size (elements r c), tree_size r c)",
        lambda r, c: (
            list(map(_in_coq, elements(b := Slant(r, c)))),
            len(elements(b)),
            tree_size(b),
        ),
    )
    ranks = Comparison(
        "the five ranks",
        subsets,
        "fun '(r, c, clues, s, _) => combine (range 5) (map (fun f => f s) (matroids r c clues))",
        lambda r, c, clues, _, s: [
            (i, rank(frozenset(map(tuple, s))))
            for i, rank in enumerate(five_matroids(board(r, c, clues)))
        ],
    )
    drawing = Comparison(
        "the drawing of a base",
        subsets[:20],
        "fun '(r, c, _, s, _) => drawing_of r c s",
        lambda r, c, clues, _, s: drawing_of(Slant(r, c), frozenset(map(tuple, s))),
    )

    def of_one_class() -> list[Case]:
        return [
            (
                BoardWithElements(
                    board(r, c, [k for k in clues if point_class(k[0]) == kind]), frozenset(s)
                ),
            )
            for r, c, clues, s in chosen[:20]
            for kind in {point_class(p) for p, _ in clues[:1]}
        ]

    def small() -> list[Case]:
        return [(board(r, c, clues),) for r, c, clues, _ in chosen if r * c <= 4]

    every = [cases.rules(random), ground, ranks, drawing]
    return [
        Theorem(claims.matroid_axioms, "matroid_axioms", [ground, ranks], of_one_class),
        Theorem(claims.common_bases, "five_matroids", every, small),
    ]


def _in_coq(element: Element) -> Case:
    return (element[0], element[-1]), element[1] if len(element) == 3 else (-1, -1)


def _chosen(random: Random) -> Iterator[Case]:
    """A common base, or any subset; with clues that it meets, or any that fit their cells."""
    for r, c in SHAPES[:-1] * 6:
        blank, drawn = Slant(r, c), cases.solution(random, r, c)
        clues = sorted(some(random, cases.degrees(r, c, drawn), random.choice([0.3, 1])))
        if random.random() < 0.4:
            clues = [(p, random.choice([0, k, full(blank, p)])) for p, k in clues]
        subset: list[Element] = [*in_class(EVEN, sorted(drawn))]
        forest = joined_by(in_class(EVEN, drawn))
        subset += [arc for arc in ring(blank) if forest.add((arc[0], arc[-1]))]
        if random.random() < 0.6:
            subset = sorted(some(random, elements(blank), random.random()))
        yield r, c, clues, subset
