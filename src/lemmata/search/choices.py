"""Random values as sequences of Hypothesis's choices, which can be changed and shrunk.

This reaches below Hypothesis's stable interface, as its own coverage-guided fuzzer does.
"""

import warnings
from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import hypothesis
from hypothesis.control import BuildContext
from hypothesis.errors import Flaky, HypothesisWarning, StopTest, UnsatisfiedAssumption
from hypothesis.internal.conjecture.data import ConjectureData, Status
from hypothesis.internal.conjecture.engine import ConjectureRunner, RunIsComplete
from hypothesis.internal.conjecture.providers import HypothesisProvider
from hypothesis.internal.constants_ast import Constants
from hypothesis.internal.escalation import InterestingOrigin

from lemmata.search.searcher import Fails
from lemmata_spec.claims import Irrelevant
from lemmata_spec.domain import LARGEST_SAMPLE

Sampler = Callable[[Random, int], Any]
# The bytes that one value's choices may take, and how finely `random()` divides its range.
MOST_BYTES, GRAIN = 2**18, 2**10


class Chooser(Random):
    """A `Random` whose every answer is a choice. The simplest makes `random() < p` false."""

    def __init__(self, data: ConjectureData) -> None:
        self.data = data

    def _randbelow(self, n: int) -> int:
        return self.data.draw_integer(0, n - 1) if n > 1 else 0

    def getrandbits(self, k: int, /) -> int:
        return self._randbelow(1 << k)

    def random(self) -> float:
        return 1 - (self._randbelow(GRAIN) + 0.5) / GRAIN

    def draw(self, strategy: Any) -> Any:
        """A value of a Hypothesis strategy, in Hypothesis's own distribution."""
        provider: Any = self.data.provider
        provider.even = False
        quiet = warnings.catch_warnings(action="ignore", category=HypothesisWarning)
        try:
            with quiet, BuildContext(self.data, wrapped_test=self.draw):
                return self.data.draw(strategy)
        finally:
            provider.even = True


class _Provider(HypothesisProvider):
    """A sampler's choices are uniform, as it expects. Its first takes each value in turn."""

    even, turn = True, -1
    # Hypothesis would mix in the constants of whatever modules this process has imported.
    _local_constants = Constants()

    def draw_integer(self, min_value: Any = None, max_value: Any = None, **more: Any) -> int:
        if not self.even or self._random is None:
            return super().draw_integer(min_value, max_value, **more)
        turn, self.turn = self.turn, -1
        if turn >= 0 and max_value < 32:
            return int(turn % (max_value + 1))
        return self._random.randint(0, max_value)


def draw_value(
    sampler: Sampler, rng: Random, prefix: Sequence[Any], turn: int = -1
) -> tuple[Any, tuple[Any, ...]]:
    """A value or None, and its choices. They begin as `prefix`, whose first is the size."""
    data = ConjectureData(random=rng, provider=_Provider, prefix=prefix, on_misalignment="fresh")
    data.provider.turn = turn  # type: ignore[attr-defined]
    try:
        return _value(sampler, data), data.choices
    except StopTest:
        return None, data.choices


def shrink_choices(sampler: Sampler, choices: Sequence[Any], calls: int, fails: Fails) -> Any:
    """The simplest value that Hypothesis finds to fail, in so many calls; or None."""

    def test(data: ConjectureData) -> None:
        if runner.call_count > calls:
            raise RunIsComplete
        value = _value(sampler, data)
        if value is not None and fails(value):
            data.mark_interesting(InterestingOrigin(AssertionError, None, None, (), ()))

    settings = hypothesis.settings(hypothesis.settings.get_profile("default"), database=None)
    runner = ConjectureRunner(test, settings=settings, random=Random(0), ignore_limits=True)
    shrinker = None
    try:
        first: Any = runner.cached_test_function(choices)
        if first.status == Status.INTERESTING:
            shrinker = runner.new_shrinker(first, lambda data: data.status == Status.INTERESTING)
            shrinker.shrink()
    except (RunIsComplete, Flaky):
        pass
    return draw_value(sampler, Random(0), shrinker.shrink_target.choices)[0] if shrinker else None


def _value(sampler: Sampler, data: ConjectureData) -> Any:
    data.max_length = MOST_BYTES
    try:
        return sampler(Chooser(data), data.draw_integer(0, LARGEST_SAMPLE))
    except (Irrelevant, UnsatisfiedAssumption):
        return None
