"""Every value of a finite type, for the claims that are proved by trying all their cases."""

from collections.abc import Iterator
from dis import opname
from itertools import combinations, product
from math import prod
from types import NoneType
from typing import Any

from lemmata_checkers.annotations import Build, Type, analyse, is_ours
from lemmata_checkers.codec import storable
from lemmata_checkers.errors import Rejected
from lemmata_spec.claims import Claim, Irrelevant
from lemmata_spec.domain import Domain
from lemmata_spec.restrictions import is_strategy, lengths, restrictions, span
from lemmata_spec.userfiles import is_users

MAX_CASES, MAX_DEPTH = 2_000_000, 20
# What a constructor raises to say that these fields make no value of its type.
REFUSALS = ValueError, AssertionError, Irrelevant


def every_case(claim: Claim, most: int = MAX_CASES) -> Iterator[dict[str, Any]]:
    """All values of the parameters. Raises Rejected if they are infinitely many, or over `most`."""
    pools = [_values(annotation, most, 0) for annotation in claim.parameters.values()]
    return (dict(zip(claim.parameters, case, strict=True)) for case in _product(pools, most))


def built(found: Type, parts: Any, symbolic: bool = False) -> Any:
    """The tuple or record of these parts, or None if its constructor refuses them."""
    if found.build is Build.TUPLE:
        return tuple(parts)
    try:
        record = found.origin(**dict(zip(found.names, parts, strict=True)))
    except REFUSALS as error:
        if not _is_deliberate(error, found.origin):
            raise
        return None
    return record if symbolic else storable(found, record)


def _is_deliberate(error: BaseException, shape: type) -> bool:
    """Whether a `raise` or an `assert` of the class's author gave it.

    A slip such as `int("x")` or `Colour(0)` is raised by Python or by a library.
    """
    trace: Any = error.__traceback__
    while trace.tb_next:
        trace = trace.tb_next
    last: int = trace.tb_frame.f_code.co_code[trace.tb_lasti]
    names = trace.tb_frame.f_globals
    same_package = str(names.get("__name__")).split(".")[0] == shape.__module__.split(".")[0]
    by_author = same_package or is_users(names) or is_ours(shape)
    return isinstance(error, Irrelevant) or (by_author and opname[last] == "RAISE_VARARGS")


def _values(annotation: Any, most: int, depth: int) -> list[Any]:
    found = analyse(annotation)
    _require_finite(depth < MAX_DEPTH)
    _require_finite(not any(isinstance(mark, Domain) or is_strategy(mark) for mark in found.marks))
    if found.build is Build.CHOICE:
        return list(found.parts)
    if found.origin in (bool, NoneType):
        return [False, True] if found.origin is bool else [None]
    if found.origin is int:
        ends = span(found.marks)
        if ends.low is not None and ends.high is not None and ends.high - ends.low < most:
            return list(range(ends.low, ends.high + 1))
    _require_finite(found.build in (Build.UNION, Build.TUPLE, Build.RECORD, Build.COLLECTION))
    pools = [_values(part, most, depth + 1) for part in found.parts]
    if found.build is Build.UNION:
        return [value for pool in pools for value in pool]
    if found.build is Build.RECORD:  # its constructor may rely on the restrictions of its fields
        tests = map(restrictions, found.parts)
        pools = [list(filter(test, pool)) for test, pool in zip(tests, pools, strict=True)]
    if found.build is not Build.COLLECTION:
        made = (built(found, parts) for parts in _product(pools, most))
        return [value for value in made if value is not None]
    pool, longest = pools[0], lengths(found.marks).high
    origin: Any = found.origin
    if origin in (set, frozenset):
        _require_finite(2 ** len(pool) <= most)
        return [origin(c) for n in range(len(pool) + 1) for c in combinations(pool, n)]
    _require_finite(longest is not None and longest < most.bit_length())
    sizes = range((longest or 0) + 1)
    return [origin(items) for n in sizes for items in _product([pool] * n, most)]


def _product(pools: list[list[Any]], most: int) -> Iterator[tuple[Any, ...]]:
    _require_finite(prod(map(len, pools)) <= most)
    return product(*pools)


def _require_finite(finite: bool) -> None:
    if not finite:
        raise Rejected("its cases are infinitely many, or too many to try")
