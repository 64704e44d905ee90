"""The instances and witnesses of any problem as text, as a command reads and prints them."""

import re
from collections.abc import Callable, Mapping, Set
from functools import singledispatch
from pathlib import Path
from typing import Any

from lemmata.formats import sources
from lemmata.formats.graphs import graph_to_json, read_graph
from lemmata.formats.puzzles import read_puzzle
from lemmata.formats.sources import parsed
from lemmata.formats.urls import link
from lemmata.library import library
from lemmata.plugins import register
from lemmata_checkers.annotations import Build, analyse, is_a, members, name_of
from lemmata_checkers.certificates import load_witnesses
from lemmata_checkers.codec import dump, dump_as, load
from lemmata_checkers.errors import BadInput, Rejected
from lemmata_checkers.graphs import Graph
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle
from lemmata_spec.reduction import instances_of
from lemmata_spec.restrictions import restrictions

# The attribute of a networkx graph that holds what its file called the vertices 0, 1, and so on.
FILE_NAMES = "names in the file"


def load_instance(problem: Problem | str, file: str | Path, k: int | None = None) -> Any:
    """The instance in a file, or on standard input for `-`. One outside the class is refused."""
    found = library().find("problem", problem) if isinstance(problem, str) else problem

    def read(text: str) -> Any:
        return admitted(found, read_instance(text, found, k))

    return sources.named(file, read, sources.text_of(file))


def admitted(problem: Problem, instance: Any) -> Any:
    if not instances_of(problem)(instance):
        raise BadInput(f"it is no instance of {problem.title}: {outside(problem, instance)}")
    return instance


def outside(problem: Problem, value: Any) -> str:
    """Why a value is no instance of the problem."""
    if not is_a(problem.instance, value):
        return f"this is no {name_of(problem.instance)}"
    if restrictions(problem.instance)(value):
        return problem.objection(value)
    for part, member in members(problem.instance, value):
        if not restrictions(part)(member):
            return f"{member!r:.60} breaks a restriction in its type"
    return "it breaks a restriction in its type"


def read_instance(text: str, problem: Problem, k: int | None = None) -> Any:
    """`k` is for a problem that needs one, where the text holds only a graph."""
    found = analyse(problem.instance)
    register("text", found.origin)
    if k is not None and "k" not in found.names:
        raise BadInput(f"an instance of {problem.title} has no k")
    given = {} if k is None else {"k": k}
    bare = re.sub(r"(?m)^```\w*[ \r]*$", "", text.removeprefix("\ufeff"))  # as pasted from Markdown
    return reader.dispatch(found.origin)(bare, problem, **given)


def instance_to_json(instance: Any, problem: Problem) -> Any:
    register("text", type(instance))
    return json_of(instance, problem)


def witness_to_json(problem: Problem, instance: Any, witness: Any) -> Any:
    register("text", type(instance))
    return None if witness is None else witness_json(problem, instance, witness)


@singledispatch
def json_of(instance: Any, problem: Problem) -> Any:
    """A type with a form of its own registers here and on `reader`, in a module `text*.py`."""
    return dump_as(problem.instance, instance)


@singledispatch
def reader(text: str, problem: Problem, **given: int) -> Any:
    """It is chosen by the type of the problem's instances."""
    found = analyse(problem.instance)
    if given:
        raise BadInput("give k in the JSON")
    data = parsed(text)
    if found.build is Build.RECORD and isinstance(data, dict) and issubclass(found.origin, tuple):
        data = [data[name] for name in found.names] if data.keys() == {*found.names} else data
    return load(problem.instance, data)


def reads(*shapes: type) -> Callable[[Callable[..., Any]], None]:
    """Registers a function on `reader`."""

    def register_for(function: Callable[..., Any]) -> None:
        for shape in shapes:
            reader.register(shape, function)

    return register_for


@singledispatch
def witness_json(problem: Problem, instance: Any, witness: Any) -> Any:
    return dump(witness)


@singledispatch
def witness_from(problem: Problem, instance: Any, data: Any) -> Any:
    """The reverse of `witness_json`. It may raise Rejected for what is plainly no witness."""
    if (system := problem.system(instance)) is None and problem.witness is None:
        for witness in problem.witnesses(instance):
            if _spells(data, witness):
                return witness
        raise Rejected(f"the {problem.witness_noun} is no valid candidate")
    if isinstance(data, dict) and system is not None:
        if isinstance(next(iter(problem.candidates(instance) or ()), {}), Set | tuple | list):
            raise BadInput(f"a {problem.witness_noun} of {problem.title} is a list, not an object")
        names = {str(name): dump(name) for name in system.ranges}
        data = [[names.get(name, name), value] for name, value in data.items()]
    return load_witnesses(problem, instance, [data])[0]


def _spells(data: Any, value: Any) -> bool:
    """Whether the JSON stands for the value. The items of a set or a dict may be in any order."""
    if isinstance(value, Mapping) and isinstance(data, dict):
        named = {str(name): item for name, item in value.items()}
        return data.keys() == named.keys() and all(_spells(data[k], named[k]) for k in data)
    if not isinstance(value, Mapping | Set | tuple | list) or not isinstance(data, list):
        return bool(data == dump(value))
    if len(data) != len(value):
        return False
    if isinstance(value, tuple | list):
        return all(map(_spells, data, value))
    items = value.items() if isinstance(value, Mapping) else value
    return all(any(_spells(written, item) for written in data) for item in items)


json_of.register(Graph, lambda graph, problem: graph_to_json(graph))
json_of.register(Puzzle, lambda puzzle, problem: link(puzzle) or dump(puzzle))
reader.register(Graph, lambda text, problem: read_graph(text, problem.instance))
reader.register(Puzzle, lambda text, problem: read_puzzle(text, problem)[0])
