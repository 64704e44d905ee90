"""Whether a turned or mirrored copy of a tile is the same gadget as the tile itself.

If the clues have a direction and are moved without being turned, it is another tile altogether, and
a verdict on it would say nothing of what its author drew.
"""

from functools import lru_cache

from lemmata_checkers.description import Square
from lemmata_checkers.encoding.moves import Relation, members, moves_of
from lemmata_checkers.errors import BadInput
from lemmata_checkers.gadgets.symmetry import posed_passages, same_cell_rules, unlike_squares
from lemmata_checkers.puzzles import KINDS
from lemmata_checkers.tiles import Pose, TileSet


def check_symmetries(tiles: TileSet) -> None:
    """Refuse a set whose copies the description reads differently, unless it says that it does."""
    if KINDS.get(tiles.kind.name) is not tiles.kind:
        _check_poses(tiles)


@lru_cache(16)
def _check_poses(tiles: TileSet) -> None:
    rules, title = tiles.kind.description, tiles.kind.title
    for pose in tiles.poses:
        # The blank square has no direction, though its conditions may be written for two sides.
        unlike = set(unlike_squares(tiles, pose)) - {Square(tiles.kind.grounds[0])}
        if tiles.kind.on_lines and len(tiles.kind.grounds) == 1 and not tiles.kind.clue_lengths:
            unlike = set()
        if not reads_alike(tiles, pose):
            unlike |= tiles.tiles[pose.tile].board.alphabet
        if not unlike:
            continue
        # Turns come first, so a mirrored pose that differs does so because it is mirrored.
        how, word = ("mirrored", "mirror") if pose.mirrored else ("turned", "turn")
        if getattr(rules, how) is None:
            raise BadInput(
                f"the description of {title} reads a {how} tile differently, and does not say how "
                f"its clues {word}; give it `{how}=`, a function from a square to its {how} form, "
                f"or take `{word}` out of the symmetries"
            )
        # A kind that leaves its clues as they are has rules that tell directions apart on purpose.
        if not tiles.kind.on_lines and any(pose.square(s, rules) != s for s in unlike):
            way = "left to right" if pose.mirrored else "a quarter clockwise"
            raise BadInput(
                f"the description of {title} reads a {how} tile differently, even with its clues "
                f"{how}; `{how}=` must {word} a square {way}. If it does, draw each pose as a tile "
                "of its own, with `symmetries: none`"
            )


def reads_alike(tiles: TileSet, pose: Pose) -> bool:
    """Whether the description treats this copy as it does the tile, but for the names of states."""
    if not same_cell_rules(tiles, pose):
        return False
    clues = (n for t in tiles.copies.values() for s in t.board.alphabet for n in s.numbers)
    moves = moves_of(tiles.kind.description, frozenset(n for n in clues if n >= 1))
    steps = {(moves.relation(*a), moves.relation(*b)) for a, b in posed_passages(tiles, pose)}
    return all(old == new for old, new in steps) or _bisimilar(list(steps), moves.once)


def _bisimilar(steps: list[tuple[Relation, Relation]], once: int) -> bool:
    """Whether each state of one automaton acts like some state of the other, and the reverse."""
    states = range(len(steps[0][0]))
    classes = {(side, state): once >> state & 1 for side in (0, 1) for state in states}
    while True:
        numbers: dict[object, int] = {}
        finer = {}
        for (side, state), old in classes.items():
            after = (frozenset(classes[side, s] for s in members(r[side][state])) for r in steps)
            finer[side, state] = numbers.setdefault((old, *after), len(numbers))
        if len(numbers) == len(set(classes.values())):
            return {finer[0, s] for s in states} == {finer[1, s] for s in states}
        classes = finer
