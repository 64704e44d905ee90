"""SlantAlgorithms.v beside the spec's forcing and its search over few clues."""

from collections.abc import Iterator
from random import Random

from lemmata_checkers.grid import Point
from lemmata_checkers.puzzles.slant import Diagonals, Slant, cell_of
from lemmata_proofs.agreement import Case, Comparison, Theorem
from lemmata_proofs.fronts import slant_cases as cases
from lemmata_proofs.fronts.cases import some
from lemmata_proofs.fronts.slant_cases import NUMBERS, SHAPES, Clue, board
from lemmata_spec.slant import claims_announced, claims_greedy as claims, sparse
from lemmata_spec.slant.cases import BoardWithWitness, PartialBoard, full
from lemmata_spec.slant.definitions import acyclic, on_boundary, other, points, star
from lemmata_spec.slant.greedy import forcing, greedy, overfull, solve_forced

FRONT = "SlantAlgorithms"
LISTED = "(fun answer => match answer with Some d => [d] | None => [] end)"


def theorems() -> list[Theorem]:
    random = Random(0)
    solving = cases.rules(random)
    forcing_boards, few = list(_forcing_clues(random)), list(_few_clues(random))
    parts = [(r, c, clues, _near(board(r, c, clues), d)) for r, c, clues, d in solving.cases]

    settling = Comparison(
        "settled boards",
        parts,
        f"fun '(r, c, clues, d) => holds (settles r c {NUMBERS} d)",
        lambda r, c, clues, d: sparse.settles(board(r, c, clues), d),
    )
    extension = Comparison(
        "greedy extension in reading order",
        [(r, c, some(random, sorted(d), 0.5)) for r, c, _, d in forcing_boards[:20]],
        "fun '(r, c, d) => extend r c d",
        lambda r, c, d: greedy(Slant(r, c), d),
    )
    stars = Comparison(
        "the cells round a point",
        SHAPES[:7],
        """fun '(r, c) => map (fun p => let l := cells_at r c p in
           (p, size l, map away l, holds (acyclic (map away l)), holds (on_boundary r c p)))
           (points r c)""",
        lambda r, c: [_star(Slant(r, c), p) for p in points(Slant(r, c))],
    )
    forced = Comparison(
        "forcing",
        forcing_boards,
        f"fun '(r, c, clues, _) => (holds (overfull r c clues), {LISTED} (forcing r c clues))",
        lambda r, c, clues, _: (overfull(b := board(r, c, clues)), _listed(forcing(b))),
    )
    repaired = Comparison(
        "the repaired forcing",
        forcing_boards,
        f"fun '(r, c, clues, _) => {LISTED} (solve_forced r c clues)",
        lambda r, c, clues, _: _listed(solve_forced(board(r, c, clues))),
    )
    near = Comparison(
        "the diagonals round the clues",
        few,
        "fun '(r, c, clues, d) => near_clues r c clues d",
        lambda r, c, clues, d: _near(board(r, c, clues), d),
    )
    tables = Comparison(
        "the leaves of the search",
        [(r, c, clues[:3]) for r, c, clues, _ in few[:20]],
        """fun '(r, c, clues) => let few k := size (ways (cells_at r c (fst k)) (snd k)) in
           (map (fun k => (k, few k)) clues, table r c [] clues)""",
        lambda r, c, clues: (
            [(k, len(sparse.ways(board(r, c, clues), k[0]))) for k in clues],
            list(sparse.settlements(board(r, c, clues))),
        ),
    )
    # Coq is given the spec's groups and its answer, and says whether the theorem covers them.
    search = Comparison(
        "the search over few clues",
        [(r, c, clues, *_searched(board(r, c, clues))) for r, c, clues, _ in few],
        """fun '(r, c, clues, groups, found) =>
           let equal {A} {S : Same A} (s t : list A) :=
             holds ((forall x, In x s -> In x t) /\\ forall x, In x t -> In x s) in
           let leaves := fold_right (fun g rest => flat_map (fun part => map (app part) rest)
                                                            (table r c [] g)) [[]] groups in
           (apart groups && equal (concat groups) clues, holds (leaves = []),
            existsb (fun d => existsb (equal d) leaves) found)%bool""",
        lambda r, c, clues, *given: (
            _searched(board(r, c, clues)) == given,
            not given[1],
            bool(given[1]),
        ),
    )

    def settled() -> list[Case]:
        return [(PartialBoard(board(r, c, clues), d),) for r, c, clues, d in parts]

    def blank() -> list[Case]:
        return [(b,) for r, c in SHAPES for b in cases.blank_and_clued(r, c)]

    def posed() -> list[Case]:
        return [
            (BoardWithWitness(board(r, c, clues), d),) for r, c, clues, d in forcing_boards + few
        ]

    settles, decides = [solving, settling, extension], [solving, stars, forced]
    return [
        Theorem(claims.filled_clues_repaired, "filled_clues_repaired", settles, settled),
        Theorem(claims.zero_on_boundary, "zero_on_boundary", [stars], blank),
        Theorem(claims.cor_3_3_forcing_repaired, "cor_3_3_forcing_repaired", decides, posed),
        Theorem(claims.cor_3_3, "cor_3_3", [*decides, repaired], posed),
        Theorem(claims.cor_3_3_extended, "cor_3_3_extended", [*decides, repaired], posed),
        Theorem(claims_announced.sparse, "sparse", [*settles, near], posed),
        Theorem(claims_announced.fpt, "fpt", [solving, extension, tables, search], posed),
    ]


def _listed(answer: Diagonals | None) -> list[Diagonals]:
    return [] if answer is None else [answer]


def _near(b: Slant, drawn: Diagonals) -> Diagonals:
    cells = {cell for point in b.clues for cell in b.cells_at(point)}
    return frozenset(d for d in drawn if cell_of(d) in cells)


def _star(b: Slant, p: Point) -> Case:
    avoiding = list(map(other, star(b, p)))
    return p, full(b, p), avoiding, acyclic(avoiding), on_boundary(b, p)


def _searched(b: Slant) -> tuple[list[list[Clue]], list[Diagonals]]:
    groups = [list(group.clues.items()) for group in sparse.clusters(b)]
    return groups, _listed(sparse.solve_sparse(b))


def _forcing_clues(random: Random) -> Iterator[Case]:
    """Clues that force their cells, with a solution of all but at most one of them."""
    for r, c in SHAPES * 5:
        blank, drawn = Slant(r, c), cases.solution(random, r, c)
        only_0_and_4 = random.random() < 0.5
        allowed = {p: (0, 4) if only_0_and_4 else (0, 4, full(blank, p)) for p in points(blank)}
        clues = {p: k for p, k in cases.degrees(r, c, drawn) if k in allowed[p]}
        clues = dict(sorted(some(random, clues.items(), 0.6)))
        if random.random() < 0.6:
            extra = random.choice(points(blank))
            clues[extra] = random.choice(allowed[extra])
        yield r, c, sorted(clues.items()), drawn


def _few_clues(random: Random) -> Iterator[Case]:
    """Up to four clues that a drawing meets, or any four, on boards wide enough to part them."""
    shapes = [(1, 1), (1, 2), (2, 2), (2, 3), (3, 3), (1, 7), (2, 6), (6, 2), (4, 4), (4, 6)]
    for r, c in shapes * 4:
        drawn = cases.solution(random, r, c)
        clues = random.sample(cases.degrees(r, c, drawn), random.randint(2, 4))
        if random.random() < 0.5:
            clues = [(p, random.randint(0, full(Slant(r, c), p))) for p, _ in clues]
        yield r, c, clues, drawn
