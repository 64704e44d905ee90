"""Lemma 1: whether the description reads each copy of a tile as it reads the tile."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import product

from lemmata_checkers import quantities as q
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.encoding.moves import HEADINGS, SIDES
from lemmata_checkers.errors import BadInput
from lemmata_checkers.gadgets.automaton import Passage, TileAutomaton
from lemmata_checkers.grid import Cell, Side
from lemmata_checkers.measuring import conditions
from lemmata_checkers.tiles import Pose, TileSet


def is_symmetric(tiles: TileSet, automaton: TileAutomaton) -> bool:
    exact = automaton.exact
    return all(
        same_cell_rules(tiles, pose)
        and all(exact[old] == exact[new] for old, new in posed_passages(tiles, pose))
        and (pose == Pose(pose.tile) or not has_conditions(tiles) or _same_conditions(tiles, pose))
        for pose in tiles.poses
    )


def has_conditions(tiles: TileSet) -> bool:
    rules = tiles.kind.description
    squares = {square for tile in tiles.copies.values() for square in tile.board.alphabet}
    on_squares = rules.around_square and any(conditions(rules.around_square, s) for s in squares)
    return bool(on_squares or rules.around_wall or rules.in_region)


def posed_squares(tiles: TileSet, pose: Pose) -> Iterator[tuple[Board, Cell, Board, Cell]]:
    """Each cell of a tile, and what it becomes in this pose."""
    old, new = tiles.tiles[pose.tile].board, tiles.copies[pose].board
    return ((old, cell, new, pose.cell(cell, tiles.shape)) for cell in old.cells)


def same_cell_rules(tiles: TileSet, pose: Pose) -> bool:
    """Whether the same cells are required, barred and crossable in this pose."""
    rules = tiles.kind.description
    return all(
        bool(test(old[a])) == bool(test(new[b]))
        for old, a, new, b in posed_squares(tiles, pose)
        for test in (rules.must_visit, rules.barred, rules.crossable)
    )


def posed_passages(tiles: TileSet, pose: Pose) -> Iterator[tuple[Passage, Passage]]:
    """Each way through a square of a tile, and what it becomes in a pose of the same demands."""
    to = [SIDES.index(pose.side(side)) for side in SIDES]
    cells = posed_squares(tiles, pose)
    squares = {(old.reads(a), new.reads(b)) for old, a, new, b in cells if a in old.region_of}
    walls = (False, True) if tiles.kind.walled else (False,)
    for (old, new), a, b, wall in product(squares, HEADINGS, HEADINGS, walls):
        if a != b ^ 2:
            yield (old, a, b, wall), (new, to[a], to[b], wall)


def unlike_squares(tiles: TileSet, pose: Pose) -> list[Square]:
    """The squares whose conditions, put in this pose, are not those of the posed square."""
    hook, moved = tiles.kind.description.around_square, _moved(tiles, pose)
    return [
        old
        for old, new in moved.items()
        if hook and not _alike(conditions(hook, old), conditions(hook, new), pose, moved)
    ]


def _same_conditions(tiles: TileSet, pose: Pose) -> bool:
    rules, moved = tiles.kind.description, _moved(tiles, pose)
    if tiles.kind.on_lines or unlike_squares(tiles, pose):
        return False
    # A condition reads other tiles too, so one pose after another must be a pose of the clues.
    for first in tiles.poses:
        both = next(
            p for p in tiles.poses if all(p.side(s) is pose.side(first.side(s)) for s in Side)
        )
        if any(pose.square(first.square(s, rules), rules) != both.square(s, rules) for s in moved):
            return False
    pairs = []
    if hook := rules.around_wall:
        pairs += [(conditions(hook, side), conditions(hook, pose.side(side))) for side in Side]
    if rules.in_region:
        numbers = [(None, None), *((old.number, new.number) for old, new in moved.items())]
        for old, new in numbers if rules.numbered_regions else numbers[:1]:
            pairs.append((conditions(rules.in_region, old), conditions(rules.in_region, new)))
    return all(_alike(old, new, pose, moved) for old, new in pairs)


def _moved(tiles: TileSet, pose: Pose) -> dict[Square, Square]:
    """What each square of the set becomes in this pose."""
    squares = {square for tile in tiles.copies.values() for square in tile.board.alphabet}
    return {square: pose.square(square, tiles.kind.description) for square in squares}


def _alike(
    old: Iterable[q.Quantity], new: Iterable[q.Quantity], pose: Pose, moved: Mapping[Square, Square]
) -> bool:
    still = {square: square for square in moved}
    return {_form(c, pose, moved) for c in old} == {_form(c, Pose(), still) for c in new}


def _form(of: q.Quantity, pose: Pose, moved: Mapping[Square, Square]) -> Hashable:
    """What the quantity becomes in this pose. Equal forms have equal values on these squares."""
    match of:
        case q.Constant():
            return of
        case q.Shows(pieces, on):
            accepted = frozenset(new for old, new in moved.items() if on is None or on(old))
            return "shows", frozenset(frozenset(map(pose.side, p)) for p in pieces), accepted
        case q.Arm(side):
            return "arm", pose.side(side)
        case q.Stretch():
            pairs = product(moved, repeat=2)
            return "stretch", frozenset(
                (moved[a], moved[b]) for a, b in pairs if a.ground == b.ground
            )
        case q.Inside():
            return "inside", pose.vector(1, 1)
        case q.At(offset, inner):
            return "at", pose.vector(*offset), _form(inner, pose, moved)
        case q.Along(side, inner):
            return "along", pose.side(side), _form(inner, pose, moved)
        case q.InRegion(inner):
            return "in region", _form(inner, pose, moved)
        case q.Total(parts):
            return "total", frozenset(Counter(_form(p, pose, moved) for p in parts).items())
        case q.AtLeast(left, right):
            return "at least", _form(left, pose, moved), _form(right, pose, moved)
    raise BadInput(f"{of!r:.40} is no quantity")
