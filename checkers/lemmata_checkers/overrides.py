"""A user's subclass of `Problem` gets the same care as the functions that `Problem` is given."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from lemmata_checkers.grid import as_violations
from lemmata_checkers.truth import truth
from lemmata_checkers.witness import unshared

OURS = ("lemmata", "lemmata_spec", "lemmata_checkers")


def guard_overrides(subclass: type) -> None:
    """Each method that the user wrote is given copies, and what it returns is checked."""
    if hasattr(subclass, "valid"):
        raise TypeError("a subclass of Problem states its rules in `violations`, not in `valid`")
    for name, check in CHECKS.items():
        method = getattr(subclass, name)
        if method.__module__.partition(".")[0] not in OURS and not hasattr(method, "guarded"):
            setattr(subclass, name, _guarded(method, check, f"`{name}` of {subclass.__name__}"))


def _guarded(method: Any, check: Callable[[Any, str], Any], what: str) -> Callable[..., Any]:
    @wraps(method)
    def guarded(problem: Any, instance: Any, *witness: Any) -> Any:
        return check(method(problem, problem.copied(instance), *map(unshared, witness)), what)

    guarded.guarded = True  # type: ignore[attr-defined]
    return guarded


def _anything(answer: Any, what: str) -> Any:
    return answer


CHECKS: dict[str, Callable[[Any, str], Any]] = {
    "violations": as_violations,
    "admits": truth,
    **dict.fromkeys(("candidates", "constraints", "values_of", "size"), _anything),
}
