"""IceWalk.v beside the spec's construction and claims."""

from collections.abc import Callable, Hashable, Iterator
from itertools import product
from random import Random

from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.graphs import GridGraph
from lemmata_checkers.grid import Cell, Segments, all_cells, all_edges
from lemmata_checkers.puzzles import solves
from lemmata_checkers.puzzles.icewalk import DRY, ICE, ICE_WALK
from lemmata_proofs.agreement import Case, Comparison, Theorem
from lemmata_proofs.fronts.cases import (
    by_rules_broken,
    drawing,
    few_of_each,
    some,
    some_tour,
    undirected_cycles,
    whole_and_broken,
)
from lemmata_spec.hamiltonian import Solved
from lemmata_spec.icewalk import claims, claims_ours, construction
from lemmata_spec.icewalk.construction import COMPACT, PRINTED, horizontal_index, vertical_index
from lemmata_spec.reduction import Reduction
from lemmata_spec.small_loops import is_simple_loop

FRONT = "IceWalk"


def theorems() -> list[Theorem]:
    random = Random(0)
    graphs, tours = list(_graphs(random)), list(_tours(random))
    numbers = [tuple(random.randrange(10**size) for _ in range(3)) for size in (1, 2, 6) * 10]
    boards = few_of_each(_drawn_boards(random), _sort)

    def on_graphs(
        name: str, coq: str, python: Callable[[GridGraph], object], *covers: object
    ) -> Comparison:
        function = f"fun '(r, c, g) => {coq}"
        return Comparison(name, graphs, function, lambda *case: python(GridGraph(*case)), covers)

    def on_vertices(
        name: str, coq: str, python: Callable[[GridGraph, Cell], int], covers: object
    ) -> Comparison:
        each = f"map (fun u => (u, {coq})) (cells r c)"
        return on_graphs(name, each, lambda g: [(u, python(g, u)) for u in g.vertices], covers)

    def maps(reduction: Reduction, layout: str) -> Comparison:
        return Comparison(
            f"the maps of {reduction.name}",
            tours,
            f"""fun '(r, c, g, cycle) =>
                let b := puzzle {layout} r c g in let d := forward {layout} r c g cycle in
                (rows b, cols b, dry b, clues b, d, backward {layout} r c g d)""",
            lambda r, c, edges, cycle: _maps(reduction, GridGraph(r, c, edges), cycle),
            [reduction.build, reduction.forward, reduction.back],
        )

    def witnessed(reduction: Reduction) -> Callable[[], list[Case]]:
        toured = [(GridGraph(r, c, edges), cycle) for r, c, edges, cycle in tours]
        return lambda: [x for t in toured for x in whole_and_broken(*t, _maps(reduction, *t)[4])]

    h = on_vertices("h", "index g Horizontal u", horizontal_index, horizontal_index)
    v = on_vertices("v", "index g Vertical u", vertical_index, vertical_index)
    y = Comparison("Y", numbers, "fun '(c, i, h) => Y paper c i h", PRINTED.y, [PRINTED.y])
    x = Comparison("X", numbers, "fun '(r, j, v) => X paper r j v", PRINTED.x, [PRINTED.x])
    place = "(place paper r c g u)"
    dry = construction.Layout.dry_cells
    rows = [y, on_vertices("rows", f"fst {place}", lambda g, u: dry(PRINTED, g)[u].row, dry)]
    cols = [x, on_vertices("columns", f"snd {place}", lambda g, u: dry(PRINTED, g)[u].col, dry)]
    board = on_graphs(
        "the board",
        "let b := puzzle paper r c g in (rows b, cols b, dry b, clues b)",
        lambda g: _parts(PRINTED.board(g)),
        construction.Layout.board,
    )
    consecutive = Comparison(
        "consecutive cells",
        [(r, c, edges) for r, c, edges in graphs if r * c <= 12],
        """fun '(r, c, g) => let all := dry (puzzle paper r c g) in
           select (fun p => consecutive paper r c g (fst p) (snd p)) (list_prod all all)""",
        lambda *case: claims.consecutive(list(PRINTED.dry_cells(GridGraph(*case)).values())),
    )
    compact = Comparison(
        "the compact layout",
        numbers,
        """fun '(n, a, s) =>
           (X compact n a s, Y compact n a s, width compact n a, height compact n a)""",
        lambda n, a, s: (
            (COMPACT.x(n, a, s), COMPACT.y(n, a, s), COMPACT.width(n, a), COMPACT.height(n, a))
        ),
    )
    rules = Comparison(
        "the rules of Ice Walk",
        boards,
        "fun '(r, c, dry, clues, d) => holds (solution (Build_board r c dry clues) d)",
        lambda *case: solves(_board(*case[:4]), case[4]),
        [solves],
    )
    simple = Comparison(
        "crossings",
        boards,
        """fun '(r, c, dry, clues, d) => holds (solution (Build_board r c dry clues) d /\\
                                                forall x, In x (ends d) -> degree d x <= 2)""",
        lambda *case: solves(_board(*case[:4]), case[4]) and is_simple_loop(case[4]),
        [is_simple_loop],
    )
    cycles = undirected_cycles(random)

    def each_graph() -> list[Case]:
        return [(GridGraph(*case),) for case in graphs]

    def small_numbers() -> list[Case]:
        return list(product(range(4), repeat=5))

    def solved() -> list[Case]:
        return [case for case in witnessed(unbounded)() if isinstance(case[0], Solved)]

    paper, tight = construction.ICEWALK, construction.ICEWALK_COMPACT
    unbounded = claims_ours.UNBOUNDED
    both, any_degree = [*rows, *cols], maps(unbounded, "paper")
    solving = [*both, board, rules, cycles]
    return [
        Theorem(claims.component_index, "component_index", [h, v], each_graph),
        Theorem(claims.board, "board_fits", [*both, board], each_graph),
        Theorem(claims.lemma_2_1, "lemma_2_1", both, each_graph),
        Theorem(claims.gap, "gap", [y, x], small_numbers),
        Theorem(claims.lemma_2_2, "lemma_2_2", both, each_graph),
        Theorem(claims.lemma_2_3, "lemma_2_3", rows, each_graph),
        Theorem(claims.lemma_2_4, "lemma_2_4", cols, each_graph),
        Theorem(claims.lemma_2_5, "lemma_2_5", [*both, consecutive], each_graph),
        Theorem(claims.lemma_2_6, "lemma_2_6", [*solving, maps(paper, "paper")], witnessed(paper)),
        Theorem(claims_ours.any_degree, "lemma_2_6", [*solving, any_degree], witnessed(unbounded)),
        Theorem(claims_ours.no_crossings, "no_crossings", [*solving, any_degree, simple], solved),
        Theorem(
            claims_ours.compact,
            "compact_suffices",
            [h, v, compact, rules, cycles, maps(tight, "compact")],
            witnessed(tight),
        ),
    ]


def _parts(board: Board) -> Case:
    dry = [cell for cell in board.cells if board[cell].ground == DRY]
    return board.rows, board.cols, dry, list(board.clues.items())


def _board(rows: int, cols: int, dry: frozenset[Cell], clues: list[tuple[Cell, int]]) -> Board:
    squares = {cell: Square(DRY, dict(clues).get(cell)) for cell in dry}
    row = [[squares.get(Cell(r, c), Square(ICE)) for c in range(cols)] for r in range(rows)]
    return Board(ICE_WALK, tuple(map(tuple, row)))


def _maps(reduction: Reduction, g: GridGraph, cycle: Segments) -> Case:
    board = reduction.build(g)
    if not (isinstance(board, Board) and reduction.forward and reduction.back):
        raise TypeError("the reduction needs a board and both maps")
    if board.kind is not ICE_WALK or board.full:
        raise TypeError("the board is not plain Ice Walk")
    solution = reduction.forward(g, cycle)
    return *_parts(board), solution, reduction.back(g, solution)


def _graphs(random: Random) -> Iterator[Case]:
    """Every shape up to 4x4, and long ones both ways, which tell r from c."""
    for r, c in [*product(range(1, 5), repeat=2), (2, 7), (7, 2), (3, 6)]:
        for share in (0.3, 0.7):
            yield r, c, some(random, all_edges(r, c), share)


def _tours(random: Random) -> Iterator[Case]:
    for r, c in [(2, 2), (2, 3), (3, 2), (2, 5), (3, 4), (4, 3), (4, 4)]:
        for share in (0.2, 0.8):
            cycle = some_tour(random, r, c)
            yield r, c, cycle | some(random, all_edges(r, c), share), cycle


def _drawn_boards(random: Random) -> Iterator[Case]:
    """Mostly dry where the line turns, and icy where it crosses itself."""
    for _ in range(2000):
        rows, cols = random.choice([(2, 2), (2, 3), (3, 3), (3, 4), (4, 3), (4, 4), (5, 4)])
        lines = drawing(random, rows, cols)
        level = {cell for a, b in lines if a.row == b.row for cell in (a, b)}
        upright = {cell for a, b in lines if a.col == b.col for cell in (a, b)}
        passed = [cell for segment in lines for cell in segment]
        turns = {cell for cell in level & upright if passed.count(cell) == 2}
        cells = all_cells(rows, cols)
        dry = some(random, (cell for cell in cells if cell in turns), 0.97)
        dry |= some(random, cells, random.choice([0, 0.3]))
        clues = [(cell, random.randint(1, 5)) for cell in sorted(some(random, sorted(dry), 0.2))]
        yield rows, cols, dry, clues, lines


def _sort(case: Case) -> tuple[Hashable, int]:
    return by_rules_broken(_board(*case[:4]), case[4], is_simple_loop(case[4]), bool(case[3]))
