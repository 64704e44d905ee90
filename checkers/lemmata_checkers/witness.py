"""Witnesses are compared by value, and are never shared with a user's function."""

from collections.abc import Hashable, Mapping, Sequence, Set
from copy import deepcopy
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from lemmata_checkers.errors import BadInput

PLAIN = frozenset({int, bool, str, frozenset, type(None)})


def key(witness: Any) -> Hashable:
    """Equal for two spellings of one witness: a list and a tuple, or a set and a frozenset."""
    if _is_plain(witness) or isinstance(witness, str | Enum):
        return witness  # type: ignore[no-any-return]
    if isinstance(witness, Mapping):
        return frozenset((key(k), key(v)) for k, v in witness.items())
    if isinstance(witness, Set):
        return frozenset(witness)
    if isinstance(witness, Sequence):
        return tuple(map(key, witness))
    if is_dataclass(witness):
        compared = (getattr(witness, field.name) for field in fields(witness) if field.compare)
        return type(witness).__qualname__, *map(key, compared)
    if is_networkx_graph(witness):
        return "graph", key(witness.nodes), key(witness.adj)
    if isinstance(witness, Hashable) and type(witness).__eq__ is not object.__eq__:
        return witness
    raise BadInput(
        f"a witness holds a value of the class {type(witness).__name__}, and two of those cannot "
        "be compared; use a tuple, a set, a dict or a dataclass"
    )


def unshared(witness: Any) -> Any:
    """A copy, unless it cannot change: a function may use it up, or fill it again for the next."""
    if _is_plain(witness):
        return witness
    value = key(witness)
    try:
        hash(witness)
    except TypeError:
        return deepcopy(witness)
    return witness if value == witness else deepcopy(witness)


def is_networkx_graph(value: Any) -> bool:
    return any(base.__module__ == "networkx.classes.graph" for base in type(value).__mro__)


def _is_plain(witness: Any) -> bool:
    """Most witnesses are, and brute force meets a great many."""
    if type(witness) is tuple:
        return PLAIN.issuperset(map(type, witness))
    return type(witness) in PLAIN
