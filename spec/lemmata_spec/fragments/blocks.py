"""The blocks that a circuit is made of, built from whatever gadgets a set has.

A block is a square of slots with its ports at the middles of its sides. One gadget stands at its
centre. Wires, turns and NOTs lead from there to the sides, so the gadget may face any way and may
negate any port: an AND serves as an OR.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations, product
from typing import NamedTuple

from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, Side
from lemmata_checkers.grids.sets import GadgetSet, Member

Block = Mapping[Cell, Member]
CLOCKWISE = list(Side)
SIZES = 1, 3, 5


class Role(NamedTuple):
    title: str
    inputs: str  # the sides, such as "NW"
    outputs: str
    allows: Callable[..., bool]  # of the inputs' values, and then the outputs'


ROLES = {
    "horizontal": Role("a wire, b = a", "W", "E", lambda a, b: a == b),
    "vertical": Role("a wire, b = a", "N", "S", lambda a, b: a == b),
    "turn": Role("a turn, b = a", "N", "E", lambda a, b: a == b),
    "not": Role("a NOT", "N", "S", lambda a, b: a != b),
    "variable": Role("a variable, with one output of either value", "", "E", lambda a: True),
    "end": Role("an end, with one input of either value", "W", "", lambda a: True),
    "true": Role("a test, with one input of one value", "W", "", lambda a: a == 1),
    "split": Role("a split, b = c = a", "W", "ES", lambda a, b, c: a == b == c),
    "cross": Role("a crossover", "WN", "ES", lambda a, b, c, d: (a, b) == (c, d)),
    "or": Role("a gate such as OR or AND", "WN", "E", lambda a, b, c: c == a | b),
}


def blocks_of(gadgets: GadgetSet) -> tuple[int, dict[str, Block]]:
    """The least size at which every role has a block, and those blocks."""
    builder = _BlockSearch(gadgets.posed)
    for role in ROLES.values():
        if not any(builder.centres(role)):
            raise BadInput(f"the set needs {role.title}")
    for size in SIZES:
        blocks = {}
        for name, role in ROLES.items():
            if (block := next(builder.blocks(role, size), None)) is None:
                break
            blocks[name] = block
        else:
            return size, blocks
    sides = " and ".join(filter(None, (role.inputs, role.outputs)))
    raise BadInput(
        f"no pose that the set allows, even with wires and turns, gives {role.title} ({sides})"
    )


class _Lead(NamedTuple):
    """From a side of the centre's gadget to a side of the block."""

    start: Side
    end: Side
    inward: bool
    negates: int


class _BlockSearch:
    def __init__(self, members: Sequence[Member]) -> None:
        self.members = members
        # By the side of the input, the side of the output, and whether it negates.
        self.links: dict[tuple[Side, Side, int], Member] = {}
        for member, negates in product(members, (0, 1)):
            sides = sorted(member.sides, key=member.flow)
            rows = {((0,), (negates,)), ((1,), (1 - negates,))}
            if list(map(member.flow, sides)) == ["in", "out"] and member.table.keys() == rows:
                self.links.setdefault((sides[0], sides[1], negates), member)

    def centres(self, role: Role) -> Iterator[tuple[Member, list[_Lead]]]:
        ends = [Side[letter] for letter in role.inputs + role.outputs]
        flows = ["in"] * len(role.inputs) + ["out"] * len(role.outputs)
        rows = {row for row in product((0, 1), repeat=len(ends)) if role.allows(*row)}
        for member in self.members:
            for starts in permutations(member.sides):
                if list(map(member.flow, starts)) != flows or not _same_order(starts, ends):
                    continue
                table = [
                    [state[member.sides[side]][0] for side in starts] for state in member.table
                ]
                for flips in product((0, 1), repeat=len(ends)):
                    if {tuple(map(int.__xor__, row, flips)) for row in table} == rows:
                        inward = [flow == "in" for flow in flows]
                        yield member, list(map(_Lead, starts, ends, inward, flips))

    def blocks(self, role: Role, size: int) -> Iterator[Block]:
        def detour(centre: tuple[Member, list[_Lead]]) -> int:
            return sum(2 * (lead.start != lead.end) + lead.negates for lead in centre[1])

        middle = Cell(size // 2, size // 2)
        for member, leads in sorted(self.centres(role), key=detour):
            yield from self._joined({middle: member}, leads, size)

    def _joined(self, block: Block, leads: Sequence[_Lead], size: int) -> Iterator[Block]:
        if not leads:
            yield block
            return
        for more in self._paths(block, Cell(size // 2, size // 2), leads[0], size, 2 * size - 2):
            yield from self._joined(more, leads[1:], size)

    def _paths(self, block: Block, at: Cell, lead: _Lead, size: int, most: int) -> Iterator[Block]:
        """The block with a path added, of at most `most` slots, from `at` to its side `lead.end`.

        The path leaves `at` by the side `lead.start`.
        """
        slot, half, (dr, dc) = at.step(lead.start), size // 2, lead.end.value
        goal = Cell(half + dr * (half + 1), half + dc * (half + 1))
        if slot == goal and not lead.negates:
            yield block
        far = abs(slot.row - goal.row) + abs(slot.col - goal.col)
        if slot in block or not (0 <= slot.row < size and 0 <= slot.col < size) or far > most:
            return
        for onward, negates in product(Side, (0, 1)):
            ends = (onward, lead.start.opposite) if lead.inward else (lead.start.opposite, onward)
            # One NOT is enough, where the set has a link that does without.
            spare = negates and not lead.negates and (*ends, 0) in self.links
            if not spare and (link := self.links.get((*ends, negates))):
                rest = lead._replace(start=onward, negates=lead.negates ^ negates)
                yield from self._paths({**block, slot: link}, slot, rest, size, most - 1)


def _same_order(starts: Sequence[Side], ends: Sequence[Side]) -> bool:
    """Whether leads from these sides to those need not cross."""
    pairs = sorted(
        (CLOCKWISE.index(a), CLOCKWISE.index(b)) for a, b in zip(starts, ends, strict=True)
    )
    return sum(pairs[i - 1][1] > pairs[i][1] for i in range(len(pairs))) <= 1
