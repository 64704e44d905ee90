"""A section as LaTeX. Every text is escaped, and only a drawn picture passes as markup."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from lemmata.files import check_writable, has_content, read_text, write_text
from lemmata.pictures.scene import Scene
from lemmata.pictures.tex import escape
from lemmata.pictures.tikz import to_tikz
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_spec.certificate_files import certificate_in

# LaTeX holds only so many floats at once, and a table must fit on a page.
MOST_FIGURES, MOST_ROWS = 12, 36
STAMP = "% Written by Lemmata, which replaces this file only while it is unedited: "


class Statement(NamedTuple):
    sort: str  # Theorem, Corollary or Claim
    text: str
    basis: str  # what shows it
    points: Sequence[str] = ()  # a list that follows the basis


@dataclass(frozen=True)
class Section:
    title: str
    statements: Sequence[Statement]
    figures: Sequence[tuple[Scene, str]]  # each with its caption
    table: Sequence[Sequence[object]]  # the first row holds the headings
    table_caption: str
    assumptions: Sequence[str]
    certificate: Mapping[str, Any] | None = None
    commands: Sequence[str] = ()  # those that do the check again


def to_latex(section: Section, replay: str) -> str:
    """`replay` is the command that checks the certificate, if there is one."""
    environment = Environment(
        *("<%", "%>", "<<", ">>", "<#", "#>"),
        trim_blocks=True,
        undefined=StrictUndefined,
        finalize=lambda value: str(value) if isinstance(value, _Markup) else escape(str(value)),
        loader=PackageLoader("lemmata.writeup", "."),
    )
    figures = [(_Markup(to_tikz(scene)), text) for scene, text in section.figures[:MOST_FIGURES]]
    body = environment.get_template("section.tex").render(
        section=section,
        figures=figures,
        rows=section.table[1 : MOST_ROWS + 1],
        replay=replay,
        certificate=section.certificate and _certificate_hash(section.certificate),
        label=_hash(section.title)[:6],
        version=version("lemmata"),
    )
    return f"{STAMP}{_hash(body)}\n{body}"


def check_section_target(path: Path) -> None:
    """A write-up is there to be edited, and those edits must not be lost."""
    check_writable(path)
    if has_content(path):
        stamp, _, body = path.read_bytes().decode(errors="replace").partition("\n")
        if stamp != STAMP + _hash(body):
            raise BadInput(f"{path} was not written by Lemmata, or was edited since; move it")


def check_evidence_target(path: Path, section: Path) -> None:
    """The user did not name this file, so it may hold only the old section's own certificate."""
    check_writable(path)
    if not has_content(path):
        return
    with suppress(BadInput, Undecided), certificate_in(path) as old:
        if has_content(section) and _certificate_hash(old) in read_text(section):
            return
    raise BadInput(f"{path} is in the way, and is not the certificate of {section}; move it")


def write_section(path: Path, text: str) -> None:
    check_section_target(path)
    write_text(path, text)


class _Markup(str):
    pass


def _certificate_hash(certificate: Any) -> str:
    return _hash(json.dumps(certificate))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
