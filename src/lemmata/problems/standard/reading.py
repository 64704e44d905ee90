"""What the text forms of the standard problems share: JSON whose keys are an instance's fields."""

import re
from collections.abc import Iterable
from dataclasses import MISSING, fields
from typing import Any

from lemmata.formats.instances import witness_from
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problems.base import StandardProblem

# A problem that needs no drawing has the same witnesses with one.
DRAWINGS = ("around", "levels")


def from_object(shape: Any, data: Any) -> Any:
    names = [field.name for field in fields(shape)]
    needed = [field.name for field in fields(shape) if field.default is MISSING]
    if not isinstance(data, dict):
        raise BadInput(f"expected a JSON object with the keys {', '.join(needed)}")
    for name in (name for name in needed if name not in data):
        raise BadInput(f"the key {name} is missing; the keys are {', '.join(needed)}")
    for name in (name for name in data if name not in (*names, *DRAWINGS)):
        raise BadInput(f"the key {name[:40]!r} has no meaning; the keys are {', '.join(needed)}")
    return shape(**{name: value for name, value in data.items() if name in names})


def is_json(text: str) -> bool:
    return text.lstrip().startswith(("{", "["))


def numbers_in(words: Iterable[str]) -> list[int]:
    listed = list(words)
    for word in (word for word in listed if not re.fullmatch(r"-?[0-9]{1,4000}", word)):
        raise BadInput(f"{word[:20]!r} is no integer")
    return list(map(int, listed))


@witness_from.register(StandardProblem)
def plain_witness(problem: StandardProblem, instance: Any, data: Any, typed: Any = None) -> Any:
    """A refusal shows `typed`, if the data was translated from that."""
    shown = data if typed is None else typed
    try:
        if isinstance(data, dict):
            data = dict(zip(numbers_in(data), data.values(), strict=True))
        return problem.as_witness(data)
    except (TypeError, ValueError):
        what = f"the form of a witness of {problem.title}"
        raise BadInput(f"{shown!r:.60} does not have {what}") from None
