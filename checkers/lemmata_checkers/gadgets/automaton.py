"""The description's automaton, as a set of tiles meets it. A set of states is an integer."""

from itertools import product

from lemmata_checkers.description import Square
from lemmata_checkers.encoding.moves import HEADINGS, Relation, image, members, moves_of, union
from lemmata_checkers.errors import Undecided
from lemmata_checkers.tiles import TileSet

# The states, and the states times the different squares.
MAX_STATES, MAX_ROWS = 2000, 40_000

# A square, the headings into it and out of it, and whether the way out crosses a wall.
Passage = tuple[Square, int, int, bool]


class TileAutomaton:
    """`exact` is the automaton. `relaxed` is one that accepts all it does (Lemma 2).

    A *stay* runs from one wall to the next. If a stay that begins in the state s must pass more
    than `long` cells, then the relaxed automaton labels all of it with one new state, a copy of s.
    """

    def __init__(self, tiles: TileSet, long: int) -> None:
        boards = [tile.board for tile in tiles.copies.values()]
        # The cells that are in no region are barred, and the automaton never reads them.
        squares = {board.reads(cell) for board in boards for cell in board.region_of}
        squares = squares or set(boards[0].alphabet)
        numbers = frozenset(n for b in boards for s in b.alphabet for n in s.numbers if n >= 1)
        moves = moves_of(tiles.kind.description, numbers)
        if len(moves.bit) > MAX_STATES or len(moves.bit) * len(squares) > MAX_ROWS:
            raise Undecided(f"the automaton of these tiles has too many states: {len(moves.bit):,}")
        walls = (False, True) if tiles.kind.walled else (False,)
        self.exact: dict[Passage, Relation] = {
            (square, a, b, wall): moves.relation(square, a, b, wall)
            for square, a, b, wall in product(squares, HEADINGS, HEADINGS, walls)
            if a != b ^ 2
        }
        self.names, self.once, self.long = list(moves.bit), moves.once, long
        self.width = 2 * len(self.names)
        # For the copy of each long state: the fewest cells of its stay.
        self.shortest: dict[int, int] = {}
        self.relaxed = self._relax()
        # Labels close up, so a state that follows none of the others labels nothing.
        follows = _either(list(self.relaxed.values()))
        self.states = (1 << self.width) - 1
        while self.states & ~(reached := image(follows, self.states)):
            self.states &= reached
        # All of a loop's labels follow from any one, so it has only these states or none of them.
        self.after_once = self.once
        while reached := image(follows, self.after_once) & ~self.after_once:
            self.after_once |= reached

    def _relax(self) -> dict[Passage, Relation]:
        count = len(self.names)
        within = _either([r for (*_, wall), r in self.exact.items() if not wall])
        across = _either([r for (*_, wall), r in self.exact.items() if wall])
        reach: dict[int, int] = {}
        for start in members(union(across)):
            # layers[k] holds the states that are first reached after k cells with no wall.
            layers, states = [1 << start], 1 << start
            while layer := image(within, layers[-1]) & ~states:
                layers.append(layer)
                states |= layer
            length = next((k + 1 for k, layer in enumerate(layers) if image(across, layer)), None)
            if length is not None and length > self.long:
                reach[start], self.shortest[count + start] = states, length
        long = union(1 << start for start in reach)

        def relax(relation: Relation, wall: bool) -> Relation:
            """The copy of the state s has the number count + s."""
            if not wall:
                return (*relation, *(1 << (count + s) if s in reach else 0 for s in range(count)))
            rows = (*relation, *(image(relation, reach.get(s, 0)) for s in range(count)))
            return tuple((row & ~long) | ((row & long) << count) for row in rows)

        return {passage: relax(relation, passage[3]) for passage, relation in self.exact.items()}


def _either(relations: list[Relation]) -> Relation:
    """The union of the relations."""
    return tuple(map(union, zip(*relations, strict=True)))
