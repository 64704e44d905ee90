"""Going on for a tile with fewer clues."""

from lemmata.synthesis.sketch import Sketch, fresh_for
from lemmata_checkers.grid import around
from lemmata_checkers.tiles import Tile


def clue_count(tile: Tile) -> int:
    """Its numbers or, in a puzzle that has none, its walls and the cells that are not blank."""
    board = tile.board
    if board.kind.numbered:
        return len(board.clues)
    return len(board.walls) + sum(board[c].ground != board.kind.grounds[0] for c in board.cells)


class FewerClues:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch, self.most = sketch, 2 * len(sketch.cells) ** 2
        self.numbers = sketch.family.alphabet.those(lambda square: square.clue is not None)
        # In a puzzle that numbers regions: the cells that stand for them when they are counted.
        self.counted = fresh_for(sketch.formula, sketch.cells)

    def than(self, tile: Tile) -> None:
        """From now on, ask for fewer clues than this tile has."""
        sketch, kind, self.most = self.sketch, tile.board.kind, clue_count(tile) - 1
        if kind.numbered and kind.description.numbered_regions:
            literals = list(self.counted.values())
        elif kind.numbered:
            literals = [sketch.among(cell, self.numbers) for cell in sketch.cells]
        else:
            marks = sketch.family.alphabet.those(lambda square: square.ground != kind.grounds[0])
            literals = [sketch.among(cell, marks) for cell in sketch.cells]
            literals += [sketch.wall(*pair) for pair in sketch.edges if kind.walled]
        sketch.formula.at_least(len(literals) - self.most, [-x for x in literals])

    def rules_out(self, tile: Tile) -> bool:
        """Whether it has too many clues, as it can where regions are numbered.

        From then on, each of its regions is counted wherever it is walled in and numbered.
        """
        if clue_count(tile) <= self.most:
            return False
        sketch = self.sketch
        for region in tile.board.region_clues:
            cells = sorted(region)
            beside = [
                (a, b) for a in cells for b in around(a) if tile.board.has(b) and b not in region
            ]
            unless = [-sketch.among(cells[0], self.numbers), *(-sketch.wall(*e) for e in beside)]
            sketch.formula.add([[*unless, *map(self.counted.__getitem__, cells)]])
        return True
