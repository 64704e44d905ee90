"""Small puzzles that reach the corners of the gadget check, and tiles drawn in them."""

from lemmata_checkers.board import LoopKind, no_crossing, unvisited
from lemmata_checkers.description import Automaton, Description, RegionRules, any_loop
from lemmata_checkers.grid import Side, Violation, edge, heading
from lemmata_checkers.loops import passes
from lemmata_checkers.puzzles import KINDS
from lemmata_spec.gadget_file import read_gadget

# The smallest sound tile of a maze, and one with a path that crosses itself.
TEE = "### .s. #.#"
FIGURE_OF_EIGHT = "##### ##..# .sx.. #..## ##.##"


def maze(
    name, rule=lambda board, loop: True, automaton=any_loop, regions=None, walled=False, **more
):
    """A star `s` must be visited, `#` is barred, `x` may be crossed, and the rule must hold."""

    def rules(board, loop):
        yield from (v for v in no_crossing(board, loop) if board[v.places[0]].ground != "x")
        yield from unvisited([c for c in board.cells if board[c].ground == "s"], loop, "star")
        if any(board[cell].ground == "#" for cell in loop) or not rule(board, loop):
            yield Violation(name, f"the loop breaks the rule of {name}")

    description = Description(
        automaton,
        must_visit=lambda square: square.ground == "s",
        barred=lambda square: square.ground == "#",
        crossable=lambda square: square.ground == "x",
        regions=regions or RegionRules(),
        **more,
    )
    return LoopKind(
        name, name.title(), (rules,), description, ".s#x", walled=walled or bool(regions)
    )


def stars(board, loop):
    return sum(board[cell].ground == "s" for cell in loop)


def counting(modulus, once=()):
    def step(count, visit):
        return ((count + (visit.square.ground == "s")) % modulus,)

    return lambda numbers: Automaton(tuple(range(modulus)), step, frozenset(once))


def never_north_on_a_star(board, loop):
    def obeys(way):
        return not any(
            board[b].ground == "s" and heading(a, b) is Side.N is heading(b, c)
            for a, b, c in passes(way)
        )

    return obeys(loop) or obeys(loop[::-1])


def compass_step(state, visit):
    return () if visit.square.ground == "s" and visit.arrives is Side.N is visit.leaves else (0,)


def one_wall(board, loop):
    return sum(edge(a, b) in board.walls for a, b, _ in passes(loop)) <= 1


def wall_counter(numbers):
    return Automaton((0, 1), lambda state, visit: (int(visit.wall),), frozenset([1]))


def entered_once(board, loop):
    walls = [edge(a, b) for a, b, _ in passes(loop) if edge(a, b) in board.walls]
    return all(sum(c in region for wall in walls for c in wall) == 2 for region in board.regions)


MAZE = maze("maze")
EVEN = maze("even", lambda board, loop: stars(board, loop) % 2 == 0, counting(2))
THIRDS = maze("thirds", lambda board, loop: stars(board, loop) % 3 == 0, counting(3))
COMPASS = maze(
    "compass", never_north_on_a_star, lambda _: Automaton((0,), compass_step), turned=lambda s: s
)
ONE_WALL = maze("onewall", one_wall, wall_counter, walled=True)
ROOMS = maze("rooms", entered_once, regions=RegionRules(fewest_crossings=2, most_crossings=2))
ALL_KINDS = KINDS | {kind.name: kind for kind in (MAZE, EVEN, THIRDS, COMPASS, ONE_WALL, ROOMS)}


def gadget_text(puzzle, *tiles, symmetries="turn", merges=None, exits="exits: W, E, S"):
    """Each tile is its rows, with spaces between; or that, after its own lines and a `|`."""
    lines = ["lemmata gadget 1", "name: test", f"puzzle: {puzzle}", "provenance: ours"]
    lines.append(f"symmetries: {symmetries}")
    for tile in tiles:
        own, _, rows = tile.rpartition("|")
        lines += ["tile", *(own or exits).split(";"), *[f"merges: {merges}"] * bool(merges)]
        lines += rows.split()
    return "\n".join(lines) + "\n"


def tile_set(puzzle, *tiles, **options):
    return read_gadget(gadget_text(puzzle, *tiles, **options), ALL_KINDS).tiles
