"""A limit on the time that a user's code may take in this process."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from lemmata_checkers.errors import Undecided


class TimeUp(BaseException):
    """No `except Exception` in a user's code can turn this into a result."""


@contextmanager
def time_limit(seconds: float | None, cause: str) -> Iterator[None]:
    """Raise Undecided, with this cause, if the block takes longer.

    It needs an interval timer, so Windows and threads other than the main one have no limit.
    """
    in_main_thread = threading.current_thread() is threading.main_thread()
    if seconds is None or not hasattr(signal, "setitimer") or not in_main_thread:
        yield
        return

    def stop(*_: object) -> None:
        raise TimeUp

    before, start = signal.signal(signal.SIGALRM, stop), monotonic()
    # The signal is repeated, in case a bare `except` swallows it.
    outer, interval = signal.setitimer(signal.ITIMER_REAL, max(seconds, 1e-3), 0.5)
    try:
        yield
    except TimeUp:
        raise Undecided(cause) from None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
        if outer:
            signal.setitimer(signal.ITIMER_REAL, max(outer - monotonic() + start, 1e-3), interval)
