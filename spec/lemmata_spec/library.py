"""One way from a name to a claim, paper, problem, reduction or gadget: shipped, or the user's."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from difflib import get_close_matches
from importlib import import_module
from typing import Any, get_args

from lemmata_checkers.errors import BadInput
from lemmata_checkers.problem import Problem
from lemmata_spec.claims import Claim
from lemmata_spec.userfiles import UserFiles

# For each sort of thing: its class, and the mappings by name that hold the shipped ones. They are
# imported only as far as a name is looked for, so a verdict on a puzzle loads no paper.
SHIPPED = {
    "problem": (
        "lemmata_checkers.problem:Problem",
        "lemmata_checkers.puzzles:KINDS",
        "lemmata_checkers.puzzles.slant:PROBLEMS",
        "lemmata_checkers.puzzles.cells:GRID_KINDS",
        "lemmata_spec.hamiltonian:PROBLEMS",
        "lemmata_spec.forced_edges:PROBLEMS",
        "lemmata_checkers.problems:PROBLEMS",
    ),
    "reduction": (
        "lemmata_spec.reduction:Reduction",
        "lemmata_spec.papers:REDUCTIONS",
        "lemmata_spec.atlas:REDUCTIONS",
    ),
    "gadget": (
        "lemmata_spec.tiles.gadget:Gadget",
        "lemmata_spec.papers:GADGETS",
        "lemmata_spec.atlas:GADGETS",
    ),
    "claim": ("lemmata_spec.claims:Claim", "lemmata_spec.papers:CLAIMS"),
    "paper": ("lemmata_spec.claims:Paper", "lemmata_spec.papers:PAPERS"),
}
_OBJECT = "object:"


class Library:
    """A `sort` is one of the keys of SHIPPED."""

    def __init__(self, files: UserFiles | None = None, given: Iterable[Any] = ()) -> None:
        self.files = files or UserFiles()
        self.given = list(given)  # what was handed in as an object, and is in no file

    def shipped(self, sort: str) -> Mapping[str, Any]:
        return _Imported(SHIPPED[sort][1:])

    def own(self, sort: str) -> list[Any]:
        """What the user's files state or name, what was given, and what stands inside those."""
        named = (x for module in self.files.modules.values() for x in vars(module).values())
        values = [*self.files.stated, *named, *self.given]
        wanted = _import(SHIPPED[sort][0])
        if wanted is Problem:
            values = [*problems_in(values), *values]
        elif sort == "reduction":
            values = [*(y for x in values if isinstance(x, wanted) for y in x.links), *values]
        return list({id(x): x for x in values if isinstance(x, wanted)}.values())

    def named(self, sort: str) -> Mapping[str, Any]:
        """Everything of this sort, by name. The user's own comes first."""
        given = {name_of(x): x for x in Library(None, self.given).own(sort)}
        return ChainMap(given, _ByName(sort, self.own(sort)), self.shipped(sort))  # type: ignore[arg-type]

    def find(self, sort: str, word: str) -> Any:
        """What a shipped name, `FILE.py`, `FILE.py:NAME` or a `reference` stands for."""
        if word.startswith(_OBJECT) and self.given:
            return self.given[int(word.removeprefix(_OBJECT))]
        path, name = split(word)
        if path:
            return self._in_file(sort, path, name)
        shipped, typed = self.shipped(sort), word.strip().lower().replace("coloring", "colouring")
        if typed in shipped:
            return shipped[typed]
        for value in shipped.values():
            aliases = getattr(getattr(value, "link", None), "aliases", ())
            if typed and typed in (getattr(value, "title", "").lower(), *aliases):
                return value
        if sort in ("gadget", "reduction") and (puzzle := self._puzzle(typed)):
            if puzzle not in shipped:
                raise BadInput(f"no {sort} is shipped for {puzzle}; see the atlas in the manual")
            return shipped[puzzle]
        near = hint(typed, shipped) or f"; choose from {', '.join(shipped)}"
        raise BadInput(f"{word[:60]!r} is no shipped {sort} and no FILE.py:NAME{near}")

    def _puzzle(self, word: str) -> str | None:
        """The id of the shipped puzzle that goes by this word."""
        with suppress(BadInput):
            return name_of(self.find("problem", word))
        return None

    def reference(self, sort: str, value: Any) -> str:
        """A word by which `find` gives this very value, here or in a forked process."""
        if self.shipped(sort).get(name_of(value)) is value:
            return name_of(value)
        for typed in self.files.runs:
            with suppress(BadInput):
                if not self.given and self._in_file(sort, typed, name_of(value)) is value:
                    return f"{typed}:{name_of(value)}"
        self.given.append(value)
        return f"{_OBJECT}{len(self.given) - 1}"

    def _in_file(self, sort: str, path: str, name: str) -> Any:
        wanted, module = _import(SHIPPED[sort][0]), self.files.load(path)
        values = {key: x for key, x in vars(module).items() if isinstance(x, wanted)}
        if name in values and sort != "claim":
            return values[name]
        shipped = self.shipped(sort)
        # `from lemmata import *` brings in shipped ones, which are not what the file is named for.
        own = {key: x for key, x in values.items() if not _is_shipped(x, shipped)}
        called = [x for x in self.own(sort) if name_of(x) == name] if name else [*own.values()]
        # A file with a chain is named for the chain, and not for its links.
        links = [y for x in called if not name and sort == "reduction" for y in x.links]
        called = [x for x in called if x not in links]
        if called and all(x is called[0] for x in called):
            return called[0]
        lacking = f"no {sort} called {name}" if name else f"no single {sort}"
        raise BadInput(f"{path} has {lacking}" + (f"; it has {', '.join(own)}" if own else ""))


def split(word: str) -> tuple[str, str]:
    """The file and the name in `FILE.py:NAME`. Either may be empty."""
    word = word.strip()
    at = word.lower().find(".py:")
    if at >= 0:
        return word[: at + 3], word[at + 4 :]
    return (word, "") if word.lower().endswith(".py") else ("", word)


def name_of(value: Any) -> str:
    return str(value.id if isinstance(value, Claim) else getattr(value, "name", ""))


def hint(word: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    near = [c for c in choices if c.endswith(f"/{word}")] or get_close_matches(word, choices, 1)
    return f"; did you mean {' or '.join(near)}?" if near else ""


def problems_in(values: Iterable[Any]) -> Iterator[Problem]:
    """The problems that stand in these values' fields and annotations, at any depth."""
    waiting, seen = list(values), set()
    for value in waiting:
        if id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, Problem):
            yield value
        elif isinstance(value, Claim):
            waiting += getattr(value.predicate, "__annotations__", {}).values()
        elif is_dataclass(value) and not isinstance(value, type):
            waiting += (getattr(value, field.name, None) for field in fields(value))
        else:
            waiting += value[:100] if type(value) is tuple else get_args(value)


def _is_shipped(value: Any, shipped: Mapping[str, Any]) -> bool:
    if shipped.get(name_of(value)) is value:
        return True
    # A class of graphs goes by another name on the command line than in messages.
    return " " in name_of(value) and any(value is x for x in shipped.values())


def _import(place: str) -> Any:
    module, _, name = place.partition(":")
    return getattr(import_module(module), name)


class _Imported(Mapping[str, Any]):
    def __init__(self, places: Iterable[str]) -> None:
        self.places = places

    def __getitem__(self, name: str) -> Any:
        for mapping in map(_import, self.places):
            if name in mapping:
                return mapping[name]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(name for place in self.places for name in _import(place)))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _ByName(Mapping[str, Any]):
    """A certificate knows a thing only by its name, so one that two things have is refused."""

    def __init__(self, sort: str, values: Iterable[Any]) -> None:
        self.sort, self.called = sort, dict[str, list[Any]]()
        for value in values:
            self.called.setdefault(name_of(value), []).append(value)

    def __getitem__(self, name: str) -> Any:
        first, *others = self.called[name]
        if others:
            raise BadInput(f"two different {self.sort}s are called {name}; rename one")
        return first

    def __contains__(self, name: object) -> bool:
        return name in self.called

    def __iter__(self) -> Iterator[str]:
        return iter(self.called)

    def __len__(self) -> int:
        return len(self.called)
