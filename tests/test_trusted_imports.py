import ast
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
ALLOWED = {*sys.stdlib_module_names, "lemmata_checkers", "lemmata_spec"}


def faults(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Assert):
            yield "assert"
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = (
                [node.module] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
            )
            yield from (name for name in names if name.split(".")[0] not in ALLOWED)


def test_trusted_code_uses_the_standard_library_alone_and_no_assert():
    assert list(faults("import os, sympy\nassert True")) == ["sympy", "assert"]
    files = [*ROOT.glob("checkers/**/*.py"), *ROOT.glob("spec/**/*.py")]
    assert files
    assert [(file.name, fault) for file in files for fault in faults(file.read_text("utf-8"))] == []
