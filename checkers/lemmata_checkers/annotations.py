"""What a type annotation is made of. Storing, checking and listing values all follow this."""

import collections.abc as abc
from dataclasses import InitVar, fields, is_dataclass
from enum import Enum, Flag, auto
from fractions import Fraction
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from lemmata_checkers.problem import Problem


class Build(Enum):
    """How the values of a type are built from those of its parts."""

    SCALAR = auto()
    CHOICE = auto()  # the parts are the values themselves
    UNION = auto()
    RECORD = auto()  # a dataclass or a named tuple; its fields have `names`
    TUPLE = auto()
    COLLECTION = auto()  # any number of values of its one part
    MAPPING = auto()
    GRAPH = auto()  # of networkx
    PROBLEM = auto()
    OTHER = auto()  # nothing is known of its values


class Type(NamedTuple):
    """An annotation, taken apart by one level."""

    build: Build
    origin: Any  # the class of its values
    parts: tuple[Any, ...] = ()
    names: tuple[str, ...] = ()
    marks: tuple[Any, ...] = ()  # what `Annotated` adds


# The class that stands for each abstract collection.
CONCRETE = {abc.Sequence: list, abc.Set: frozenset, abc.Mapping: dict}
# By identity, since annotations that differ may be equal, and some cannot be hashed.
_known: dict[int, tuple[Any, Type]] = {}
MAX_KNOWN = 10_000


def analyse(annotation: Any) -> Type:
    if id(annotation) in _known:
        return _known[id(annotation)][1]
    found = _analyse(annotation)
    if found.build is not Build.UNION or found.origin is object:  # a class may gain subclasses
        if len(_known) > MAX_KNOWN:
            _known.clear()
        _known[id(annotation)] = annotation, found
    return found


def is_ours(thing: object) -> bool:
    """Whether the trusted code defines this class or function."""
    return str(getattr(thing, "__module__", "")).startswith(("lemmata_checkers.", "lemmata_spec."))


def name_of(annotation: Any) -> str:
    found = analyse(annotation)
    if found.build in (Build.TUPLE, Build.COLLECTION, Build.MAPPING):
        return f"{found.origin.__name__}[{', '.join(map(name_of, found.parts))}]"
    if found.origin is object and found.parts:
        return " | ".join(map(name_of if found.build is Build.UNION else repr, found.parts))
    return "None" if found.origin is NoneType else getattr(found.origin, "__name__", "a value")


def _analyse(annotation: Any) -> Type:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = analyse(parts[0])
        return inner._replace(marks=(*inner.marks, *parts[1:]))
    for alias in ("__supertype__", "__value__"):  # of a NewType, and of a `type` statement
        if origin is None and not isinstance(annotation, type) and hasattr(annotation, alias):
            return analyse(getattr(annotation, alias))
    if origin in (Union, UnionType):
        return Type(Build.UNION, object, parts)
    if origin is Literal:
        return Type(Build.CHOICE, object, parts)
    origin = CONCRETE.get(origin, origin)
    # A bare `typing.Tuple` would pass for `tuple[()]`, and `tuple[int, *rest]` for a pair.
    unpacked = any(getattr(part, "__unpacked__", False) for part in parts)
    if origin is tuple and (unpacked or not hasattr(annotation, "__args__")):
        return Type(Build.OTHER, tuple)
    if origin is tuple and parts[-1:] != (...,):
        return Type(Build.TUPLE, tuple, parts)
    if origin in (tuple, list, set, frozenset) and len(parts) == 1 + (origin is tuple):
        return Type(Build.COLLECTION, origin, parts[:1])
    if origin is dict and len(parts) == 2:
        return Type(Build.MAPPING, dict, parts)
    if annotation is None or (origin is None and isinstance(annotation, type)):
        return _of_class(annotation or NoneType)
    return Type(Build.OTHER, origin or object)


def _of_class(shape: Any) -> Type:
    if shape in (bool, int, float, str, Fraction, NoneType):
        return Type(Build.SCALAR, shape)
    if issubclass(shape, Problem):
        return Type(Build.PROBLEM, shape)
    if issubclass(shape, Enum) and not issubclass(shape, Flag) and len(shape):
        return Type(Build.CHOICE, shape, tuple(shape))
    if shape.__module__.startswith("networkx.") and shape.__name__ in ("Graph", "DiGraph"):
        return Type(Build.GRAPH, shape)
    names = _field_names(shape)
    # A base class with no fields of its own stands for its subclasses, at any depth.
    if not names and shape.__module__ not in ("builtins", "typing", "enum"):
        below = subclasses(shape)
        for each in filter(_field_names, below):  # one with no fields stands for its own
            below += (subclass for subclass in subclasses(each) if subclass not in below)
        if below:
            return Type(Build.UNION, shape, tuple(below))
    if names is None:
        return Type(Build.OTHER, object if shape is Any else shape)
    hints = get_type_hints(shape, localns={shape.__name__: shape}, include_extras=True)
    if any(isinstance(hint, InitVar) for hint in hints.values()):  # its fields are not all of it
        return Type(Build.OTHER, shape)
    return Type(Build.RECORD, shape, tuple(hints.get(name, Any) for name in names), names)


def subclasses(shape: type) -> list[type]:
    """Those directly below it, in the order of their definitions."""
    found: list[type] = shape.__subclasses__()
    # `@dataclass(slots=True)` makes a second class with the very same fields, and discards the
    # first, which Python goes on listing.
    return list({id(vars(each).get("__dataclass_fields__", each)): each for each in found}.values())


def _field_names(shape: Any) -> tuple[str, ...] | None:
    if is_dataclass(shape):
        return tuple(field.name for field in fields(shape) if field.init)
    return getattr(shape, "_fields", None) if issubclass(shape, tuple) else None


def members(annotation: Any, value: Any) -> list[tuple[Any, Any]]:
    """The values directly inside this one, each after its own annotation."""
    found = analyse(annotation)
    if found.build is Build.UNION:
        return next(
            (members(p, value) for p in best_fits(found.parts, value) if is_a(p, value)), []
        )
    if found.build is Build.RECORD:
        return [(p, getattr(value, name)) for p, name in zip(found.parts, found.names, strict=True)]
    if found.build is Build.TUPLE:
        return list(zip(found.parts, value, strict=True))
    if found.build is Build.COLLECTION:
        return [(found.parts[0], item) for item in value]
    if found.build is Build.MAPPING:
        return [pair for item in value.items() for pair in zip(found.parts, item, strict=True)]
    return []


def best_fits(parts: abc.Iterable[Any], value: Any) -> list[Any]:
    """The members of a union that one of its values belongs to.

    A value of a subclass belongs to the base class only if no member has its very class.
    """
    fitting = [part for part in parts if isinstance(value, analyse(part).origin)]
    if len(fitting) < 2:  # the value is not looked into, since it may be symbolic
        return fitting
    exact = [part for part in fitting if is_a(part, value, exactly=True)]
    return exact or [part for part in fitting if is_a(part, value)]


def is_a(annotation: Any, value: Any, exactly: bool = False) -> bool:
    """Whether the value has this type, all the way down. Restrictions are not looked at.

    With `exactly`, a subclass does not pass for a class whose values are stored by their parts.
    """
    found = analyse(annotation)
    if found.build is Build.UNION:
        return any(is_a(part, value, exactly) for part in found.parts)
    if found.build is Build.CHOICE:
        return any(type(value) is type(part) and value == part for part in found.parts)
    if not isinstance(value, found.origin) or (found.origin is int and isinstance(value, bool)):
        return False
    if found.build is Build.TUPLE and len(value) != len(found.parts):
        return False
    if exactly and found.build not in (Build.OTHER, Build.PROBLEM):
        if type(value) is not found.origin:
            return False
        exactly = not is_ours(found.origin)  # ours convert their fields as they see fit
    return all(is_a(*member, exactly) for member in members(annotation, value))


def is_mutable(annotation: Any) -> bool:
    """Whether code that is given a value of this type could change it."""
    for found in types_in(annotation):
        frozen = getattr(getattr(found.origin, "__dataclass_params__", None), "frozen", True)
        if found.origin in (list, set, dict) or found.build is Build.GRAPH or not frozen:
            return True
    return False


def types_in(annotation: Any) -> abc.Iterator[Type]:
    """This type and those within it. Our own are not entered: they hold only copies."""
    waiting, seen = [annotation], set()
    for part in waiting:
        yield (found := analyse(part))
        if found.build is not Build.CHOICE and not is_ours(found.origin) and id(part) not in seen:
            seen.add(id(part))
            waiting += found.parts
