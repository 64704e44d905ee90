"""Which predicate each Coq statement was read against.

That a Coq statement and a Python predicate say the same is a reader's judgement. A pin records the
predicate as it was then, so that the proof does not pass to whatever it is edited into.
"""

import ast
import inspect
import json
from functools import cache
from pathlib import Path

from lemmata_proofs.cache import digest
from lemmata_spec.claims import Claim

PINS = Path(__file__).parent / "pins.json"


@cache
def pinned() -> dict[str, str]:
    return dict(json.loads(PINS.read_text(encoding="utf-8")))


def fingerprint(claim: Claim) -> str:
    """A hash of the claim's form, its predicate, and all that it uses from its own module.

    What it imports counts by name: that is compared with Coq instead.
    """
    module = inspect.getmodule(claim.predicate)
    if claim.predicate is None or module is None:
        return ""
    bindings: dict[str, list[ast.AST]] = {}
    for statement in _Meaning().visit(ast.parse(inspect.getsource(module))).body:
        for name, node in _bound(statement):
            bindings.setdefault(name, []).append(node)
    names, texts = [claim.predicate.__name__], [claim.form.name]
    for name in names:
        for node in bindings.get(name, []):
            texts.append(ast.unparse(node))
            used = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
            names += sorted(used.difference(names))
    return digest(texts)[:16]


def _bound(statement: ast.stmt) -> list[tuple[str, ast.AST]]:
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [(alias.asname or alias.name, alias) for alias in statement.names]
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [(statement.name, statement)]
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [(name.id, statement) for name in names if isinstance(name.ctx, ast.Store)]


class _Meaning(ast.NodeTransformer):
    """Drops what is no part of what is claimed: docstrings, `@claim` and the search's `Sizes`."""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.body = node.body[ast.get_docstring(node) is not None :]
        node.decorator_list = [d for d in node.decorator_list if not _calls(d, "claim")]
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if ast.unparse(node.value) == "Annotated" and isinstance(node.slice, ast.Tuple):
            node.slice.elts = [part for part in node.slice.elts if not _calls(part, "Sizes")]
            if len(node.slice.elts) == 1:
                return node.slice.elts[0]
        return self.generic_visit(node)


def _calls(node: ast.expr, name: str) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) == name
