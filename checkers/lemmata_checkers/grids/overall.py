"""What a rule about the whole board sees. On a fragment, each constraint has an open border."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count, product
from typing import TYPE_CHECKING, Any

from lemmata_checkers.constraints import Acyclic, All, Connected, Is, Not
from lemmata_checkers.constraints.conditions import Condition
from lemmata_checkers.constraints.partitions import Islands, PlacedPieces
from lemmata_checkers.encoding.formula import MAX_CLAUSES
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.grid import Cell, Edge, around, components
from lemmata_checkers.grids.places import Places
from lemmata_checkers.grids.view import (
    UNSEEN,
    BoardView,
    Clue,
    Outside,
    PlaceGroup,
    Unseen,
    check_values,
)

if TYPE_CHECKING:
    from lemmata_checkers.grids.kind import GridKind

Links = Callable[[Cell], Mapping[Any, Condition]]
# One node for all that is out of sight.
BEYOND = Outside("the rest of the board")


def covered(cell: Cell) -> Outside:
    """The variable that says whether an optional cell is part of the board."""
    return Outside("the cover of", cell)


class WholeView(BoardView):
    """`clues` are the cells in sight. Every other is unseen if `open`, or else off the board.

    An *optional* cell is part of the board only if its variable `covered` is 1.
    """

    def __init__(
        self,
        kind: "GridKind",
        clues: Mapping[Cell, Clue],
        open: bool = False,
        optional: frozenset[Cell] = frozenset(),
    ) -> None:
        sure, other = {**clues, **dict.fromkeys(optional, UNSEEN)}, UNSEEN if open else None
        super().__init__(lambda cell: sure.get(cell, other), kind.symbols, kind.numbers, open)
        self._kind, self._clues, self._on, self._optional = kind, clues, kind.places, optional
        self._serial = count()  # so that two rules never share a free variable

    def has(self, cell: Any, *clues: Clue) -> Condition:
        if cell in self._optional and None not in clues:
            self._check(cell, clues)
            return covered(cell) if not clues or self._clues[cell] in clues else False
        return super().has(cell, *clues)

    @property
    def cells(self) -> list[Cell]:
        """A rule that asks for these says nothing about a fragment."""
        if self.open or self._optional:
            raise Unseen
        return list(self._clues)

    @property
    def everywhere(self) -> PlaceGroup:
        """All the places of the board, to count."""
        if self._optional:
            raise Unseen
        places = tuple(dict.fromkeys(p for cell in self._clues for p in self._on.touching(cell)))
        outline = (p for p in places if not all(c in self._clues for c in self._on.cells(p)))
        rest = BEYOND if self.open else None
        return PlaceGroup(places, rest, outline=frozenset(() if self._kind.frame else outline))

    def connected(self, *values: int, **details: Any) -> Connected:
        """The cells with one of these values are connected."""
        nodes, pairs, rim = self._cells_with(values)
        beyond = {BEYOND: Outside("a way round the outside", detail=values)} if rim else {}
        return Connected([*pairs, *((cell, BEYOND) for cell in rim)], nodes | beyond, **details)

    def islands(self, *values: int, **details: Any) -> Islands:
        """Each region of cells with these values holds one clue. A number gives its size."""
        nodes, pairs, rim = self._cells_with(values)
        clues = {cell: clue for cell, clue in self._clues.items() if clue != self._blank}
        seeds = {cell: clue if isinstance(clue, int) else None for cell, clue in clues.items()}
        return Islands(pairs, nodes, seeds, rim, **details)

    def acyclic(self, links: Links, **details: Any) -> Acyclic:
        """`links(cell)` maps pairs of cells or points next to the cell to what joins them."""
        return Acyclic(self._linked(links)[0], **details)

    def linked(self, links: Links, **details: Any) -> Connected:
        """The links that are there, given as for `acyclic`, are all in one piece."""
        edges, unread = self._linked(links)
        ends = dict.fromkeys(node for edge in edges for node in edge[:2])
        exposed = (n for n in ends if any(c in unread or self._look(c) is UNSEEN for c in _near(n)))
        ways = [
            (node, BEYOND, Outside("a link out of", node, next(self._serial))) for node in exposed
        ]
        return Connected(edges + ways, **details)

    def pieces(
        self, shapes: Callable[[Cell], Iterable[Iterable[Any]]], **details: Any
    ) -> PlacedPieces:
        """Each region is a piece that `shapes` lists at one of its cells, and that fits the board.

        Walls part the regions if values are on edges. Otherwise the marked cells form them.
        """
        found, unread = [], []
        for cell in self._clues:
            try:
                for piece in map(frozenset, shapes(cell)):
                    if cell not in piece or not _is_connected(piece):
                        raise BadInput(
                            f"a piece listed at {cell} lacks that cell, or is not connected"
                        )
                    if piece <= self._clues.keys():
                        found.append(piece)
            except Unseen:
                if self._optional:
                    raise
                unread.append(cell)
        return self._pieces(found, unread, details)

    def rectangles(self, fits: Callable[[Any, int, int], bool], **details: Any) -> PlacedPieces:
        """Each region is a rectangle that holds one clue, and `fits(clue, height, width)`."""
        clues = [(cell, clue) for cell, clue in self._clues.items() if clue != self._blank]
        found, area = [], 0
        for cell, clue in clues:
            for rows, cols in self._rectangles_round(cell):
                if fits(clue, len(rows), len(cols)):
                    found.append(product(rows, cols))
                    if (area := area + len(rows) * len(cols)) > MAX_CLAUSES:
                        raise Undecided("the board has too many possible rectangles")
        return self._pieces(found, [], details)

    def _rectangles_round(self, cell: Cell) -> Iterator[tuple[range, range]]:
        """The rows and columns of each rectangle that holds this cell and only blanks besides."""

        def is_free(r: int, c: int) -> bool:
            return (r, c) == cell or self._clues.get((r, c)) == self._blank  # type: ignore[call-overload]

        def run(r: int, c: int, dr: int, dc: int) -> int:
            steps = 0
            while is_free(r + dr * (steps + 1), c + dc * (steps + 1)):
                steps += 1
            return steps

        r, c = cell
        column = range(r - run(r, c, -1, 0), r + run(r, c, 1, 0) + 1)
        left, right = ({y: run(y, c, 0, way) for y in column} for way in (-1, 1))
        for top, bottom in product(range(column.start, r + 1), range(r, column.stop)):
            rows = range(top, bottom + 1)
            for a, b in product(*(range(min(map(x.__getitem__, rows)) + 1) for x in (left, right))):
                yield rows, range(c - a, c + b + 1)

    def _pieces(
        self, found: Iterable[Any], unread: list[Cell], details: dict[str, Any]
    ) -> PlacedPieces:
        if self._on is Places.EDGES:
            nodes, pairs, rim = self._graph()
            return PlacedPieces({p: Not(p) for p in pairs}, nodes, found, rim + unread, **details)
        nodes, pairs, rim = self._cells_with(())
        return PlacedPieces(pairs, nodes, found, rim + unread, **details)

    def _graph(self) -> tuple[dict[Any, Condition], list[Edge], list[Cell]]:
        """The cells in sight and the unseen ones beside them; the adjacent pairs; those unseen."""
        beside = (other for cell in self._clues for other in around(cell)) if self.open else ()
        rim = [cell for cell in dict.fromkeys(beside) if cell not in self._clues]
        nodes: dict[Any, Condition] = {cell: self.has(cell) for cell in [*self._clues, *rim]}
        return nodes, [(a, b) for a in nodes for b in around(a)[2:] if b in nodes], rim

    def _cells_with(self, values: Any) -> tuple[dict[Any, Condition], list[Edge], list[Cell]]:
        """With no values given, the cells that are not 0."""
        if self._on is not Places.CELLS:
            raise BadInput("this rule is for values on cells")
        check_values(values)
        if wrong := [x for x in values if not 0 <= x < len(self._kind.marks)]:
            raise BadInput(f"no cell of {self._kind.title} can have the value {wrong[0]}")
        nodes, pairs, rim = self._graph()
        for cell, there in nodes.items():
            chosen = Is(cell, *values) if values else Not(Is(cell, 0))
            nodes[cell] = chosen if there is True else All([there, chosen])
        return nodes, pairs, rim

    def _linked(self, links: Links) -> tuple[list[Any], set[Cell]]:
        """The links, each once, and the cells whose links depend on what is unseen."""
        if self._optional:
            raise Unseen
        edges: dict[Any, Any] = {}
        unread = set()
        for cell in self._clues:
            try:
                for (a, b), condition in links(cell).items():
                    if cell not in _near(a) or cell not in _near(b):
                        raise BadInput(f"the link from {a} to {b} is not next to the cell {cell}")
                    edges.setdefault((frozenset([a, b]), condition), (a, b, condition))
            except Unseen:
                unread.add(cell)
        return list(edges.values()), unread


def _near(node: Any) -> list[Cell]:
    return [Cell(*node), *BoardView.ring(node)]


def _is_connected(cells: frozenset[Any]) -> bool:
    return len(list(components(cells, lambda cell: cells.intersection(around(cell))))) == 1
