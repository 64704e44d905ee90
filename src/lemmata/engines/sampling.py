"""Hypothesis, driven so that a seed fixes the search and nothing is left on disk."""

import random
import warnings
from collections.abc import Callable
from typing import TypeVar
from unittest.mock import patch

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.errors import Flaky, HypothesisWarning, NoSuchExample, Unsatisfiable
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from hypothesis.strategies import SearchStrategy

from lemmata_checkers.errors import BadInput

Value = TypeVar("Value")

# Hypothesis shrinks a failure with at most this many more calls.
SHRINK_CALLS = 300


class _Stop(BaseException):
    """Leaves Hypothesis at once. It would take an ordinary exception for a failure to shrink."""


def search(
    strategy: SearchStrategy[Value],
    fails: Callable[[Value], bool | None],
    examples: int,
    seed: int | str,
    shrink_calls: int = SHRINK_CALLS,
) -> Value | None:
    """A shrunk value that fails, or None. An exception from `fails` ends the search at once.

    Where `fails` gives None, the value does not count as one of the examples.
    """
    failures: list[Value] = []
    raised: list[Exception] = []
    calls_left = shrink_calls

    def test(value: Value) -> bool:
        nonlocal calls_left
        calls_left -= bool(failures)
        if calls_left < 0:
            raise _Stop
        try:
            failed = fails(value)
        except Exception as error:
            raised.append(error)
            raise _Stop from None
        if failed is None:
            hypothesis.reject()
        if failed:
            failures.append(value)
        return failed

    settings = hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=max(examples, 1),
        database=None,
        deadline=None,
        derandomize=False,
        phases=(Phase.generate, Phase.shrink),
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    # Hypothesis mixes in constants from whatever local modules a process has imported, which
    # would make the cases depend on which shards the same worker happened to do before.
    providers.CONSTANTS_CACHE.cache.clear()
    quiet = warnings.catch_warnings(action="ignore", category=HypothesisWarning)
    with patch.object(providers, "_get_local_constants", Constants), quiet:
        try:
            return hypothesis.find(strategy, test, settings=settings, random=random.Random(seed))
        except (NoSuchExample, Unsatisfiable):
            return None
        except Flaky:
            raise BadInput("the same case gave two different answers; it must be pure") from None
        except _Stop:
            pass
    if raised:
        raise raised[0]
    return failures[-1]
