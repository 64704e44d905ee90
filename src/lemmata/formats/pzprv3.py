"""puzz.link's files, which hold a puzzle and the answer drawn in it. The height comes first."""

from typing import Any

from lemmata.formats import pzpr
from lemmata.formats.contents import Contents, from_contents
from lemmata.formats.file_blocks import FileLines, read_block, write_block
from lemmata_checkers.errors import BadInput
from lemmata_checkers.links import FlagLine, Link
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle

VERSIONS = ("pzprv3", "pzprv3.1", "pzprv3.2")


def read(text: str, own: Problem | None = None) -> tuple[Puzzle, Any]:
    file = FileLines(text)
    version = file.word("version")
    if version.startswith("v:"):
        raise BadInput(pzpr.HOUSE_RULES)
    if version not in VERSIONS:
        raise BadInput(f"unknown version {version[:20]!r}; expected one of {', '.join(VERSIONS)}")
    kinds = pzpr.kinds_called(file.word("kind"), own)
    rows, cols = pzpr.size(file.word("height"), file.word("width"))
    flags = _flags(file, _with_file(kinds[0].link), cols)
    kind = pzpr.variant(kinds, flags)
    contents = Contents(rows, cols, full=kind.link.full in flags)
    for block in kind.link.file:
        read_block(block, kind.link, version, contents, file)
    file.end()
    return from_contents(kind, contents)


def to_pzprv3(puzzle: Puzzle, drawing: Any = None) -> str:
    link, contents = pzpr.contents_of(puzzle, drawing)
    blocks = [
        line for block in _with_file(link).file for line in write_block(block, link, contents)
    ]
    again, file = Contents(contents.rows, contents.cols), FileLines("\n".join(blocks))
    for block in link.file:
        read_block(block, link, link.version, again, file)
    pzpr.check_kept(contents, again, "pzprv3 file")
    flags = list(link.flags + link.full * contents.full)
    if words := _words(link):
        flags = [" ".join(words[flag] for flag in flags)]
    head = link.version, link.file_name or link.name, str(contents.rows), str(contents.cols)
    return "\n".join([*head, *flags, *blocks]) + "\n"


def _with_file(link: Link) -> Link:
    if not link.file:
        raise BadInput(f"the `link` of {link.name} does not say what its pzprv3 files hold")
    return link


def _words(link: Link) -> dict[str, str]:
    return {f: w for block in link.file if type(block) is FlagLine for f, w in block.words.items()}


def _flags(file: FileLines, link: Link, cols: int) -> set[str]:
    """A line of one word is a flag, unless it can be a row of cells."""
    flags, letters = set(), {word: flag for flag, word in _words(link).items()}
    tokens = {token for block in link.file for token in getattr(block, "plain", ())}
    while file.lines and (word := file.lines[-1].text).replace("_", "").isalpha():
        if cols == 1 and word in tokens:
            break
        flags.add(letters.get(file.word("flags"), word))
    return flags
