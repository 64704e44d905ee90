"""What every sweep shares: its limits of time and memory, and the step from layer to layer."""

import time
from collections.abc import Callable, Generator, Hashable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

from lemmata_checkers.errors import Undecided

MEMORY = 2 * 2**30

# After each cell a sweep yields its estimate of the work that is left. It returns the count.
Sweep = Generator[int, None, int]
State = TypeVar("State", bound=Hashable)

_BATCH = 2048


class CannotSweep(Undecided):
    """The sweep is out of memory, or does not apply. Listing may still give the count."""


@dataclass(frozen=True)
class Limits:
    deadline: float | None = None
    memory: int = MEMORY

    def check(self, held: int = 0) -> None:
        """Stop if the time is up, or if `held` bytes are too many."""
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise Undecided("the count ran out of time")
        if held > self.memory:
            raise CannotSweep(f"the count needs over {self.memory / 2**20:,.0f} MiB")


def advance(sweep: Sweep, allowance: float) -> int | None:
    """The count, or None as soon as the work that is left looks greater than the allowance."""
    try:
        while next(sweep) <= allowance:
            pass
    except StopIteration as finished:
        return int(finished.value)
    except MemoryError:
        raise CannotSweep("the count ran out of memory") from None
    return None


def next_layer(
    layer: dict[State, int],
    successors: Callable[[State], Iterable[State]],
    limits: Limits,
    slots: int,
    held: Callable[[], int] = int,
) -> dict[State, int]:
    """The number of ways to reach each state after one more cell.

    A state is a tuple of about `slots` items, and `held` gives the bytes in use beside the layers.
    """
    after: dict[State, int] = {}
    items = iter(layer.items())
    while batch := list(islice(items, _BATCH)):
        for state, ways in batch:
            for successor in successors(state):
                after[successor] = after.get(successor, 0) + ways
        each = 320 + 10 * slots + ways.bit_length() // 7
        limits.check((len(layer) + len(after)) * each + held())
    return after
