"""For each front file: which Coq statement is which claim, and the cases that compare them.

A *front file* holds the statements of some theorems, and the definitions that a reader needs for
them. Its module in this package has
- `FRONT`, the front file's name. The proofs are in `{FRONT}Proofs.v`, under the same names;
- `theorems()`, a list of `Theorem`;
- `DEEP = True` if Coq takes so long that only a deep audit should wait for it.
"""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def load(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")


def names() -> list[str]:
    return [m.name for m in iter_modules(__path__) if hasattr(load(m.name), "FRONT")]
