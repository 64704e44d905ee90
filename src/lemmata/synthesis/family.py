"""The tiles that one search ranges over."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from lemmata.effort import Effort
from lemmata.gadgets import GadgetResult, check_gadget
from lemmata.synthesis.alphabet import Alphabet, squares_up_to
from lemmata_checkers.board import Board, LoopKind
from lemmata_checkers.description import Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Edge, Segments, Side, all_cells
from lemmata_checkers.tiles import Port, Pose, Tile, TileSet, ports
from lemmata_spec.ascii import with_region_clues


@dataclass(frozen=True)
class Draft:
    """The exits of one tile, and the squares and walls that are drawn already."""

    ins: frozenset[Side]
    outs: frozenset[Side]
    squares: Mapping[Cell, Square]
    walls: Mapping[Edge, bool]
    forced: Side | None = None
    rim: frozenset[Port] | None = None


@dataclass(frozen=True)
class TileFamily:
    kind: LoopKind
    size: int
    draft: Draft
    unique: bool
    grounds: str
    largest: int  # the largest clue
    rounds: int  # of deleting labels, after which nothing but the exits may be left
    mirror: bool = False
    # The rest make narrow families, in which sound tiles are far less rare.
    unusual: bool = True  # see `squares_up_to`
    # The four corners are alike to this depth, and by themselves stop the crossings at their cells.
    depth: int = 0
    open_corners: bool = False  # but for the crossings at the corner cells
    radius: int | None = None  # each region has a cell from which all are so near, by its own cells
    sealed: bool = False  # see `regions.seal`
    tight: bool = False  # every region has a number, one has the largest, and each way out has a 1

    def __str__(self) -> str:
        """For the user, and also the key under which the search keeps what it has learnt."""
        kind, rules, draft = self.kind, self.kind.description, self.draft
        ins, outs = (", ".join(sorted(s.name for s in x)) for x in (draft.ins, draft.outs))
        traits = [
            f"the ways in {ins} and out {outs}" * self.directed,
            f"the forced exit {draft.forced.name}" if draft.forced else "",
            "one path for each pair of exits" * self.unique,
            "the squares and walls that were given" * bool(draft.squares or draft.walls),
            f"the grounds {' '.join(self._grounds)}" * (len(kind.grounds) > 1),
            (f"clues up to {self.largest}" if self.largest else "no clues") * bool(kind.numbered),
            "also ?" * (bool(self.largest) and self.unusual),
            f"a number in every region, a {self.largest} in one and a 1 at each way out"
            * self.tight,
            "a walled border and no wall inside a region" * self.alphabet.has_regions,
            f"regions of radius {self.radius} at most" * (self.radius is not None),
            "the border between the two dead ends of its regions" * self.sealed,
            f"four corners that are alike to depth {self.depth} and stop all crossings but at the "
            f"centres{' and corners' * self.open_corners}" * bool(self.depth),
            "paths that do not cross themselves" * any(map(rules.crossable, self.choices)),
            "paths that enter no region twice" * self.enters_once,
            "paths through every cell" * self.fills,
            "one state of the automaton at every exit" * (len(self.alphabet.states) > 1),
            f"a proof in {self.rounds} round{'s' * (self.rounds != 1)} of deleting labels",
        ]
        return f"{self.size}x{self.size} {kind.title} tiles with {'; '.join(filter(None, traits))}"

    @property
    def left_out(self) -> list[str]:
        """The tiles of this size that a search of this family never meets, if it is the widest."""
        kind, rules, alphabet = self.kind, self.kind.description, self.alphabet
        unused = " ".join(ground for ground in kind.grounds if ground not in self.grounds)
        omissions = [
            f"the grounds {unused}" * bool(unused),
            (f"clues above {self.largest}" if self.largest else "clues") * bool(kind.numbered),
            "large numbers in a clue of several" * (max(kind.clue_lengths, default=1) > 1),
            "other places for the exits, or a forced one" * (not self.draft.squares),
            "a gap in the border's wall, or a wall inside a region" * alphabet.has_regions,
            "walls on the border that do not face walls"
            * (kind.walled and not alphabet.has_regions),
            "a region that winds" * (self.radius is not None),
            "a path that crosses itself" * any(map(rules.crossable, self.choices)),
            "a path that enters a region twice" * self.enters_once,
            "a path that misses a cell" * self.fills,
            "different states of the automaton at the exits" * (len(alphabet.states) > 1),
            "a condition that only the next tile settles" * self.has_conditions,
            "a proof that takes more rounds, or several tiles at a time",
        ]
        return list(filter(None, omissions))

    @property
    def _grounds(self) -> str:
        return "".join(dict.fromkeys(square.ground for square in self.choices))

    @property
    def directed(self) -> bool:
        return self.draft.ins != self.draft.outs

    @property
    def has_conditions(self) -> bool:
        return bool(
            self.alphabet.around or self.alphabet.within or self.kind.description.around_wall
        )

    @property
    def enters_once(self) -> bool:
        """A limit on the crossings of regions of any shape is kept by entering each just once."""
        return self.kind.description.regions.most_crossings is not None and self.radius is None

    @property
    def fills(self) -> bool:
        """Likewise, a demand for some crossings is met by visiting every cell."""
        return self.kind.description.regions.fewest_crossings > 0 and self.radius is None

    @cached_property
    def choices(self) -> list[Square]:
        """What a cell may hold if it is not drawn already."""
        squares = squares_up_to(self.kind, self.grounds, self.largest, self.unusual)
        return [square for square in squares if not self.tight or (square.number or 0) > 0]

    @cached_property
    def alphabet(self) -> Alphabet:
        blank = [Square(self.kind.grounds[0])] * self.kind.on_lines
        squares = [*self.choices, *self.draft.squares.values(), *blank]
        posed = (pose.square(s, self.kind.description) for pose in self.poses for s in squares)
        return Alphabet(self.kind, [*squares, *posed])

    @property
    def poses(self) -> list[Pose]:
        return [Pose(0, turns, m) for m in (False, True)[: 1 + self.mirror] for turns in range(4)]

    @cached_property
    def blank(self) -> Tile:
        """Nothing but the exits. On an even side they lie just clockwise of the centre."""
        size, draft = self.size, self.draft
        board = Board(self.kind, ((Square(self.kind.grounds[0]),) * size,) * size)
        at = {side: size // 2 if side in (Side.N, Side.E) else (size - 1) // 2 for side in Side}
        offsets = frozenset((side, at[side]) for side in draft.ins | draft.outs)
        colour = None if size % 2 else "black"
        return Tile(board, frozenset(), draft.ins, draft.outs, offsets, draft.forced, colour)  # type: ignore[arg-type]

    @cached_property
    def corner(self) -> list[Cell]:
        """The cells that the top left corner shares with the other three, when they are turned."""
        cells = all_cells((self.size - 1) // 2, self.size // 2)
        return [cell for cell in cells if min(cell) < self.depth]

    def tile(self, read: Mapping[Cell, Square], walls: Segments, rim: frozenset[Port]) -> Tile:
        """The tile in whose cells the automaton reads these squares."""
        kind, span, blank = self.kind, range(self.size), self.blank
        squares = tuple(tuple(read[Cell(r, c)] for c in span) for r in span)
        board = Board(kind, squares, walls)
        if kind.description.numbered_regions:
            bare = tuple(tuple(Square(square.ground) for square in row) for row in squares)
            board = with_region_clues(Board(kind, bare, walls), board.region_clues)
        return Tile(board, rim, blank.ins, blank.outs, blank.offsets, blank.forced, blank.colour)

    def as_set(self, *tiles: Tile) -> TileSet:
        return TileSet(tiles, mirror=self.mirror)

    def check(
        self,
        tile: Tile,
        deadline: float | None,
        effort: Effort = Effort.STANDARD,
        refute: bool = False,
    ) -> GadgetResult | None:
        """The gadget check's result, or None if the description does not cover the compositions."""
        try:
            return check_gadget(self.as_set(tile), effort=effort, deadline=deadline, refute=refute)
        except BadInput:
            # The search knows only part of what makes a composition a board that is covered.
            if self.kind.description.covers is None:
                raise
            return None

    def is_met_by(self, result: GadgetResult | None) -> bool:
        """Whether the check has proved all that is asked of a tile."""
        if result is None or result.verdict != "proved":
            return False
        return bool(result.unique) or not self.unique

    @cached_property
    def fixed_rim(self) -> frozenset[Port] | None:
        """The walls on the border, unless the search is to choose them."""
        if not self.kind.walled:
            return frozenset()
        return frozenset(ports(self.size)) if self.alphabet.has_regions else self.draft.rim
