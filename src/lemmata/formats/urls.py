"""puzz.link URLs: `site?kind/[flags/]width/height/body`."""

import re
from typing import Any
from urllib.parse import unquote

from lemmata.formats import pzpr, pzprv3
from lemmata.formats.bodies import Body
from lemmata.formats.body_parts import read_body, write_part
from lemmata.formats.contents import Contents, from_contents
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle

SITE = "https://puzz.link/p?"
# A link with its site, or a bare `kind/width/height`.
START = re.compile(
    r"[^?]{0,200}/p(\.html)?\?|https?://\S{1,200}\?|\??(\w+=\w*&)*[a-z][a-z_-]*2?/([^/]*/){0,2}\d+/\d+(/|$)",
    re.IGNORECASE,
)


def read(url: str, own: Problem | None = None) -> tuple[Puzzle, Any]:
    bare = re.match(r"(\w+=\w*&)*[\w-]+/(?!/)", url) and not re.match(r"\w+/p(\.html)?\?", url)
    query = re.sub(r"^([^=&/]+=[^&/]*&)+", "", url if bare else url.partition("?")[2])
    if re.match("pzprv|v:", query):
        # A trailer may hold any character, but nothing after it is read.
        return pzprv3.read(unquote(query.partition("&")[0]), own)
    # What follows is added by the sites that a link passes through.
    query = re.split("[&?#]", query, maxsplit=1)[0]
    if "/" not in query and "%2f" in query.lower():
        raise BadInput("the link is percent-encoded; write / in place of each %2F")
    name, _, rest = (query.lower() if query.isupper() else query).partition("/")
    kinds = pzpr.kinds_called(re.sub("_(edit|play)$", "", name), own)
    if rest.startswith("v:"):
        raise BadInput(pzpr.HOUSE_RULES)
    flags = ""
    if rest[:1].isalpha():
        flags, _, rest = rest.partition("/")
    kind = pzpr.variant(kinds, set(flags))
    if "/" not in rest:
        raise BadInput("the link is cut off: it ends before the width and the height")
    width, height, text = (rest + "/").split("/", 2)
    contents = Contents(*pzpr.size(height, width), full=bool(set(kind.link.full) & set(flags)))
    body = Body(text[:-1].removesuffix("/"))

    def regions() -> int:
        return len(from_contents(kind, contents)[0].regions)  # type: ignore[attr-defined]

    read_body(kind.link, flags, contents, body, regions)
    body.end()
    return from_contents(kind, contents)[0], None


def to_url(puzzle: Puzzle) -> str:
    """The link to a puzzle. It raises BadInput for one that puzz.link cannot show."""
    layout, contents = pzpr.contents_of(puzzle)
    flags = layout.flags + layout.full * contents.full
    body = "".join(write_part(part, layout, contents) for part in layout.body)
    again = Contents(contents.rows, contents.cols)
    read_body(layout, flags, again, Body(body), lambda: contents.regions)
    pzpr.check_kept(contents, again, "puzz.link URL")
    url = f"{SITE}{layout.name}/{flags}{'/' * bool(flags)}{contents.cols}/{contents.rows}/{body}"
    return url if url[-1].isalnum() else url + "/"


def link(puzzle: Puzzle) -> str | None:
    """The link to a puzzle, or None if puzz.link cannot show it."""
    try:
        return to_url(puzzle)
    except BadInput:
        return None
