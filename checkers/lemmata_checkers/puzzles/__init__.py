"""The shipped puzzles. A puzzle's `violations(drawing)` is the last word on what solves it."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from lemmata_checkers.board import LoopKind
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles.icewalk import ICE_WALK
from lemmata_checkers.puzzles.nothing import ALL_OR_NOTHING
from lemmata_checkers.puzzles.remlen import REMEMBERED_LENGTH
from lemmata_checkers.puzzles.slant import SLANT, Slant
from lemmata_checkers.puzzles.waterwalk import WATER_WALK

__all__ = ["ALL_OR_NOTHING", "ICE_WALK", "REMEMBERED_LENGTH", "SLANT", "WATER_WALK", "Slant"]

# What is drawn on a puzzle, such as the segments of a loop.
Drawing = frozenset[Any]
Value = TypeVar("Value")

# The loop puzzles of the shipped papers. No kind of a user's may take one of their names.
PAPER_KINDS = {k.name: k for k in (ICE_WALK, WATER_WALK, ALL_OR_NOTHING, REMEMBERED_LENGTH)}
# The library, by the ids of pzprjs. Each is in the module of that name, with its variants.
LIBRARY = (
    *("simpleloop", "mashu", "geradeweg", "balance", "midloop", "detour", "maxi", "moonsun"),
    *("dotchi", "country", "koburin", "tapaloop", "yajilin", "slither", "barns", "doubleback"),
    *("reflect", "mukkonn", "turnaround", "bwloop", "roboticwalk", "morningwalk", "dotchi2"),
    "bhaibahan",
)
VARIANTS = (
    *("country-empty", "yajilin-outside"),
    *("koburin-outside", "koburin-diagonal", "koburin-diagonal-outside"),
)


class LazyTable(Mapping[str, Value]):
    """A value is made when its name is first looked up."""

    def __init__(self, names: Iterable[str], make: Callable[[str], Value]) -> None:
        self._names, self._make = dict.fromkeys(names), cache(make)

    def __getitem__(self, name: str) -> Value:
        if name not in self._names:
            raise KeyError(name)
        return self._make(name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __or__(self, own: Mapping[str, Value]) -> Mapping[str, Value]:
        """With a user's own, which come first."""
        return ChainMap(dict(own), self)  # type: ignore[arg-type]


def _imported(name: str) -> LoopKind:
    values = vars(import_module(f"{__name__}.{name.partition('-')[0]}")).values()
    return next(x for x in values if isinstance(x, LoopKind) and x.name == name)


KINDS = LazyTable((*PAPER_KINDS, *LIBRARY, *VARIANTS), _imported)


def is_shipped(kind: LoopKind) -> bool:
    """A kind of a user's own may have the name of one in the library."""
    return KINDS.get(kind.name) is kind


def solves(puzzle: Puzzle, drawing: Drawing) -> bool:
    """The drawing is taken as it is, since whoever asks will go on to read it as it is."""
    return not puzzle.violations(drawing)
