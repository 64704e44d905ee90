"""Small wrong edits of a Python module, for benchmarks/mutation.py."""

import ast
from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
from itertools import accumulate

SWAPS = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.BitXor: ast.BitOr,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
NAMES = {"min": "max", "max": "min", "any": "all", "all": "any"}


@dataclass(frozen=True)
class Mutant:
    name: str  # it survives edits elsewhere in the file
    context: str  # a hash of the function that holds it
    lines: range
    in_function: bool
    source: str  # of the whole module, with every line where it was


def mutants(path, source):
    data, seen = source.encode(), Counter()
    starts = [0, 0, *accumulate(map(len, data.splitlines(keepends=True)))]
    for node, statement, scope in places(ast.parse(source), None, ()):
        for edited in edits(node):
            start = starts[node.lineno] + node.col_offset
            end = starts[node.end_lineno] + node.end_col_offset
            new, breaks = ast.unparse(edited), "\n" * (node.end_lineno - node.lineno)
            text = f"({new}{breaks})" if isinstance(node, ast.expr) else new + breaks
            before = data[starts[node.lineno] : start].decode().lstrip()[-30:]
            after = data[end : starts[node.end_lineno + 1]].decode().rstrip()[:15]
            where = ".".join(s.name for s in scope) or "<module>"
            change = f"[[{ast.unparse(node)[:60]} -> {new[:60]}]]"
            name = f"{path} {where}: {before}{change}{after}".rstrip()
            seen[name] += 1
            function = next((s for s in scope if isinstance(s, ast.FunctionDef)), None)
            yield Mutant(
                name + (f" #{seen[name]}" if seen[name] > 1 else ""),
                sha256(ast.dump(function or statement).encode()).hexdigest()[:12],
                range(node.lineno, node.end_lineno + 1),
                function is not None,
                (data[:start] + text.encode() + data[end:]).decode(),
            )


def places(node, statement, scope):
    """Every node but those in types, in messages, and in `strict=True`, which only guards."""
    if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.keyword) and node.arg == "strict"):
        return
    statement = node if isinstance(node, ast.stmt) else statement
    yield node, statement, scope
    for field, value in ast.iter_fields(node):
        inside = field == "body" and isinstance(node, ast.FunctionDef | ast.ClassDef)
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                yield from places(child, statement, (*scope, node) if inside else scope)


def edits(node):
    def but(**changes):
        return ast.copy_location(type(node)(**dict(ast.iter_fields(node)) | changes), node)

    match node:
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                yield but(ops=[*ops[:i], SWAPS[type(op)](), *ops[i + 1 :]])
        case ast.BinOp(op=op) | ast.BoolOp(op=op) if type(op) in SWAPS:
            yield but(op=SWAPS[type(op)]())
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(value + 1)
        case ast.Name(id=name) if name in NAMES:
            yield ast.Name(NAMES[name])
        case ast.Expr(value=ast.Call() | ast.Yield()) | ast.AugAssign() | ast.Raise():
            yield ast.Pass()
        case ast.Continue() | ast.Break() | ast.Return(value=None):
            yield ast.Pass()
