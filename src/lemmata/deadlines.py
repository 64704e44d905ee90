"""Users give a time-out in seconds. Inside, a deadline is a `time.monotonic()` value, or None."""

from time import monotonic

OUT_OF_TIME = "time ran out"


def deadline_after(timeout: float | None) -> float | None:
    return None if timeout is None else monotonic() + timeout


def seconds_left(deadline: float | None) -> float | None:
    return None if deadline is None else deadline - monotonic()
