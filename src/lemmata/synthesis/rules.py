"""All of a description but its automaton, as clauses on a patch of a sketch.

The segments are literals. With variables for them the clauses constrain a drawing; with constants
they say on which tiles one given drawing is allowed.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from lemmata.synthesis.patches import Patch
from lemmata.synthesis.sketch import Sketch
from lemmata_checkers import quantities as q
from lemmata_checkers.description import Square
from lemmata_checkers.encoding.formula import TRUE, Clause
from lemmata_checkers.gadgets.bounds import HIGH, Bounds
from lemmata_checkers.grid import Cell, Edge, Side, around, edge
from lemmata_checkers.measuring import conditions

# The work of reading one quantity, and the length up to which two are compared.
QUANTITY, HORIZON = 9, 5


class PatchRules:
    def __init__(self, sketch: Sketch, patch: Patch, segments: Mapping[Edge, int]) -> None:
        self.sketch, self.patch, self.segments = sketch, patch, segments
        self.alphabet, self.circuit = sketch.family.alphabet, sketch.formula.circuit
        self.bounds = _SketchBounds(self)
        # The drawings that the next tile may have. With none, nothing is known of it.
        self.neighbours: Sequence[PatchRules] = ()

    def clauses(self, high: bool) -> Iterator[Clause]:
        """They hold if the rules surely do or, with HIGH, if they may."""
        family, rules = self.sketch.family, self.alphabet.rules
        needed, barred = self.alphabet.those(rules.must_visit), self.alphabet.those(rules.barred)
        visited = {cell: self.bounds.holds(q.VISITED, cell, high) for cell in self.patch.cells}
        for cell, x in visited.items():
            yield x, -self.among(cell, None if family.fills else needed)
            yield -x, -self.among(cell, barred)
            yield from self._demanded(self.alphabet.around, cell, TRUE, high)
            for side in Side if rules.around_wall else ():
                # The board may end at the border, and its frame is no wall.
                ends = cell.step(side) not in self.patch.sources
                wall = -TRUE if ends and high else self.wall(cell, cell.step(side))
                for condition in conditions(rules.around_wall, side) if wall != -TRUE else ():
                    yield -wall, self.bounds.holds(condition, cell, high)
        if self.alphabet.has_regions and (self.patch.whole or family.radius == 0):
            yield from self._regions(visited, high)

    def among(self, cell: Cell, squares: frozenset[Square] | None) -> int:
        if cell not in self.patch.squares:
            blank = Square(self.alphabet.kind.grounds[0])
            return TRUE if squares is None or blank in squares else -TRUE
        pose, source = self.patch.squares[cell]
        return self.sketch.among(source, self.sketch.posed(pose, squares))

    def wall(self, a: Cell, b: Cell) -> int:
        patch = self.patch
        if not self.alphabet.kind.walled:
            return -TRUE
        if patch.parts(a, b):
            return self.sketch.rim(*patch.port(*((a, b) if a in patch.sources else (b, a))))
        return self.sketch.wall(patch.sources[a].cell, patch.sources[b].cell)

    # The next six are what `Bounds` asks of its `Surroundings`.

    def holds(self, cell: Cell) -> bool | None:
        return cell in self.patch.cells or None

    def segment(self, cell: Cell, side: Side) -> int:
        return self.segments.get(edge(cell, cell.step(side)), -TRUE)

    def passes(self, cell: Cell, test: Callable[[Square], bool]) -> int:
        return self.among(cell, self.alphabet.those(test))

    def joins(self, cell: Cell, side: Side) -> int:
        other, differ = cell.step(side), []
        for squares in self.alphabet.by_ground[1:] if other in self.patch.cells else ():
            differ.append(
                self.circuit.differ(self.among(cell, squares), self.among(other, squares))
            )
        return -self.circuit.any([self.wall(cell, other), *differ])

    def region(self, cell: Cell, of: q.Quantity) -> tuple[Iterable[tuple[Cell, int]], bool]:
        family, circuit = self.sketch.family, self.circuit
        if family.radius is None or not self.patch.whole or not self.alphabet.has_regions:
            return [(cell, TRUE)], family.radius == 0
        sources, roots = self.patch.sources, self.sketch.roots
        mine = roots(sources[cell].cell)
        if self.bounds.at_root:
            pairs = ((c, roots(sources[c].cell).get(sources[cell].cell, -TRUE)) for c in sources)
        else:
            theirs = {c: roots(sources[c].cell) for c in sources}
            both = {c: [(x, at[r]) for r, x in mine.items() if r in at] for c, at in theirs.items()}
            pairs = ((c, circuit.any(map(circuit.all, each))) for c, each in both.items())
        return [(other, x) for other, x in pairs if x != -TRUE], True

    def adds_nothing(self, cell: Cell, side: Side, of: q.Quantity) -> bool:
        return False

    def _demanded(
        self, of: Mapping[q.Quantity, frozenset[Square]], cell: Cell, given: int, high: bool
    ) -> Iterator[Clause]:
        for condition, squares in of.items():
            if (x := self.among(cell, squares)) != -TRUE:
                yield -given, -x, self.bounds.holds(condition, cell, high)

    def _regions(self, visited: Mapping[Cell, int], high: bool) -> Iterator[Clause]:
        rules, circuit = self.alphabet.rules.regions, self.circuit
        for a, b in (pair for pair in self.patch.edges if not self.patch.parts(*pair)):
            if a in visited and b in visited:
                x, y, wall = visited[a], visited[b], self.wall(a, b)
                yield from [(wall, -x, y), (wall, x, -y)] * rules.all_or_nothing
                yield from [(-wall, x, y)] * rules.unused_apart
        if self.sketch.family.radius is None:
            return
        self.bounds = _SketchBounds(self, at_root=True)
        barred = self.alphabet.those(self.alphabet.rules.barred)
        for cell in self.patch.cells:
            source = self.patch.sources[cell].cell
            root = circuit.all([self.sketch.roots(source)[source], -self.among(cell, barred)])
            yield from self._demanded(self.alphabet.within, cell, root, high)
            if rules.fewest_crossings or rules.most_crossings is not None:
                crossed = [
                    circuit.all([x, self.wall(a, b), self.segments[edge(a, b)]])
                    for a, x in self.region(cell, q.ALWAYS)[0]
                    for b in around(a)
                    if edge(a, b) in self.segments
                ]
                cap = max(rules.fewest_crossings, (rules.most_crossings or 0) + 1)
                yield -root, circuit.at_least(rules.fewest_crossings, crossed, cap)
                if rules.most_crossings is not None:
                    yield -root, -circuit.at_least(rules.most_crossings + 1, crossed, cap)
        self.bounds = _SketchBounds(self)


class _SketchBounds(Bounds):
    """It reads each quantity once, stops when a comparison is settled, and knows the neighbours."""

    def __init__(self, rules: PatchRules, at_root: bool = False) -> None:
        super().__init__(rules.circuit, rules, HORIZON)
        self.rules, self.at_root = rules, at_root
        self._read: dict[tuple[int, Cell, int, bool], tuple[q.Quantity, list[int]]] = {}

    def digits(self, of: q.Quantity, cell: Cell, cap: int, high: bool) -> list[int]:
        key = id(of), cell, 1 if isinstance(of, q.AtLeast | q.Shows) else cap, high
        if key not in self._read:
            self.rules.sketch.formula.meter.used += QUANTITY
            self._read[key] = of, super().digits(of, cell, cap, high)
        return self._read[key][1]

    def _at(self, of: q.Quantity, cell: Cell, cap: int, high: bool) -> list[int]:
        neighbours, size = self.rules.neighbours, self.rules.sketch.family.size
        if high and neighbours and not self.rules.holds(cell) and q.is_condition(of):
            inner = Cell(cell.row % size, cell.col % size)
            return [self.circuit.any([each.bounds.holds(of, inner, HIGH) for each in neighbours])]
        return super()._at(of, cell, cap, high)

    def _at_least(self, left: q.Quantity, right: q.Quantity, cell: Cell, high: bool) -> int:
        if isinstance(left, q.Total) and isinstance(right, q.Constant):
            surely, possibly = 0, len(left.parts)
            for part in left.parts if all(map(q.is_condition, left.parts)) else ():
                found = self.digits(part, cell, 1, high)
                surely, possibly = surely + (TRUE in found), possibly - (found in ([], [-TRUE]))
                if surely >= right.value or possibly < right.value:
                    return TRUE if surely >= right.value else -TRUE
        return super()._at_least(left, right, cell, high)
