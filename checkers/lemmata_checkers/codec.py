"""Values as JSON. The type to read is chosen by the caller, so data never selects code."""

from ast import literal_eval
from collections.abc import Mapping, Set
from contextlib import suppress
from copy import deepcopy
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from lemmata_checkers.annotations import (
    Build,
    Type,
    analyse,
    best_fits,
    is_a,
    is_ours,
    members,
    name_of,
)
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzles import KINDS

FORMAT, VERSION = "lemmata-certificate", 1
MAX_VERTICES = 1_000_000
Problems = Mapping[str, Problem]


def certificate(type: str, **content: object) -> dict[str, Any]:
    """A certificate of this type, ready for `json.dumps`."""
    header = {"format": FORMAT, "version": VERSION, "type": type}
    return header | {name: dump(value) for name, value in content.items()}


def dump(value: Any) -> Any:
    """A dataclass becomes an object, a mapping a list of pairs, and a set a sorted list.

    A field whose metadata says "optional" is left out while it has its default value.
    """
    if isinstance(value, Problem | Enum):
        return value.name
    if value is None or isinstance(value, int | str):
        return value
    if isinstance(value, float | Fraction):
        return str(value)
    if is_dataclass(value):
        held = ((f, getattr(value, f.name)) for f in fields(value) if f.init)
        return {f.name: dump(x) for f, x in held if "optional" not in f.metadata or x != f.default}
    if isinstance(value, Mapping):
        return [dump(pair) for pair in value.items()]
    if isinstance(value, Set):
        return sorted(map(dump, value), key=_order)
    if isinstance(value, tuple | list):
        return [dump(item) for item in value]
    return _dump_graph(value) if analyse(type(value)).build is Build.GRAPH else repr(value)


def dump_as(annotation: Any, value: Any, problems: Problems = KINDS) -> Any:
    """Like `dump`, but it names the member of a union wherever `load` would take another."""
    found = analyse(annotation)
    if found.build is Build.UNION:
        for member in best_fits(found.parts, value):
            if is_a(member, value):
                return _dump_member(found, member, dump_as(member, value, problems), problems)
        raise BadInput(f"{value!r:.60} is no {name_of(annotation)}")
    if found.build is Build.CHOICE and found.origin is object:  # as in Literal["RED", Colour.RED]
        for choice in found.parts:
            if type(choice) is type(value) and choice == value:
                return _dump_member(found, choice, dump(value), problems)
    if found.build is Build.OTHER:
        return repr(value)
    if not (inside := members(annotation, value)):
        return dump(value)
    parts = [dump_as(*member, problems) for member in inside]
    if found.build is Build.MAPPING:
        return [parts[i : i + 2] for i in range(0, len(parts), 2)]
    if found.build is Build.RECORD and is_dataclass(value):
        return dict(zip(found.names, parts, strict=True))
    return sorted(parts, key=_order) if isinstance(value, Set) else parts


def load(annotation: Any, data: Any, problems: Problems = KINDS) -> Any:
    """The value of this type that was turned into the data. Anything else is BadInput."""
    found = analyse(annotation)
    build, origin, parts = found[:3]
    if build is Build.SCALAR and origin not in (float, Fraction):
        return _expect(origin, data)
    if build is Build.COLLECTION:
        return origin([load(parts[0], item, problems) for item in _expect(list, data)])
    if build in (Build.RECORD, Build.TUPLE):
        return _load_record(found, data, problems)
    if build is Build.MAPPING:
        pair = Type(Build.TUPLE, tuple, parts)
        mapping = dict(_load_record(pair, item, problems) for item in _expect(list, data))
        if len(mapping) < len(data):
            raise BadInput("a key is given twice")
        return mapping
    if build in (Build.UNION, Build.CHOICE):
        return _load_member(found, data, problems)[1]
    if build is Build.PROBLEM:
        if not isinstance(problems.get(_expect(str, data)), origin):
            raise BadInput(f"unknown kind of puzzle {data!r:.42}")
        return problems[data]
    if build is Build.GRAPH:
        return _load_graph(origin, data)
    return _parsed(origin, _expect(str, data))


def _load_record(found: Type, data: Any, problems: Problems) -> Any:
    if is_dataclass(found.origin):
        optional = (f for f in fields(found.origin) if "optional" in f.metadata)
        data = {f.name: dump(f.default) for f in optional} | _expect(dict, data)
        if data.keys() != set(found.names):
            raise BadInput(f"expected an object with the keys {', '.join(found.names)}")
        data = [data[name] for name in found.names]
    if len(_expect(list, data)) != len(found.parts):
        raise BadInput(f"expected a list of {len(found.parts)} items, not {len(data)}")
    values = [load(part, item, problems) for part, item in zip(found.parts, data, strict=True)]
    if found.origin is tuple:
        return tuple(values)
    return storable(found, found.origin(**dict(zip(found.names, values, strict=True))))


def storable(found: Type, record: Any) -> Any:
    """A record is stored as its fields, so making it again from them must change nothing."""
    if not is_ours(found.origin) and _has_constructor(found.origin):
        with suppress(Exception):
            again = found.origin(**{name: deepcopy(getattr(record, name)) for name in found.names})
            if dump(again) == dump(record):
                return record
        raise BadInput(
            f"the constructor of {found.origin.__name__} does not give back the value whose "
            "fields it is given, so no such value can be stored; convert them in a property"
        )
    return record


def _has_constructor(shape: Any) -> bool:
    """Whether making one runs code of its own. A generated constructor only sets the fields."""
    method = getattr(shape, "__init__" if is_dataclass(shape) else "__new__")
    made = getattr(method, "__code__", None)
    return hasattr(shape, "__post_init__") or not (made and made.co_filename.startswith("<"))


def _dump_member(found: Type, member: Any, data: Any, problems: Problems) -> Any:
    """The data alone if it is read as this member of a union or a choice, and otherwise tagged."""
    with suppress(Exception):  # the constructor of another member may raise anything
        if _load_member(found, data, problems)[0] is member:
            return data
    name = _tag(found, member)
    first = next(part for part in found.parts if _tag(found, part) == name)
    place = next(place for place, part in enumerate(found.parts) if part is member)
    return {"a": name if first is member else place, "with value": data}


def _tag(found: Type, member: Any) -> str:
    return name_of(member) if found.build is Build.UNION else type(member).__name__


def _load_member(found: Type, data: Any, problems: Problems) -> tuple[Any, Any]:
    """The first member that can read the data, and the value. A tag gives its name or place."""
    parts = found.parts
    if type(data) is dict and data.keys() == {"a", "with value"}:
        parts = tuple(p for place, p in enumerate(parts) if data["a"] in (place, _tag(found, p)))
        data = data["with value"]
    if found.build is Build.CHOICE:
        for choice in parts:
            if type(stored := dump(choice)) is type(data) and stored == data:
                return choice, choice
        what = " | ".join(map(repr, parts)) if found.origin is object else found.origin.__name__
        raise BadInput(f"unknown {what} {data!r:.42}")
    reasons = []
    for part in parts:
        try:
            return part, load(part, data, problems)
        except BadInput as error:
            reasons.append(str(error))
    raise BadInput("; or ".join(dict.fromkeys(reasons)) or "that is no member of the union")


def _dump_graph(graph: Any) -> Any:
    """The order of vertices and edges is kept, since a greedy algorithm may depend on it."""
    vertices, edges = list(graph.nodes(data=True)), list(graph.edges(data=True))
    if vertices == [(i, {}) for i in range(len(vertices))] and not any(e[2] for e in edges):
        return {"vertices": len(vertices), "edges": [[a, b] for a, b, _ in edges]}
    return repr((vertices, edges))


def _load_graph(origin: Any, data: Any) -> Any:
    graph = origin()
    if type(data) is str:
        vertices, edges = _parsed(tuple, data)
    elif type(data) is dict and data.keys() == {"vertices", "edges"}:
        if not 0 <= _expect(int, data["vertices"]) <= MAX_VERTICES:
            raise BadInput(f"a graph has from 0 to {MAX_VERTICES:,} vertices")
        vertices, edges = range(data["vertices"]), load(tuple[tuple[int, int], ...], data["edges"])
        if not all(end in vertices for pair in edges for end in pair):
            raise BadInput("an edge names no vertex")
    else:
        raise BadInput("expected an object with the keys vertices, edges")
    graph.add_nodes_from(vertices)
    graph.add_edges_from(edges)
    return graph


def _parsed(origin: type, text: str) -> Any:
    """A value of which the type says too little is stored as a Python literal."""
    with suppress(ValueError, SyntaxError, TypeError, ZeroDivisionError, RecursionError):
        if origin is Fraction:
            return Fraction(*map(int, text.split("/")))
        if isinstance(value := float(text) if origin is float else literal_eval(text), origin):
            return value
    raise BadInput(f"{text!r:.60} cannot be read as a {origin.__name__}")


def _expect(shape: type, data: Any) -> Any:
    if type(data) is not shape:
        raise BadInput(f"expected {shape.__name__}, not {type(data).__name__}")
    return data


def _order(data: Any) -> Any:
    """A key that sorts any JSON, and sorts numbers and lists of them as Python does."""
    if isinstance(data, list):
        return "list", [_order(item) for item in data]
    return type(data).__name__, data if isinstance(data, int) else repr(data)
