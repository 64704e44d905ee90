"""The annotations for which there is no domain, and what to write instead."""

from typing import Any

from lemmata_checkers.annotations import Build, Type, analyse, name_of
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problem import Problem
from lemmata_spec.hamiltonian import Solved, Source, Toured


def check_problems(found: Type) -> None:
    """A problem narrows a type to its instances, so it must have instances of that type."""
    for problem in (mark for mark in found.marks if isinstance(mark, Problem)):
        if not _may_hold_instances(found, problem):
            wanted = name_of(problem.instance)
            raise BadInput(
                f"the instances of {problem.title} are of the type {wanted}; "
                "write that type before it in Annotated"
            )


def _may_hold_instances(found: Type, problem: Problem) -> bool:
    if found.build is Build.UNION and found.origin is object:
        return any(_may_hold_instances(analyse(part), problem) for part in found.parts)
    if isinstance(problem, Source) and found.origin in (Toured, Solved):
        return True
    wanted = analyse(problem.instance).origin
    return issubclass(found.origin, wanted) or issubclass(wanted, found.origin)


def is_opaque(found: Type) -> bool:
    """Whether it is a class of whose values nothing is known, nor of those of its subclasses."""
    if found.build is Build.UNION and found.origin is not object:
        return all(is_opaque(analyse(subclass)) for subclass in found.parts)
    return found.build is Build.OTHER


def unsupported(annotation: Any) -> BadInput:
    origin = analyse(annotation).origin
    if origin.__module__.startswith("networkx"):
        cure = "use Graph or DiGraph, or a list of edges"
    elif origin in (list, tuple, set, frozenset, dict):
        cure = "give its item type, as in list[int] or dict[str, int]"
    else:
        cure = "attach a Hypothesis strategy or a Domain with Annotated"
    return BadInput(f"the type {name_of(annotation)} is not supported; {cure}")
