"""All compositions of one shape as one formula, to find a solution that strays.

It is the tiles' own formulas side by side, each switched on by the choice of a tile and its pose.
What reaches across seams, a second loop or a region's rules, gets a clause when a model
breaks it.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator
from itertools import islice, product

from lemmata.gadgets.place_formula import Name, PlaceFormula
from lemmata.gadgets.windows import Budget, Model
from lemmata.solving.sat import Solver
from lemmata_checkers.board import Board
from lemmata_checkers.encoding.formula import TRUE, Clause, Formula
from lemmata_checkers.grid import (
    Cell,
    Edge,
    Segments,
    Side,
    all_cells,
    all_edges,
    around,
    edge,
    heading,
)
from lemmata_checkers.loops import segments_of, walks_and_loops
from lemmata_checkers.measuring import Measurer, unmet
from lemmata_checkers.quantities import Quantity
from lemmata_checkers.tiles import Composition, Pose
from lemmata_spec.tiles.gadget import faithful


class CompositionFormula(Formula):
    def __init__(self, template: PlaceFormula, rows: int, cols: int, budget: Budget) -> None:
        super().__init__(budget.deadline)
        self.tiles, self.rows, self.cols, self.budget = template.facts.tiles, rows, cols, budget
        self.names: dict[Name, int] = defaultdict(lambda: self.fresh(1)[0])
        self.chosen: dict[Cell, dict[Pose, int]] = {}
        self.clauses.append([self._add_place(template, place) for place in all_cells(rows, cols)])
        shapes = {cells: x for (cells, state), x in self.names.items() if state is None}
        self.visited: dict[Cell, int] = {k[0]: x for k, x in shapes.items() if len(k) == 1}
        self.used: dict[Edge, int] = {(k[0], k[1]): x for k, x in shapes.items() if len(k) == 2}
        self.clauses.append([-TRUE, *self.used.values()])
        copies = self.tiles.copies
        for a, b in all_edges(rows, cols):
            for (first, x), (second, y) in product(self.chosen[a].items(), self.chosen[b].items()):
                if not copies[first].fits(heading(a, b), copies[second]):
                    self.clauses.append((-x, -y))

    def stray_solutions(self) -> Generator[tuple[Composition, Segments], None, None]:
        """Solutions, confirmed by the rules. Add to `self.solver` to steer the next one."""
        with Solver(self.clauses, self.deadline, self.budget.conflicts) as self.solver:
            while self.solver.satisfiable():
                self.solver.spend(10)
                model = self.solver.model(self.variables)
                drawing = frozenset(pair for pair, x in self.used.items() if model[x] > 0)
                loops = walks_and_loops(sorted(drawing), self.visited)[1]
                if len(loops) > 1:
                    self.solver.add(self._cuts(loops))
                    continue
                laid = self._composition(model)
                if laid.board.violations(drawing) or faithful(laid, drawing):
                    self.solver.add(list(self._blocking_clauses(laid, drawing, model)))
                else:
                    yield laid, drawing

    def without(self, cycle: Segments) -> Clause:
        """Some tile has no exits for this cycle, or has a forced exit that it does not use."""

        def uses(place: Cell, side: Side) -> bool:
            return edge(place, place.step(side)) in cycle

        def unfit(place: Cell, pose: Pose) -> bool:
            tile = self.tiles.copies[pose]
            return uses(place, tile.closed) or bool(tile.forced and not uses(place, tile.forced))

        return [x for at, poses in self.chosen.items() for p, x in poses.items() if unfit(at, p)]

    def _add_place(self, template: PlaceFormula, place: Cell) -> int:
        """Add a copy of the formula for one place. Gives the literal that the loop strays there."""
        rows, cols = self.tiles.cell(Cell(self.rows, self.cols), Cell(0, 0))
        new = [0, TRUE, *self.fresh(template.variables - 1)]
        for (cells, state), x in template.names.items():
            moved = tuple(self.tiles.cell(place, cell) for cell in cells)
            on_board = all(0 <= r < rows and 0 <= c < cols for r, c in moved)
            new[x] = self.names[moved, state] if on_board else -TRUE
        new += [-x for x in reversed(new[1:])]
        self.check_room(len(template.clauses))
        self.clauses += [[new[x] for x in clause] for clause in template.clauses]
        self.chosen[place] = {pose: new[x] for pose, x in template.chosen.items()}
        return new[template.strays]

    def _composition(self, model: Model) -> Composition:
        at = {
            p: next(k for k, x in poses.items() if model[x] > 0) for p, poses in self.chosen.items()
        }
        rows = (tuple(at[Cell(r, c)] for c in range(self.cols)) for r in range(self.rows))
        return Composition(self.tiles, tuple(rows))

    def _cuts(self, loops: list[tuple[Cell, ...]]) -> Iterator[Clause]:
        """Cut clauses against these several loops."""
        for loop, other in zip(loops, [*loops[1:], loops[0]], strict=True):
            inside = set(loop)
            beside = {edge(a, b) for a in loop for b in around(a) if b not in inside}
            if inside.isdisjoint(cell for third in loops if third is not loop for cell in third):
                leaving = [self.used[pair] for pair in sorted(beside & self.used.keys())]
                yield [-self.visited[loop[0]], -self.visited[other[0]], *leaving]
            else:
                yield [-self.used[pair] for pair in sorted(segments_of(loop) | segments_of(other))]

    def _blocking_clauses(
        self, laid: Composition, drawing: Segments, model: Model
    ) -> Iterator[Clause]:
        """Clauses against this drawing here, and against others that break a rule as it does."""

        def unless(cells: set[Cell]) -> list[int]:
            places = sorted({laid.locate(cell)[0] for cell in cells})
            return [-self.chosen[place][laid.poses[place.row][place.col]] for place in places]

        board, rules = laid.board, laid.tiles.kind.description.regions
        yield [*unless(set(board.cells)), *(-model[x] for x in self.used.values())]
        for cell, condition in islice(unmet(board, drawing), 8):
            read = _segments_read(board, drawing, condition, cell)
            near = {cell, *(end for pair in read for end in pair if board.has(end))}
            yield [*unless(near), *(-model[self.used[e]] for e in sorted(read & self.used.keys()))]
        visited = {cell for pair in drawing for cell in pair}
        for region in board.regions:
            near = {b for a in region for b in board.neighbours(a)} | region
            walls = sorted(wall for wall in board.walls if not region.isdisjoint(wall))
            crossed = [
                wall for wall in walls for cell in wall if wall in drawing and cell in region
            ]
            if rules.most_crossings is not None and len(crossed) > rules.most_crossings:
                yield [*unless(near), *(-self.used[w] for w in crossed[: rules.most_crossings + 1])]
            if len(crossed) < rules.fewest_crossings:
                more = (w for w in walls if w not in drawing and w in self.used)
                yield [*unless(near), *map(self.used.__getitem__, more)]
            for a in sorted(region & visited) if rules.all_or_nothing else ():
                for b in board.neighbours(a):
                    if b in region and b not in visited and edge(a, b) not in board.walls:
                        yield [*unless({a, b}), -self.visited[a], self.visited[b]]
            for wall in walls if rules.unused_apart and region.isdisjoint(visited) else ():
                other = board.region_of.get(wall[wall[0] in region], region)
                if other is not region and other.isdisjoint(visited):
                    yield [*unless(near), *(self.visited[cell] for cell in sorted(region | other))]


def _segments_read(board: Board, drawing: Segments, condition: Quantity, cell: Cell) -> set[Edge]:
    read = set()

    def drawn(at: Cell, side: Side) -> bool:
        read.add(edge(at, at.step(side)))
        return edge(at, at.step(side)) in drawing

    Measurer(board, drawn).value(condition, cell)
    return read
