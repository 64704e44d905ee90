"""What puzz.link's URLs and files share: which kind an id names, and which `Link` a kind has."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from importlib import import_module
from typing import Any

from lemmata.formats.contents import Contents, to_contents
from lemmata_checkers.description import Square, clue_text
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import MAX_CELLS, Cell, Edge, check_size
from lemmata_checkers.links import Link, Numbers
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle

HOUSE_RULES = "`v:` says that the author changed the rules, in a way that is not recorded"
# The mappings by name that hold the shipped kinds. A variant of `name` is called `name-...`.
SHIPPED = [
    "lemmata_checkers.puzzles:KINDS",
    "lemmata_checkers.puzzles.slant:BY_ID",
    "lemmata_checkers.puzzles.cells:GRID_KINDS",
]


def kinds_called(name: str, own: Problem | None = None) -> list[Any]:
    """The kind that this id names, and then its variants. The user's own comes first."""
    name = name.lower()
    if name == "slant":
        raise BadInput("puzz.link has no kind 'slant'; its name for Slant is gokigen")
    if own is not None and (link := link_of(own)) and name in _ids(link):
        if own not in _named(link.name):
            return [own]
        name = link.name
    if found := _named(name) or [k for k in _all() if k.link and name in _ids(k.link)]:
        return found
    near = get_close_matches(name, [kind.link.name for kind in _all() if kind.link], 1)
    advice = f"did you mean {near[0]}? If it is" if near else "if it is"
    raise BadInput(f"unknown kind of puzzle {name[:30]!r}; {advice} your own, give it with --kind")


def variant(kinds: list[Any], flags: set[str]) -> Any:
    """The one of these that the flags ask for."""
    for kind in kinds:
        if flags - set(_options(kind.link)) == set(kind.link.flags):
            return kind
    name = kinds[0].link.name
    for flag in sorted(flags.difference(*(_options(k.link) + k.link.flags for k in kinds))):
        raise BadInput(f"{name} has no flag {flag[:20]!r}; it might change the rules")
    raise BadInput(f"{kinds[0].title} is {name} with the flags {kinds[0].link.flags!r}")


def link_of(kind: Problem) -> Link | None:
    """A copy of a shipped kind keeps its link, but has no use of it once its rules are changed."""
    link: Link | None = getattr(kind, "link", None)
    if link is not None and not isinstance(link, Link):
        raise BadInput(f"the `link` of {kind.title} must be a Link, not {type(link).__name__}")
    for shipped in _named(link.name) if link else ():
        if shipped.link is link and getattr(shipped, "rules", ()) != getattr(kind, "rules", ()):
            return None
    return link


def contents_of(puzzle: Puzzle, drawing: Any = None) -> tuple[Link, Contents]:
    check_size(puzzle.rows, puzzle.cols)
    if (link := link_of(puzzle.problem)) is None:
        raise BadInput(f"puzz.link has no format for {puzzle.problem.title}")
    contents = to_contents(puzzle, drawing)
    check_size(contents.rows, contents.cols)
    if contents.full and not link.full:
        raise BadInput(f"puzz.link cannot ask {puzzle.problem.title} to visit every cell")
    return link, contents


def check_kept(contents: Contents, again: Contents, form: str) -> None:
    """Refuse to write the contents if what was read back from the text, `again`, differs."""
    written = contents.squares
    if again.region_clues is not None:
        written = {cell: Square(s.ground) for cell, s in written.items() if s.ground != "."}
    for cell, square in sorted(written.items() - again.squares.items(), key=lambda item: item[0]):
        text = square.ground.strip(".") + clue_text(square.clue)
        raise BadInput(f"a {form} cannot hold the {text} at {cell}")
    if contents.walls != again.walls:
        raise BadInput(f"a {form} cannot hold these walls")


def size(rows: str, cols: str) -> tuple[int, int]:
    """The size, checked before anything is allocated."""
    for text in rows, cols:
        if not re.fullmatch("[0-9]+", text):
            raise BadInput(f"expected a height and a width, not {text[:20]!r}")
        if len(text) > 18:
            raise BadInput(f"the size is over the limit of {MAX_CELLS:,} cells")
    check_size(int(rows), int(cols))
    return int(rows), int(cols)


def pair_at(index: int, rows: int, cols: int) -> Edge:
    """Neighbours are listed left-right first, then up-down, each in reading order."""
    if index < rows * (cols - 1):
        r, c = divmod(index, cols - 1)
        return Cell(r, c), Cell(r, c + 1)
    r, c = divmod(index - rows * (cols - 1), cols)
    return Cell(r, c), Cell(r + 1, c)


def _ids(link: Link) -> tuple[str, ...]:
    return link.name, link.file_name or link.name, *link.aliases


def _options(link: Link) -> str:
    """The flags that leave the kind as it is."""
    older = (part.unpacked_by for part in link.body if isinstance(part, Numbers))
    return link.full + link.ignored + "".join(older)


def _shipped() -> Iterator[Mapping[str, Any]]:
    for module, _, name in (place.partition(":") for place in SHIPPED):
        yield getattr(import_module(module), name)


def _named(name: str) -> list[Any]:
    for kinds in _shipped():
        if name in kinds:
            return [kinds[key] for key in kinds if key == name or key.startswith(f"{name}-")]
    return []


def _all() -> list[Any]:
    return [kind for kinds in _shipped() for kind in kinds.values()]
