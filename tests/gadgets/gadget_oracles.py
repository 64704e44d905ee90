"""Random tiles, and what the whole-board solver and the plain rules say of them."""

from math import prod

from gadget_kinds import ALL_KINDS

from lemmata.gadgets.laying import laid_along_cycles, laid_at_random
from lemmata.gadgets.windows import Budget, LoopCuts, WindowSolver
from lemmata.solving import solutions
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.grid import Cell, Side, all_cells, all_edges, edge
from lemmata_checkers.tiles import Tile, TileSet, ports
from lemmata_spec.tiles.gadget import Gadget, cycles_of, faithful, ways_through

BUDGET = Budget(None, 100_000)
GROUNDS = {"waterwalk": "..~~~", "icewalk": "..~", "nothing": ".", "remlen": "......#"}


def random_tiles(name, random, size=3):
    """Mazes mostly have a barred border, so that many of them are sound."""
    kind, half = ALL_KINDS[name], size // 2
    doors = {(half, 0), (half, size - 1), (size - 1, half)}
    directed = name == "remlen" and random.random() < 0.5

    def ground(cell):
        if name in GROUNDS:
            return random.choice(GROUNDS[name])
        if {0, size - 1} & set(cell) and cell not in doors and random.random() < 0.92:
            return "#"
        return random.choice("....sxx" if size > 3 else "..sx")

    def tile():
        grounds = {cell: Square(ground(cell)) for cell in all_cells(size, size)}
        walls, rim = frozenset(), frozenset()
        if kind.walled:
            density, gaps = random.choice([0, 0.2, 0.5]), random.choice([0, 0, 0.2, 0.7])
            walls = frozenset(e for e in all_edges(size, size) if random.random() < density)
            rim = frozenset(port for port in ports(size) if random.random() >= gaps)
        board = Board(kind, [[grounds[r, c] for c in range(size)] for r in range(size)], walls)
        open_parts = {board.region_of.get(c) for c, s in ports(size) if (c, s) not in rim}
        numbered = kind.description.numbered_regions
        holders = [min(r) for r in board.regions if r not in open_parts] if numbered else grounds
        for cell in holders:
            if grounds[cell].ground in kind.numbered and random.random() < 0.3:
                grounds[cell] = Square(grounds[cell].ground, random.choice([1, 2, 3, 4, 6]))
        board = Board(kind, [[grounds[r, c] for c in range(size)] for r in range(size)], walls)
        if not directed:
            return Tile(board, rim)
        sides, cut = random.sample([Side.W, Side.E, Side.S], 3), random.choice([1, 2])
        return Tile(board, rim, frozenset(sides[:cut]), frozenset(sides[cut:]))

    return TileSet(
        tuple(tile() for _ in range(random.choice([1, 1, 2]))), True, random.random() < 0.3
    )


def random_solutions(tiles, random, boards):
    for _ in range(boards):
        rows, cols = random.choice([(1, 2), (2, 1), (3, 1), (2, 2), (2, 2), (2, 3)])
        if laid := laid_at_random(tiles, rows, cols, random):
            for drawing in solutions(laid.board, 3):
                yield laid, drawing


def against_whole_boards(result, random, each=3):
    """Whole boards against a proved, complete table: how many were solved, and one that fails."""
    tiles, solved = result.tiles, 0
    gadget = Gadget("", tiles, routes=result.routes)
    for rows, cols in (1, 2), (2, 1), (2, 2), (2, 3), (3, 2):
        boards = [laid for laid, _ in laid_along_cycles(tiles, rows, cols, each, random)]
        boards += filter(None, (laid_at_random(tiles, rows, cols, random) for _ in range(each)))
        for laid in boards:
            expected = sum(
                prod(len(list(ways_through(gadget, laid, cycle, p))) for p in all_cells(rows, cols))
                for cycle in cycles_of(laid)
            )
            found = list(solutions(laid.board, 60))
            solved += bool(found)
            if len(found) != min(expected, 60) or not all(faithful(laid, s) for s in found):
                return solved, laid
    return solved, None


def fits_a_window(facts, laid, drawing, random):
    """Whether a window of random extent has a model that draws what the solution draws there."""
    rows, cols = laid.tiles.shape
    centre = random.choice(all_cells(laid.rows, laid.cols))
    places, share = {}, random.choice([0, 0.5, 1])
    for r, c in ((r, c) for r in (-1, 0, 1) for c in (-1, 0, 1)):
        row, col = centre.row + r, centre.col + c
        if (r, c) == (0, 0) or random.random() < share:
            on_board = 0 <= row < laid.rows and 0 <= col < laid.cols
            places[Cell(r, c)] = laid.poses[row][col] if on_board else None

    def moved(cell):
        return Cell(cell.row - centre.row * rows, cell.col - centre.col * cols)

    drawn = {edge(moved(a), moved(b)) for a, b in drawing}
    with WindowSolver(facts, places, True, BUDGET, LoopCuts(loose=False)) as local:
        window = local.window
        inner = {pair for pair in drawn if not window.squares.keys().isdisjoint(pair)}
        beyond = any(cell not in window.squares for pair in drawn for cell in pair)
        assumptions = [x if pair in drawn else -x for pair, x in window.used.items()]
        assumptions.append(window.outside if beyond else -window.outside)
        return inner <= window.used.keys() and local.find(*assumptions) is not None
