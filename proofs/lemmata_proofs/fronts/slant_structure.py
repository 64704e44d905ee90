"""SlantStructure.v beside the spec's section 2."""

from collections.abc import Callable
from itertools import product
from random import Random

from lemmata_checkers.grid import Cell, Point
from lemmata_checkers.matroids import ring
from lemmata_checkers.puzzles.slant import Diagonals, Slant, diagonals
from lemmata_proofs.agreement import Case, Comparison, Theorem
from lemmata_proofs.fronts.slant_cases import SHAPES, blank_and_clued, drawings, rules, solution
from lemmata_spec.slant import claims_structure as claims, definitions as spec
from lemmata_spec.slant.cases import PartialBoard
from lemmata_spec.slant.greedy import greedy

FRONT = "SlantStructure"


def theorems() -> list[Theorem]:
    random = Random(0)
    classes = [(r, c, kind) for r, c in [*SHAPES, (4, 1), (2, 7)] for kind in (spec.EVEN, spec.ODD)]
    solved = [(r, c, solution(random, r, c)) for r, c in SHAPES * 2]
    drawn = [*solved, *drawings(random, 2)]
    places = [(random.randint(-n, n), random.randint(-n, n)) for n in (3, 10**6) * 10]
    solving = rules(random)

    def on_classes(name: str, coq: str, python: Callable[[Slant, int], object]) -> Comparison:
        function = f"fun '(r, c, kind) => {coq}"
        return Comparison(name, classes, function, lambda r, c, kind: python(Slant(r, c), kind))

    parity = Comparison(
        "parity",
        places,
        "fun x => (parity x, turned x, diagonal x Falling, diagonal x Rising)",
        lambda *x: (spec.parity(Point(*x)), spec.turned(Point(*x)), diagonals(Cell(*x))),
    )
    lines = on_classes(
        "a class's points and diagonals",
        "(map (fun p => (p, holds (on_boundary r c p))) (nodes r c kind), lines r c kind)",
        lambda b, kind: (
            [(p, spec.on_boundary(b, p)) for p in _nodes(b, kind)],
            spec.in_class(kind, (d for cell in b.cells for d in diagonals(cell))),
        ),
    )
    faces = on_classes(
        "faces",
        "map (fun p => (p, map away (cells_at r c p))) (nodes r c kind)",
        lambda b, kind: [(p, list(map(spec.other, spec.star(b, p)))) for p in _nodes(b, kind)],
    )
    rings = on_classes(
        "the ring",
        "(size (ring r c kind), ring r c kind)",
        lambda b, kind: (len(ring(b, kind)), [(a, c, passed) for a, passed, c in ring(b, kind)]),
    )
    bounds = on_classes(
        "the bounds on a class",
        "(fewest kind (r + 1) (c + 1), most kind (r + 1) (c + 1))",
        lambda b, kind: spec.edge_bounds(kind, b.rows + 1, b.cols + 1),
    )
    preferring = on_classes(
        "the greedy solution that prefers a class",
        "greedy [] (map (fun x => (x, slope_in kind x)) (cells r c))",
        lambda b, kind: greedy(b, (), [diagonals(x)[(sum(x) + kind) % 2] for x in b.cells]),
    )
    forests = Comparison(
        "trees",
        drawn,
        """fun '(r, c, d) => (trees d (points r c), in_class 0 d, size (in_class 1 d),
           select (connected d (r / 2, c / 2)) (points r c))""",
        lambda r, c, d: _forest(Slant(r, c), d),
    )
    completion = Comparison(
        "tree and cotree",
        [(r, c, d, k, _arcs(Slant(r, c), k)) for (r, c, d), k in product(solved[:10], (0, 1))],
        """fun '(r, c, d, kind, arcs) =>
           let (tree, cotree) := complete (in_class kind d) (in_class (1 - kind) d) arcs in
           (tree, cotree, map (fun g => (size g, holds (spanning_tree (nodes r c kind) g)))
                              [tree; tl tree; in_class kind d; lines r c kind])""",
        lambda r, c, d, kind, _: _completed(Slant(r, c), d, kind),
    )
    degrees = Comparison(
        "the sum of the degrees",
        solved,
        """fun '(r, c, d) => let n := r + 1 in let m := c + 1 in
           (degree_sum r c d, 2 * (n - 1) * (m - 1), 2 * n * m - 2 * (n + m - 1), n * m)""",
        lambda r, c, d: (
            sum(e in d for p in spec.points(Slant(r, c)) for e in spec.star(Slant(r, c), p)),
            spec.degree_sum(r + 1, c + 1),
            spec.average_degree(r + 1, c + 1),
        ),
    )

    def blank() -> list[Case]:
        return [(b,) for r, c in SHAPES for b in blank_and_clued(r, c)]

    def solutions() -> list[Case]:
        return [(PartialBoard(b, d),) for r, c, d in drawn for b in blank_and_clued(r, c)]

    completing = [solving, lines, forests, rings, completion]
    counting = [solving, forests, bounds]
    return [
        Theorem(claims.two_trees_repaired, "tree_cotree", completing, solutions),
        Theorem(claims.parity_classes, "parity_classes", [parity], lambda: places),
        Theorem(claims.duality, "duality", [parity, lines, faces, forests], blank),
        Theorem(
            claims.forests_touch_boundary,
            "forests_touch_boundary",
            [solving, lines, forests],
            solutions,
        ),
        Theorem(claims.tree_cotree, "tree_cotree", completing, solutions),
        Theorem(claims.edge_count, "edge_count", counting, solutions),
        Theorem(claims.edge_count_tight, "edge_count_tight", [*counting, lines, preferring], blank),
        Theorem(claims.average, "average_degree", [solving, degrees], solutions),
    ]


def _nodes(board: Slant, kind: int) -> list[Point]:
    return [p for p in spec.points(board) if spec.parity(p) == kind]


def _arcs(board: Slant, kind: int) -> list[Case]:
    return [((a, c), passed) for a, passed, c in ring(board, kind)]


def _forest(board: Slant, drawn: Diagonals) -> Case:
    found = spec.trees(spec.points(board), drawn)
    [middle] = (tree for tree in found if (board.rows // 2, board.cols // 2) in tree)
    return len(found), spec.in_class(spec.EVEN, drawn), len(spec.in_class(spec.ODD, drawn)), middle


def _completed(board: Slant, drawn: Diagonals, kind: int) -> Case:
    own, cotree = spec.in_class(kind, sorted(drawn)), spec.in_class(1 - kind, drawn)
    tree, forest = own, spec.joined_by(own)
    for a, passed, b in ring(board, kind):
        if forest.add((a, b)):
            tree = [(a, b), *tree]
        else:
            cotree.append((Point(-1, -1), passed))
    every = spec.in_class(kind, (d for cell in board.cells for d in diagonals(cell)))
    graphs = tree, tree[1:], own, every
    return tree, cotree, [(len(g), spec.is_spanning_tree(_nodes(board, kind), g)) for g in graphs]
