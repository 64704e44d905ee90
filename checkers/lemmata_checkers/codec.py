"""Values as JSON. The type to read is chosen by the caller, so data never selects code."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from lemmata_checkers.board import LoopKind
from lemmata_checkers.errors import BadInput
from lemmata_checkers.puzzles import KINDS

FORMAT, VERSION = "lemmata-certificate", 1


def certificate(type: str, **content: object) -> dict[str, Any]:
    """A certificate of this type, ready for `json.dumps`."""
    header = {"format": FORMAT, "version": VERSION, "type": type}
    return header | {name: dump(value) for name, value in content.items()}


def dump(value: Any) -> Any:
    """A dataclass becomes an object, a mapping a list of pairs, and a set a sorted list."""
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, LoopKind | Enum):
        return value.name
    if is_dataclass(value):
        return {field.name: dump(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return [dump(pair) for pair in value.items()]
    if isinstance(value, frozenset):
        return sorted(map(dump, value), key=_order)
    return [dump(item) for item in value]


def load(shape: Any, data: Any, kinds: Mapping[str, LoopKind] = KINDS) -> Any:
    """The value of this type that `dump` turned into the data. Anything else is BadInput."""
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return load(parts[0], data, kinds)
    if origin in (Union, UnionType):
        return _load_either(parts, data, kinds)
    if shape in (int, bool, str, NoneType):
        return _expect(shape, data)
    if shape is LoopKind:
        return _named(kinds, data, "kind of puzzle")
    if origin is frozenset or (origin is tuple and parts[-1] is ...):
        return origin(load(parts[0], item, kinds) for item in _expect(list, data))
    if origin is tuple:
        if len(_expect(list, data)) != len(parts):
            raise BadInput(f"expected a list of {len(parts)} items, not {len(data)}")
        return tuple(load(part, item, kinds) for part, item in zip(parts, data, strict=True))
    if origin is Mapping:
        mapping = dict(load(tuple[parts], pair, kinds) for pair in _expect(list, data))  # type: ignore[valid-type]
        if len(mapping) < len(data):
            raise BadInput("a key is given twice")
        return mapping
    if is_dataclass(shape):
        types = _field_types(shape)  # type: ignore[arg-type]
        if _expect(dict, data).keys() != types.keys():
            raise BadInput(f"expected an object with the keys {', '.join(types)}")
        return shape(**{name: load(types[name], data[name], kinds) for name in types})  # type: ignore[operator]
    if issubclass(shape, Enum):
        return _named(shape.__members__, data, shape.__name__)
    return shape(*load(tuple[tuple(_field_types(shape).values())], data, kinds))  # type: ignore[misc]


def _load_either(shapes: tuple[Any, ...], data: Any, kinds: Mapping[str, LoopKind]) -> Any:
    reasons = []
    for shape in shapes:
        try:
            return load(shape, data, kinds)
        except BadInput as error:
            reasons.append(str(error))
    raise BadInput("; or ".join(dict.fromkeys(reasons)))


@cache
def _field_types(shape: Any) -> dict[str, Any]:
    return get_type_hints(shape)


def _expect(shape: type, data: Any) -> Any:
    if type(data) is not shape:
        raise BadInput(f"expected {shape.__name__}, not {type(data).__name__}")
    return data


def _named(choices: Mapping[str, Any], name: Any, what: str) -> Any:
    if _expect(str, name) not in choices:
        raise BadInput(f"unknown {what} {name[:40]!r}")
    return choices[name]


def _order(data: Any) -> Any:
    """A key that sorts any JSON, and sorts numbers and lists of them as Python does."""
    if isinstance(data, list):
        return "list", [_order(item) for item in data]
    return type(data).__name__, data if isinstance(data, int) else repr(data)
