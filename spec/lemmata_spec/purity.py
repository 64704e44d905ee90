"""What a user's code could remember from one call to the next."""

import gc
import random
import sys
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cached_property
from types import CodeType, FunctionType, ModuleType
from typing import Any

from lemmata_spec.userfiles import is_users

ATOMS = int, float, complex, str, bytes, range, type(None)


def state(root: object) -> list[object]:
    """The data that this object's code can reach. If two of these are equal, none has changed.

    An iterator cannot be looked into, so it never equals itself. Of a cache made by `functools`
    only the entries that could change are counted, since its key holds all the arguments.
    """
    found: list[object] = [random.getstate()]
    seen, waiting = set(), [root]
    for value in waiting:
        if isinstance(value, ATOMS):
            found.append(value)
        elif id(value) not in seen:
            seen.add(id(value))
            inside = list(values_inside(value))
            found.append(object() if isinstance(value, Iterator) else (type(value), len(inside)))
            waiting += inside
    return found


def constants(root: object) -> list[int]:
    """The integers in that data, and those written in that code, the nearest first."""
    return list(dict.fromkeys(value for value in state(root) if type(value) is int))


def values_inside(value: Any) -> Iterable[Any]:
    if isinstance(value, FunctionType):
        return _used_by(value)
    if isinstance(value, ModuleType | type):
        module = value if isinstance(value, ModuleType) else sys.modules.get(value.__module__)
        own = is_users(vars(module)) if module else True
        return _attributes(value) if own else ()
    if isinstance(value, dict):
        return [*value.keys(), *value.values()]
    if isinstance(value, Iterator | Enum | CodeType):
        return ()
    if isinstance(value, random.Random):
        return [value.getstate()]
    if type(value).__name__ == "_lru_cache_wrapper":
        held = [
            x for r in gc.get_referents(value) for x in (r.values() if type(r) is dict else [r])
        ]
        changeable = (x for x in held if isinstance(x, Iterator) or not isinstance(x, Hashable))
        return [value.__wrapped__, *changeable]
    if isinstance(value, bytearray) or hasattr(type(value), "tobytes"):
        return [bytes(value) if isinstance(value, bytearray) else value.tobytes()]
    if is_dataclass(value):
        return [type(value), *(getattr(value, field.name, None) for field in fields(value))]
    if type(value).__dictoffset__ and not isinstance(value, list | set | tuple):
        calls = [getattr(value, name, None) for name in ("func", "args", "keywords", "__func__")]
        return [type(value), *_attributes(value), *calls]
    return gc.get_referents(value)


def _attributes(value: Any) -> list[Any]:
    """All but Python's own, and those that only save computing a property again."""
    return [
        part
        for name, part in list(vars(value).items())
        if not name.startswith(("__", "_abc_"))
        and not isinstance(getattr(type(value), name, None), cached_property)
    ]


def _used_by(function: FunctionType) -> Iterator[Any]:
    for cell in function.__closure__ or ():
        yield from gc.get_referents(cell)
    if is_users(function.__globals__):
        yield function.__defaults__, function.__kwdefaults__, vars(function)
        codes = [function.__code__]
        for code in codes:
            codes += (inner for inner in code.co_consts if isinstance(inner, CodeType))
            yield from code.co_consts
            yield from (function.__globals__.get(name) for name in code.co_names)
