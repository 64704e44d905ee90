"""TMetacell.v beside the spec's claims about the regions of All or Nothing."""

from collections.abc import Callable, Hashable, Iterator
from random import Random

from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.grid import Segments, all_cells, all_edges
from lemmata_checkers.puzzles.nothing import ALL_OR_NOTHING
from lemmata_proofs.agreement import Case, Comparison, Theorem
from lemmata_proofs.fronts.cases import by_rules_broken, drawing, few_of_each, some
from lemmata_spec.tmetacell import claims_nothing as claims
from lemmata_spec.tmetacell.regions import RegionLoop, adjacent_regions, encloser, is_leaf_rich

FRONT = "TMetacell"


def theorems() -> list[Theorem]:
    cases = few_of_each(drawn_boards(Random(0), 2000), _sort)

    def compare(
        name: str, coq: str, python: Callable[[RegionLoop], object], *covers: object
    ) -> Comparison:
        # `all` has each region once, and `name` is its first cell, as `min` is in Python.
        function = f"""fun '(r, c, w, d) => let b := Build_board r c w in let name := hd (0, 0) in
            let all := map snd (select (fun p => fst p = name (snd p))
                                       (combine (cells r c) (regions b))) in {coq}"""
        return Comparison(name, cases, function, lambda *case: python(_region_loop(*case)), covers)

    rules = compare(
        "the rules of All or Nothing",
        "holds (solution b d)",
        lambda x: x.is_solution,
        RegionLoop.is_solution,
    )
    visited = compare(
        "visited regions",
        "select (visited d) all",
        lambda x: x.visited,
        RegionLoop.visited,
        Board.regions,
    )
    leaves = compare(
        "leaf-rich regions",
        "map name (select leaf_rich all)",
        lambda x: [min(region) for region in x.board.regions if is_leaf_rich(region)],
        is_leaf_rich,
    )
    crossings = compare(
        "boundary crossings",
        "map (fun R => (name R, boundary_crossings d R, holds (inside d R))) all",
        lambda x: [(min(R), x.crossings(R), x.lies_inside(R)) for R in x.board.regions],
    )
    enclosed = compare(
        "enclosed cells",
        """map (fun p => (fst p, name (snd p)))
               (select (fun p => In [fst p] all /\\ encloses (snd p) (fst p))
                       (list_prod (cells r c) all))""",
        lambda x: [(min(R), min(S)) for R in x.board.regions if (S := encloser(x.board, R))],
        encloser,
    )
    adjacent = compare(
        "adjacent regions",
        """map (fun p => [name (fst p); name (snd p)])
               (select (fun p => adjacent (fst p) (snd p)) (list_prod all all))""",
        lambda x: [list(map(min, pair)) for pair in adjacent_regions(x.board)],
        adjacent_regions,
    )

    def witnesses() -> list[Case]:
        return [(_region_loop(*case),) for case in cases]

    stated = [
        (claims.lemma_2_3, "lemma_2_3", [leaves]),
        (claims.crosses_twice_repaired, "crosses_twice_repaired", [crossings]),
        (claims.enclosed_cell_repaired, "enclosed_cell_repaired", [enclosed, adjacent]),
    ]
    return [Theorem(c, name, [rules, visited, *more], witnesses) for c, name, more in stated]


def _region_loop(rows: int, cols: int, walls: Segments, loop: Segments) -> RegionLoop:
    return RegionLoop(Board(ALL_OR_NOTHING, ((Square("."),) * cols,) * rows, walls), loop)


def drawn_boards(random: Random, count: int) -> Iterator[Case]:
    """Walls between the cells on the line and those off it, and a few more or fewer."""
    for _ in range(count):
        rows, cols = random.choice([(2, 3), (3, 2), (3, 3), (3, 3), (3, 4), (4, 3), (4, 4), (4, 5)])
        loop, edges = drawing(random, rows, cols), all_edges(rows, cols)
        on = {cell for segment in loop for cell in segment}
        walls = some(random, (e for e in edges if (e[0] in on) != (e[1] in on)), 0.95)
        walls |= some(random, edges, random.choice([0, 0.1, 0.3]))
        if random.random() < 0.4:
            alone = random.choice(all_cells(rows, cols))
            walls |= {e for e in edges if alone in e}
        yield rows, cols, walls, loop


def _sort(case: Case) -> tuple[Hashable, int]:
    x = _region_loop(*case)
    enclosed = any(encloser(x.board, region) for region in x.visited)
    return by_rules_broken(x.board, x.loop, enclosed, len(x.visited) > 1)
