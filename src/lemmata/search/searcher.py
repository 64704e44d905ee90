"""What the engines share: trying one value, counting, and how a search ends."""

import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from lemmata import work
from lemmata.search.results import Status
from lemmata.search.subject import Subject
from lemmata.shards.isolation import isolated
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_spec.claims import Irrelevant
from lemmata_spec.userfiles import explain

# The work of giving one value a process of its own.
FORK = 2_500
OPEN = "left open"
# What a mistake in the user's code may raise.
MISTAKES = Exception, SystemExit, Irrelevant

Fails = Callable[[Any], bool]


class OutOfTime(BaseException):
    """The deadline has passed."""


@dataclass(frozen=True)
class Ending:
    status: Status
    detail: str = ""
    value: Any = None  # what was found
    bounds: dict[str, tuple[int, str]] = field(default_factory=dict)
    whole: bool = False  # whether the first listing came to its end
    listed: bool = False  # whether what was found has no smaller value before it in a listing


@dataclass
class Searcher:
    subject: Subject
    deadline: float | None = None
    # Code that keeps state gets each value in a process where it has not been called before.
    fork_each: bool = False
    cases: int = 0
    relevant: int = 0
    current: Any = None  # the value under test, for the message if the code raises
    # Set by an engine that has a way of its own to shrink the current value.
    simplify: Callable[[Fails], Any] | None = None

    def tried(self, value: Any) -> bool | None:
        """Test a value, and count it."""
        self.cases += 1
        holds = self.test(value)
        self.relevant += holds is not None
        return holds

    def test(self, value: Any) -> bool | None:
        self.check_time()
        self.current = value
        try:
            holds = self._in_own_process(value) if self.fork_each else self.subject.test(value)
        except Undecided:
            self.check_time()
            raise
        self.current = value if holds is False else None
        return holds

    def check_time(self) -> None:
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise OutOfTime

    def _in_own_process(self, value: Any) -> bool | None:
        """Test it twice, under different seeds of `random`, so that impure code shows."""

        def twice() -> Any:
            self.subject.tally, before, answers = Counter(), work.done, []
            for seed in (1, 2):
                random.seed(seed)
                seeded = random.getstate()
                self.subject.tally.clear()
                try:
                    answers.append((self.subject.test(value), random.getstate()))
                except (BadInput, Undecided):
                    raise
                except MISTAKES as error:
                    raise BadInput(explain(error)) from None
            if answers[1][1] not in (seeded, answers[0][1]):
                raise BadInput("it draws on the module `random`, so it is not pure")
            if answers[0][0] != answers[1][0]:
                raise BadInput("the same case gave two different answers, so it is not pure")
            return answers[0][0], self.subject.tally, work.done - before

        holds, tally, spent = isolated(twice)
        self.subject.tally.update(tally)
        work.charge(FORK + spent)
        return None if holds is None else bool(holds)


def is_round(count: int) -> bool:
    """Budgets are looked at only at such counts, so a small difference in work changes nothing."""
    return count % (1 << max(count.bit_length() - 3, 0)) == 0
