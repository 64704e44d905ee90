"""A puzzle's description in the terms of Description.v, for boards that hold just some squares.

Required and barred squares, and the rules on regions, all become conditions.
"""

from collections.abc import Iterable, Iterator, Sequence

from lemmata_checkers import quantities as q
from lemmata_checkers.board import Board
from lemmata_checkers.description import Square
from lemmata_checkers.gadgets.scope import is_of_the_region
from lemmata_checkers.grid import Side
from lemmata_checkers.measuring import conditions
from lemmata_proofs.attempt import NoProof
from lemmata_proofs.tile_theorem.automaton import automaton_fields
from lemmata_proofs.tile_theorem.notation import (
    SIDES,
    in_order,
    listed,
    one_of,
    pair,
    refuse_others,
)

# `turned` and `mirrored` only make the copies of a tile, and `covers` says where the description
# is meant to agree with the rules.
MODELLED = """automaton must_visit barred crossable regions numbered_regions turned mirrored
    around_square around_wall in_region covers"""
NAMED = {
    q.VISITED.pieces: "visited",
    q.UNVISITED.pieces: "(no visited)",
    q.STRAIGHT.pieces: "straight",
    q.TURNS.pieces: "turns",
    q.ALWAYS.pieces: "(Constant 1)",
    **{q.leaves(side).pieces: f"(leaves {name})" for side, name in SIDES.items()},
}
MAX_CONSTANT = 5000  # Coq writes a constant in unary
USED = "(AtLeast (InRegion visited) (Constant 1))"


class DescriptionText:
    """`text` defines `described`. It is right for any board whose squares occur on these."""

    def __init__(self, boards: Sequence[Board]) -> None:
        self.kind, self.full = boards[0].kind, boards[0].full
        self.rules = rules = self.kind.description
        self.written = {square for board in boards for square in board.alphabet}
        read = {board.reads(cell) for board in boards for cell in board.cells}
        refuse_others(rules, MODELLED)
        refuse_others(rules.regions, "all_or_nothing unused_apart fewest_crossings most_crossings")
        if any(map(rules.crossable, self.written)):
            raise NoProof("it does not model a loop that may cross itself")
        self.barred = self._among(filter(rules.barred, self.written))

        alike: dict[str, list[Square]] = {}
        for square in in_order(self.written):
            alike.setdefault(_lines(self._of_square(square)), []).append(square)
        parts = [_cases({self._among(squares): text for text, squares in alike.items()})]
        numbers = {s.numbers if rules.numbered_regions else () for s in read}
        regions = {f"same numbers {listed(n)}": _lines(self._of_region(n)) for n in sorted(numbers)}
        if set(regions.values()) != {"[]"}:
            lie_in_none = "" if self.barred == "false" else f"if {self.barred} then [] else "
            parts.append(lie_in_none + _cases(regions))
        if walls := list(self._of_walls()):
            parts.append(_lines(walls))
        joined = " ++\n    ".join(f"({part})" for part in parts)
        self.needs_regions = rules.numbered_regions or "InRegion" in joined or "Together" in joined
        self.text = (
            "Definition described := {|\n"
            f"  barred s := {self.barred};\n"
            f"  numbered_regions := {str(rules.numbered_regions).lower()};\n"
            f"  conditions s numbers :=\n    {joined};\n"
            f"{automaton_fields(self.kind, read)} |}}.\n"
        )

    def _among(self, squares: Iterable[Square]) -> str:
        return one_of(self.kind, squares, self.written)

    def _of_square(self, square: Square) -> Iterator[str]:
        if self.full or self.rules.must_visit(square):
            yield "visited"
        if self.rules.barred(square):
            yield "no visited"
        if self.rules.around_square:
            yield from map(self._quantity, conditions(self.rules.around_square, square))

    def _of_walls(self) -> Iterator[str]:
        hook = self.rules.around_wall
        for side, name in SIDES.items():
            for condition in conditions(hook, side) if hook else ():
                unwalled = f"no (Walled {name}); no (At {name} (Constant 1))"
                yield f"any_of [{unwalled}; {self._quantity(condition)}]"

    def _of_region(self, numbers: tuple[int, ...]) -> Iterator[str]:
        """These hold at each cell of the region."""
        regions, hook = self.rules.regions, self.rules.in_region
        if regions.all_or_nothing:
            yield f"any_of [no {USED}; no (InRegion (no visited))]"
        if regions.fewest_crossings:
            yield f"AtLeast (InRegion wall_crossings) {_constant(regions.fewest_crossings)}"
        if regions.most_crossings is not None:
            yield f"AtLeast {_constant(regions.most_crossings)} (InRegion wall_crossings)"
        for name in SIDES.values() if regions.unused_apart else ():
            free = f"(Shows (fun s _ => negb ({self.barred})))"
            yield f"any_of [no (At {name} {free}); Together {name}; {USED}; At {name} {USED}]"
        for condition in conditions(hook, numbers[0] if numbers else None) if hook else ():
            if not is_of_the_region(condition):
                raise NoProof("it does not model `in_region` conditions that lie outside InRegion")
            yield self._quantity(condition)

    def _quantity(self, quantity: q.Quantity) -> str:
        match quantity:
            case q.Constant(value):
                return _constant(value)
            case q.Shows(pieces, on):
                text = NAMED.get(pieces)
                shown = sorted(listed(n for s, n in SIDES.items() if s in p) for p in pieces)
                text = text or f"(Shows (fun _ piece => among piece {listed(shown)}))"
                if on is None:
                    return text
                return f"(only_on (fun s => {self._among(filter(on, self.written))}) {text})"
            case q.Arm(side):
                return f"(Arm {SIDES[side]})"
            case q.At(offset, of):
                names = {side.value: SIDES[side] for side in Side}
                return f"(At {names.get(offset, pair(offset))} {self._quantity(of)})"
            case q.InRegion(of):
                return f"(InRegion {self._quantity(of)})"
            case q.Total(parts):
                return f"(total {listed(map(self._quantity, parts))})"
            case q.AtLeast(q.Total(parts), q.Constant(n)) if n in (1, len(parts)):
                name = "any_of" if n == 1 else "all_of"
                return f"({name} {listed(map(self._quantity, parts))})"
            case q.AtLeast(q.Constant(0), right):
                return f"(no {self._quantity(right)})"
            case q.AtLeast(left, right):
                return f"(AtLeast {self._quantity(left)} {self._quantity(right)})"
        raise NoProof(f"it does not model the quantity {type(quantity).__name__}")


def _constant(value: int) -> str:
    if not 0 <= value <= MAX_CONSTANT:
        raise NoProof(f"a condition holds the number {value}, which is over {MAX_CONSTANT}")
    return f"(Constant {value})"


def _lines(conditions: Iterable[str]) -> str:
    return "[{}]".format(";\n       ".join(conditions))


def _cases(values: dict[str, str]) -> str:
    """The value of the first test that holds. The last one must, if no other does."""
    *others, last = values
    cases = (f"if {test} then\n      {values[test]}\n     else " for test in others)
    return ("" if len(set(values.values())) == 1 else "".join(cases)) + values[last]
