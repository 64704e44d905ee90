"""A parameter's type selects its domain."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from lemmata.domains.base import DOMAINS, Domain
from lemmata.effort import Effort
from lemmata_checkers.errors import BadInput
from lemmata_spec.claims import bare


def domain_of(shape: Any, effort: Effort) -> Domain[Any]:
    from lemmata.domains.either import Either

    _register_all()
    if get_origin(shape) in (Union, UnionType):
        return Either([domain_of(part, effort) for part in get_args(shape)], effort)
    marks = get_args(shape)[1:] if get_origin(shape) is Annotated else ()
    plain = bare(shape)
    if not isinstance(plain, type) or plain not in DOMAINS:
        name = plain.__name__ if isinstance(plain, type) else str(plain)
        known = ", ".join(sorted((known.__name__ for known in DOMAINS), key=str.lower))
        raise BadInput(f"the type {name} is not supported; use one of {known}")
    return DOMAINS[plain](plain, marks, effort)


@cache
def _register_all() -> None:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
