"""From the options of a search to the widest families that they ask for."""

from dataclasses import replace
from math import isqrt

from lemmata.kinds import depends_on_direction
from lemmata.synthesis.drafts import drafts, read_start
from lemmata.synthesis.family import TileFamily
from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.description import RegionRules, Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import all_edges
from lemmata_checkers.tiles import Pose, Tile, TileSet
from lemmata_spec.gadget_file import is_gadget_file
from lemmata_spec.tiles.symmetry import check_symmetries

MAX_SIZE, MAX_CLUE, MAX_ROUNDS = 13, 40, 8
SIZES, DIRECTED_SIZES = (3, 5, 7, 9, 11), (3, 5)


def widest_families(
    kind: LoopKind,
    size: int | None = None,
    unique: bool = False,
    directed: bool | None = None,
    forced: bool = False,
    start: str | None = None,
    grounds: str | None = None,
    max_clue: int | None = None,
    rounds: int | None = None,
) -> list[list[TileFamily]]:
    """For each size to try, a family for each tile of the set."""
    drawn = None if start is None else read_start(kind, start)
    given, mirrored = (drawn.tiles, drawn.mirror) if drawn else ((), False)
    if given and size not in (None, given[0].size):
        raise BadInput(f"the start has side {given[0].size}, and not {size}")
    size = given[0].size if given else size
    if size is not None and not 3 <= size <= MAX_SIZE:
        raise BadInput(f"the size is a number from 3 to {MAX_SIZE}")
    forced = forced or any(tile.forced for tile in given)
    if directed is None:
        directed = any(tile.directed for tile in given) or (
            not forced and depends_on_direction(kind)
        )
    even = size is not None and size % 2 == 0
    if directed + forced + even > 1:
        raise BadInput("the search takes an even side, a forced exit or directions, but only one")
    if directed and rounds:
        raise BadInput("directed tiles are found one at a time, with no rounds of deleting labels")
    rounds = (0 if directed else 2) if rounds is None else rounds
    if grounds is not None and (not grounds or not set(grounds) <= set(kind.grounds)):
        raise BadInput(f"the grounds of {kind.title} are {' '.join(kind.grounds)}")
    clues = [n for tile in given for square in tile.board.alphabet for n in square.numbers]
    largest_clue = max([max_clue or 0, *clues])
    if (max_clue or 0) < 0 or largest_clue > MAX_CLUE or not 0 <= rounds <= MAX_ROUNDS:
        raise BadInput(f"the search takes clues up to {MAX_CLUE}, and up to {MAX_ROUNDS} rounds")
    found, bare = [], not is_gadget_file(start or "")
    for side in [size] if size else DIRECTED_SIZES if directed else SIZES:
        default = min(2 * side**2 // 3, MAX_CLUE) if kind.description.numbered_regions else side
        largest = (default if max_clue is None else max_clue) * bool(kind.numbered)
        draft = drafts(given, directed, True, forced)[0]
        family = TileFamily(kind, side, draft, unique, grounds or kind.grounds, largest, rounds)
        _check_pose(family, Pose(0, 1))
        mirror = mirrored or forced or even or (directed and _has_mirror_image(family))
        if mirror:
            _check_pose(family, Pose(0, 0, True))
        family = _with_regions(replace(family, mirror=mirror))
        each = drafts(given, directed, mirror, forced)
        found.append([replace(family, draft=replace(d, rim=None) if bare else d) for d in each])
    for tile, family in zip(given, found[0], strict=False):
        _check_start(tile, family)
    return found


def _with_regions(family: TileFamily) -> TileFamily:
    """Regions need roots, unless all that matters is that none is entered twice."""
    rules, alphabet = family.kind.description, family.alphabet
    if not family.kind.walled and (rules.regions != RegionRules() or alphabet.sums_regions):
        raise BadInput("the search handles rules on regions only in a puzzle with walls")
    regions, barred = rules.regions, alphabet.those(rules.barred)
    once = regions.most_crossings in (None, 2, 3) and regions.fewest_crossings <= 2
    plain = once and not alphabet.sums_regions and not (barred and regions.fewest_crossings)
    return family if plain or not alphabet.has_regions else replace(family, radius=family.size - 1)


def _check_start(tile: Tile, family: TileFamily) -> None:
    blank = family.blank
    same_exits = tile.shape == blank.shape and tile.offsets == blank.offsets
    if not same_exits or (tile.colour or blank.colour) != blank.colour:
        raise BadInput(
            "the search starts from a square with centred exits or, if its side is even, with each "
            "exit just clockwise of the centre; `gadget check` takes the others"
        )
    if family.draft.rim not in (None, family.fixed_rim):
        raise BadInput("the search walls the whole border, so its start must say `merges: none`")


def _has_mirror_image(family: TileFamily) -> bool:
    try:
        _check_pose(family, Pose(0, 0, True))
    except BadInput:
        return False
    return True


def _check_pose(family: TileFamily, pose: Pose) -> None:
    """Refuse a kind that reads a board in this pose differently. One tile holds all its squares."""
    kind, squares = family.kind, family.alphabet.squares
    side = max(3, isqrt(len(squares)) + 2 | 1)
    rows = [
        [squares[(r * (side - 1) + c) % len(squares)] for c in range(side - 1)]
        for r in range(side - 1)
    ]
    blank = Square(kind.grounds[0])
    walls = frozenset(all_edges(side, side) if kind.walled else ())
    board = Board(kind, (*((*row, blank) for row in rows), (blank,) * side), walls)
    check_symmetries(TileSet((Tile(board),), mirror=pose.mirrored))
    if not family.alphabet.is_the_same_in(pose):
        how = "mirrored" if pose.mirrored else "turned"
        raise BadInput(f"the search needs an automaton that reads a {how} board the same")
