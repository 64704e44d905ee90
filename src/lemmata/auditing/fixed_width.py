"""Whether a claim computes with a library whose integers have a fixed width, such as NumPy.

Such a library holds a symbolic integer as an object and computes with it exactly, where a plain
one overflows. What CrossHair finds on every path then says nothing about large integers.
"""

from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

from lemmata_checkers.annotations import Build, types_in
from lemmata_spec.claims import Claim
from lemmata_spec.purity import values_inside

LIBRARIES = {"numpy", "scipy", "pandas", "numba", "torch", "jax", "ctypes"}


def may_overflow(claim: Claim) -> bool:
    types = [found for each in claim.parameters.values() for found in types_in(each)]
    waiting: list[Any] = [claim.predicate, *(mark for found in types for mark in found.marks)]
    records = (found.origin for found in types if found.build is Build.RECORD)
    waiting += (part for record in records for base in record.__mro__ for part in _own(base))
    seen = set()
    for value in waiting:
        if id(value) not in seen:
            seen.add(id(value))
            if any(name.partition(".")[0] in LIBRARIES for name in _modules(value)):
                return True
            waiting += values_inside(value)
    return False


def _own(shape: type) -> list[Any]:
    """With its constructor and its operators, which a walk through the class leaves out."""
    return [shape, *(x for x in vars(shape).values() if isinstance(x, FunctionType))]


def _modules(value: Any) -> Iterator[str]:
    """Where the value comes from and, for code, the names among which are those that it imports."""
    yield str(type(value).__module__)
    if isinstance(value, ModuleType):
        yield value.__name__
    elif callable(value):
        yield str(getattr(value, "__module__", ""))
    if isinstance(code := value.__code__ if isinstance(value, FunctionType) else value, CodeType):
        yield from code.co_names
