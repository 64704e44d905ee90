"""DIMACS: formulas (`p cnf`) and graphs (`p edge`)."""

import re

from lemmata_checkers.errors import BadInput
from lemmata_checkers.problems.base import how_many
from lemmata_checkers.problems.formulas import Cnf

_HEADER = re.compile(r"^[ \t]*p[ \t]+([a-z]+)[ \t]+(\d{1,9})[ \t]+(\d{1,9})[ \t]*$", re.M | re.I)


def format_of(text: str) -> str | None:
    """The word after `p`, if the text has a DIMACS header."""
    header = _HEADER.search(text.replace("\r", "\n"))
    return header[1].lower() if header else None


def read_formula(text: str) -> Cnf:
    from pysat.formula import CNF

    variables, count, lines = _body(text)
    words = " ".join(lines).split()
    for word in (word for word in words if not re.fullmatch(r"-?[1-9][0-9]{0,8}|0", word)):
        raise BadInput(f"{word[:20]!r} is no literal")
    # A clause may run over several lines, or share one. The last may lack its 0.
    words += ["0"] * bool(words and words[-1] != "0")
    clauses = CNF(from_string="".join(w + (" ", "\n")[w == "0"] for w in words)).clauses
    if len(clauses) != count:
        raise BadInput(f"the header gives {count:,} as the number of clauses, not {len(clauses):,}")
    return Cnf(variables, clauses)


def read_edges(text: str) -> tuple[list[str], list[tuple[str, str]]]:
    """The vertices, which count from 1, and the edges."""
    vertices, count, lines = _body(text)
    edges = []
    for line in lines:
        found = re.fullmatch(r"[ea]\s+(\d{1,9})\s+(\d{1,9})", line, re.I)
        if not found or not all(1 <= int(v) <= vertices for v in found.groups()):
            raise BadInput(f"{line[:40]!r} is not `e` and two of the vertices 1 to {vertices}")
        edges.append((str(int(found[1])), str(int(found[2]))))
    # Some files count an edge once for each direction, and some list it twice.
    if count not in (len(edges), 2 * len(edges), len(set(map(frozenset, edges)))):
        raise BadInput(f"the header gives {count:,} as the number of edges, not {len(edges):,}")
    return [str(v) for v in range(1, vertices + 1)], edges


def write_formula(formula: Cnf) -> str:
    clauses = (" ".join(map(str, (*clause, 0))) for clause in formula.clauses)
    return "\n".join([f"p cnf {formula.variables} {len(formula.clauses)}", *clauses])


def _body(text: str) -> tuple[int, int, list[str]]:
    """The header's two numbers, and the lines after it. The files of SATLIB end at a `%`."""
    text = "\n".join(text.splitlines())
    if not (header := _HEADER.search(text)):
        raise BadInput("it has no DIMACS header")
    if re.search(r"^[ \t]*(-?\d+[ \t]+)+0[ \t]*$|^[ \t]*e \d", text[: header.start()], re.M):
        raise BadInput("the DIMACS header must come first")
    lines = map(str.strip, re.split(r"^[ \t]*%", text[header.end() :], flags=re.M)[0].splitlines())
    kept = [line for line in lines if line and line[0] not in "cC#"]
    return how_many(int(header[2]), "variables or vertices"), int(header[3]), kept
