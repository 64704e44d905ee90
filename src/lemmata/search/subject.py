"""What is searched: a claim for a counterexample, or a reduction for a breach."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from random import Random
from typing import Any

from lemmata.search.meter import Meter
from lemmata_spec.domain import Domain


class Hang(Exception):
    """The user's code gave no answer in time. That says nothing about the mathematics."""


class Subject:
    domain: Domain[Any]
    code: Any  # holds all of the user's code that `test` calls, and calls through `meter`
    meter: Meter
    file: str = ""  # the user's file that it comes from, as typed
    tally: Counter[str]
    relisted = float("inf")  # the most smaller values that shrinking takes from each listing

    def test(self, value: Any) -> bool | None:
        """False if the value settles the question, None if it is irrelevant, and otherwise True.

        Undecided leaves this value open, and the search goes on.
        """
        raise NotImplementedError

    def test_symbolic(self, value: Any) -> bool | None:
        """The same test, of a value whose contents must not be looked at beforehand."""
        raise NotImplementedError

    def plain(self, value: Any) -> Any:
        """The value as it is after being stored and read back."""
        raise NotImplementedError

    def sample(self, rng: Random, size: int) -> Any:
        return self.domain.sample(rng, size)

    def remembered(self) -> Iterable[Any]:
        """The values to try before all others."""
        return ()

    def near_misses(self) -> Iterable[Any]:
        """The values to try next, as likely to fail. They have never been shrunk."""
        return ()

    def stored(self, value: Any) -> Any:
        """The value as JSON."""
        raise NotImplementedError

    def key(self, value: Any) -> Hashable:
        """Equal for equal values."""
        return repr(self.stored(value))

    def show(self, value: Any) -> dict[str, Any]:
        """The value as JSON and as text, whether or not it settles anything."""
        raise NotImplementedError

    def evidence(self, value: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """For a value that settles the question: what to show, and the certificate."""
        raise NotImplementedError

    def proof(self, listed: int) -> Mapping[str, Any] | None:
        """A certificate to try, once a listing has come to its end after so many values."""
        return None

    def confirm(self, shown: Any, certificate: Mapping[str, Any]) -> str:
        """Replay a certificate with the trusted code. The user's code has not been called yet."""
        raise NotImplementedError
