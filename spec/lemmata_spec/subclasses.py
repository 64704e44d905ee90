"""Where a parameter's class may stand for other classes than its author has in mind."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import is_dataclass
from inspect import isabstract
from typing import Any

from lemmata_checkers.annotations import Build, is_ours, subclasses, types_in
from lemmata_checkers.errors import BadInput


def classes_left_out(parameters: Mapping[str, Any]) -> list[str]:
    """A sentence for each class whose values Python counts among a parameter's, and we do not."""
    sentences = []
    for name, annotation in parameters.items():
        types = [found for found in types_in(annotation) if not is_ours(found.origin)]
        named = {found.origin for found in types}
        for build, shape, *_ in types:
            if build is Build.RECORD:
                others = [each.__name__ for each in descendants(shape) if each not in named]
                why = f"{shape.__name__} has fields, and so stands for itself alone"
            elif build is Build.UNION and shape is not object and not isabstract(shape):
                others = [shape.__name__] * (is_dataclass(shape) or "__init__" in vars(shape))
                why = f"{shape.__name__} has no fields, and so stands for its subclasses alone"
            else:
                continue
            if others:
                sentences.append(
                    f"In {name}, no value is of the class {' or '.join(others)}: {why}."
                )
    return list(dict.fromkeys(sentences))


def descendants(shape: type) -> list[type]:
    """Its subclasses at any depth."""
    found = subclasses(shape)
    for each in found:
        found += (below for below in subclasses(each) if below not in found)
    return found


def require_distinct(base: type) -> None:
    """A class that is defined again leaves its old self among the subclasses of its base."""
    names = Counter((each.__module__, each.__qualname__) for each in descendants(base))
    for (_, name), count in names.items():
        if count > 1:
            raise BadInput(
                f"{base.__name__} has several subclasses named {name}; rename them, define "
                f"{base.__name__} afresh with them, or write a union of the classes that are meant"
            )
