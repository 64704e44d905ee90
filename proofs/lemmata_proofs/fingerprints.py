"""A hash of a claim's predicate, and of all the code and data that it can reach.

Python does not say which class an attribute belongs to. So a method or a field counts if its class
is reached, and any code that is reached reads an attribute of that name.
"""

import dataclasses
import sys
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from enum import Enum
from functools import cached_property, partial
from types import FunctionType, MethodType, ModuleType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from lemmata_checkers.annotations import analyse, is_a, is_mutable, name_of
from lemmata_proofs.cache import digest
from lemmata_proofs.function_text import function_text
from lemmata_spec.claims import Claim, assume
from lemmata_spec.restrictions import Sizes, restrictions

# What gives every claim's hypothesis and types their meaning. Some of it keeps caches.
LANGUAGE = assume, restrictions, analyse, is_a, is_mutable, name_of
CONSTRUCTORS = {"__new__", "__init__", "__post_init__"}
WORDING = {"__repr__", "__str__"}


def fingerprint(claim: Claim, compared: Iterable[object] = ()) -> str:
    """What is `compared` with a prover's own definitions on every run counts only by its name."""
    reach = _Reach([*LANGUAGE, *compared])
    # What one round reaches may make more methods and fields count in the next.
    known = None
    while known != reach.size():
        known = reach.size()
        reach.functions.clear()
        shapes = reach.describe(dict(claim.parameters))
        texts = [claim.form.name, shapes, reach.describe(claim.predicate)]
        # In a fixed order, since a recursion is cut where it is entered.
        classes = sorted(reach.classes, key=lambda kind: (kind.__name__, kind.__module__))
        texts += sorted(line for kind in classes for line in reach.members(kind))
    return digest(texts)[:16]


class _Reach:
    """The attribute names and the classes that a predicate has been seen to reach so far."""

    def __init__(self, compared: Iterable[object]) -> None:
        self.compared = {id(_function_of(value)): value for value in compared}
        self.attributes = {"admits"}  # a restriction is asked that
        self.classes: set[type] = set()
        self.constructed: set[type] = set()
        self.functions: dict[int, str] = {}
        self.open: set[int] = set()

    def size(self) -> tuple[int, int, int]:
        return len(self.attributes), len(self.classes), len(self.constructed)

    def describe(self, value: Any) -> str:
        value, kind = _function_of(value), type(value)
        if value is None or value is ... or kind in (bool, int, float, str, bytes, range):
            return repr(value)
        if isinstance(value, type):
            self.meet(value, constructed=id(value) not in self.compared)
            return value.__name__
        if id(value) in self.compared:
            self.meet(_hints(value).get("return") if callable(value) else kind)
            return f"compared {getattr(value, '__name__', getattr(value, 'name', kind.__name__))}"
        if id(value) in self.open:
            return "itself"
        self.open.add(id(value))
        text = self._function(value) if isinstance(value, FunctionType) else self._data(value)
        self.open.remove(id(value))
        return text

    def _function(self, function: FunctionType) -> str:
        if not _is_ours(function):
            return function.__qualname__
        if id(function) not in self.functions:
            self.meet(_hints(function).get("return"))
            text = function_text(function, self.describe, self.attributes)
            self.functions[id(function)] = digest([text])
        return self.functions[id(function)]

    def _data(self, value: Any) -> str:
        kind = type(value)
        self.meet(kind)
        if isinstance(value, Enum):
            parts = [value.name]
        elif origin := get_origin(value):
            marks = [part for part in get_args(value) if not isinstance(part, Sizes)]
            if len(marks) < len(get_args(value)) and len(marks) == 1:
                return self.describe(marks[0])
            name = "Union" if origin in (Union, UnionType) else origin.__name__
            return f"{name}{list(map(self.describe, marks))}"
        elif isinstance(value, tuple | list):
            parts = list(map(self.describe, value))
        elif isinstance(value, Set):
            parts = sorted(map(self.describe, value))
        elif isinstance(value, Mapping):
            parts = [f"{self.describe(key)}: {self.describe(value[key])}" for key in value]
        elif isinstance(value, MethodType):
            parts = [self.describe((value.__func__, value.__self__))]
        elif isinstance(value, partial):
            parts = [self.describe((value.func, value.args, value.keywords))]
        elif _is_ours(kind):
            own = set(getattr(value, "__dict__", ())) | set(getattr(kind, "__slots__", ()))
            read = (n for n in sorted(own & self.attributes) if not _is_cached(kind, n))
            parts = [f"{name}={self.describe(getattr(value, name))}" for name in read]
        elif isinstance(value, ModuleType) and _is_ours(value):
            raise TypeError(f"the module {value.__name__} is used as a value, and cannot be pinned")
        else:  # of the standard library
            parts = [getattr(value, "__name__", None) or str(getattr(value, "pattern", ""))]
        return f"{kind.__name__}({', '.join(parts)})"

    def meet(self, shape: Any, constructed: bool = False) -> None:
        """Values of this type may turn up."""
        for part in get_args(shape):
            self.meet(part)
        ours = list(filter(_is_ours, shape.__mro__)) if isinstance(shape, type) else []
        self.classes.update(ours)
        self.constructed.update(ours * constructed)

    def members(self, kind: type) -> Iterable[str]:
        built = kind in self.constructed
        for name, shape in _hints(kind).items():
            if name in self.attributes:
                self.meet(shape)
        for name, member in sorted(vars(kind).items()):
            function = _function_of(member)
            if name.startswith("__"):
                written = isinstance(function, FunctionType) and _is_written(function, name)
                counts = written and name not in WORDING and (built or name not in CONSTRUCTORS)
            else:
                counts = name in self.attributes and not issubclass(kind, Enum)
                counts |= name in self.attributes and isinstance(function, FunctionType)
            if counts:
                yield f"{kind.__name__}.{name} {self.describe(member)}"
        if issubclass(kind, Enum):
            yield f"{kind.__name__} {self.describe({m.name: m.value for m in kind})}"
        elif built and dataclasses.is_dataclass(kind):
            fields = enumerate(field.name for field in dataclasses.fields(kind))
            yield f"{kind.__name__} {[(i, n) for i, n in fields if n in self.attributes]}"
        elif built and issubclass(kind, tuple):
            layout = getattr(kind, "_fields", ()), getattr(kind, "_field_defaults", {})
            yield f"{kind.__name__} {self.describe(layout)}"


def _function_of(value: Any) -> Any:
    """The function behind a property or a cache."""
    if isinstance(value, property):
        return _function_of(value.fget)
    if isinstance(value, cached_property):
        return _function_of(value.func)
    if isinstance(value, staticmethod | classmethod) or hasattr(type(value), "cache_clear"):
        return _function_of(value.__wrapped__)
    return value


def _is_ours(value: Any) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else value.__module__
    return str(module).partition(".")[0] not in sys.stdlib_module_names


def _is_written(function: FunctionType, name: str) -> bool:
    """Whether it stands in the source, and was not generated, as a dataclass's methods are."""
    in_a_file = not function.__code__.co_filename.startswith("<")
    return in_a_file and _is_ours(function) and function.__code__.co_name == name


def _is_cached(kind: type, name: str) -> bool:
    return isinstance(getattr(kind, name, None), cached_property)


def _hints(value: Any) -> dict[str, Any]:
    with suppress(NameError, TypeError):  # a name that is imported only for the type checker
        return get_type_hints(value)
    return {}
