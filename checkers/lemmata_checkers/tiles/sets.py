"""A set of tiles, and a rectangle laid from it."""

from dataclasses import dataclass
from functools import cached_property

from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.description import Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import DirectedGraph, GridGraph
from lemmata_checkers.grid import Cell, Segments, all_cells, all_edges, check_size, edge, heading
from lemmata_checkers.tiles.poses import Pose
from lemmata_checkers.tiles.tile import Tile


@dataclass(frozen=True)
class TileSet:
    """Tiles that may be laid side by side, and whether they may be turned and mirrored.

    A tile that is not square is turned only by half a turn, which keeps its shape.
    """

    tiles: tuple[Tile, ...]
    turn: bool = True
    mirror: bool = False

    def __post_init__(self) -> None:
        if len({(t.board.kind, t.board.full, t.shape, t.directed) for t in self.tiles}) != 1:
            raise BadInput("a set needs tiles of one puzzle and one size, all directed or none")
        if len({tile.colour is None for tile in self.tiles}) != 1:
            raise BadInput("give every tile of a set a colour, or give none")

    @property
    def kind(self) -> LoopKind:
        return self.tiles[0].board.kind

    @property
    def size(self) -> int:
        return self.tiles[0].size

    @cached_property
    def shape(self) -> tuple[int, int]:
        return self.tiles[0].shape

    @property
    def forced(self) -> bool:
        return any(tile.forced for tile in self.tiles)

    @property
    def plain(self) -> bool:
        """Whether the tiles are squares with centred exits, none forced, and have no colours."""
        extras = any(tile.offsets or tile.forced or tile.colour for tile in self.tiles)
        return self.shape[0] == self.shape[1] and not extras

    @property
    def directed(self) -> bool:
        return self.tiles[0].directed

    @property
    def poses(self) -> list[Pose]:
        step = 1 if self.shape[0] == self.shape[1] else 2
        mirrors = (False, True) if self.mirror else (False,)
        turns = range(0, 4, step) if self.turn else (0,)
        return [Pose(i, t, m) for m in mirrors for i in range(len(self.tiles)) for t in turns]

    @cached_property
    def copies(self) -> dict[Pose, Tile]:
        """Every tile in every allowed pose. Those of a symmetric tile repeat."""
        return {pose: self.tiles[pose.tile].posed(pose) for pose in self.poses}

    def cell(self, place: Cell, inner: Cell) -> Cell:
        """The cell of a board that is this cell of the tile at this place."""
        rows, cols = self.shape
        return Cell(place.row * rows + inner.row, place.col * cols + inner.col)

    def locate(self, cell: Cell) -> tuple[Cell, Cell]:
        """The place that holds this cell of a board, and the cell within its tile."""
        rows, cols = self.shape
        return Cell(cell.row // rows, cell.col // cols), Cell(cell.row % rows, cell.col % cols)


@dataclass(frozen=True)
class Composition:
    """A rectangle of tiles that fit. A place in it is a `Cell`, and a vertex of its graph."""

    tiles: TileSet
    poses: tuple[tuple[Pose, ...], ...]

    def __post_init__(self) -> None:
        height, width = self.tiles.shape
        check_size(self.rows * height, self.cols * width if self.poses else 0)
        if any(len(row) != self.cols or set(row) - self.tiles.copies.keys() for row in self.poses):
            raise BadInput("a composition is a rectangle of tiles in poses that their set allows")
        seams = () if self.tiles.plain else all_edges(self.rows, self.cols)
        if not all(self[a].fits(heading(a, b), self[b]) for a, b in seams):
            raise BadInput("tiles side by side must differ in colour, and their exits must line up")

    @property
    def rows(self) -> int:
        return len(self.poses)

    @property
    def cols(self) -> int:
        return len(self.poses[0])

    def __getitem__(self, place: Cell) -> Tile:
        return self.tiles.copies[self.poses[place.row][place.col]]

    def cell(self, place: Cell, inner: Cell) -> Cell:
        return self.tiles.cell(place, inner)

    def locate(self, cell: Cell) -> tuple[Cell, Cell]:
        return self.tiles.locate(cell)

    @property
    def forced(self) -> Segments:
        """The edges at the forced exits. One that is no edge of the graph leaves it no cycle."""
        sides = ((place, self[place].forced) for place in all_cells(self.rows, self.cols))
        return frozenset(edge(place, place.step(side)) for place, side in sides if side)

    @cached_property
    def board(self) -> Board:
        rows, cols = self.rows * self.tiles.shape[0], self.cols * self.tiles.shape[1]
        lines: list[list[Square]] = [[] for _ in range(rows)]
        walls = set()
        for place in all_cells(self.rows, self.cols):
            tile = self[place]
            for r, row in enumerate(tile.board.squares, place.row * tile.board.rows):
                lines[r] += row
            for a, b in (*tile.board.walls, *((cell, cell.step(side)) for cell, side in tile.rim)):
                a, b = self.cell(place, a), self.cell(place, b)
                if 0 <= b.row < rows and 0 <= b.col < cols:
                    walls.add(edge(a, b))
        return Board(self.tiles.kind, tuple(map(tuple, lines)), frozenset(walls), tile.board.full)

    @cached_property
    def graph(self) -> GridGraph | DirectedGraph:
        """One tile leads to the next where a way out of it faces a way in."""
        pairs = (p for a, b in all_edges(self.rows, self.cols) for p in ((a, b), (b, a)))
        arcs = frozenset(
            (a, b)
            for a, b in pairs
            if heading(a, b) in self[a].outs and heading(b, a) in self[b].ins
        )
        return (DirectedGraph if self.tiles.directed else GridGraph)(self.rows, self.cols, arcs)
