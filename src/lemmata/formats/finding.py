"""Finding the puzzles in a text: a list, a table, a mail or a page of Markdown."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from lemmata.formats import tatham, urls
from lemmata_checkers.errors import BadInput

FILE_START = re.compile(r"pzprv[0-9]|v:", re.IGNORECASE)
# A link ends where a quote, a bracket or a table's separator comes.
WORD = re.compile(r"[^\s<>\"'`“”‘’()\[\]{}|,;]+")
PUZZLE_SITE = re.compile(r"/p(\.html)?\?|\?(\w+=\w*&)*[\w-]+/.*\d/\d|penpa|/slant\.html", re.I)
# A link that another carries as a parameter, as Penpa and the redirects of a mail do.
CARRIED = re.compile(r"[?#&]\w+=(?:(https?://.*)|(https?%3a[^&]*))", re.IGNORECASE)
# What is nearly a link or a game ID, and so must not be passed over as prose.
MISTYPED = re.compile(r"(puzz\.link|pzv\.jp)/p\S*/|(?<!\S)([a-z]+/\d+/\d|\d+x\d+[^\w\s]?\w{8})")
COMMENT = re.compile(r"\s*(#|//|%)")


class Found(NamedTuple):
    line: int
    text: str


def puzzles_in(text: str) -> list[Found]:
    """Each link, game ID or saved file, well formed or not. A saved file keeps its line numbers."""
    lines = [line.strip() for line in text.removeprefix("\ufeff").splitlines()]
    starts = [i for i, line in enumerate(lines) if _starts_file(line, lines[i - 1] if i else "")]
    links = _links(lines[: starts[0]] if starts else lines, bool(starts))
    if starts and links:
        raise BadInput(f"line {starts[0] + 1} holds a second puzzle; give it a file of its own")
    files = (
        Found(first + 1, "\n" * first + "\n".join(_up_to_a_fence(lines[first:last])))
        for first, last in zip(starts, [*starts[1:], len(lines)], strict=False)
    )
    return [*links, *files]


def holds_puzzle(text: str) -> bool:
    """Whether the text is meant as a link, a saved file or a game ID, be it well formed or not."""
    try:
        return bool(puzzles_in(text))
    except BadInput:
        return True


def _starts_file(line: str, above: str) -> bool:
    starts = FILE_START.match(line) or line.startswith(tatham.SAVE_FILE)
    return bool(starts) and not above.lower().startswith("v:")


def _up_to_a_fence(lines: list[str]) -> list[str]:
    return lines[: next((i for i, line in enumerate(lines) if line.startswith("```")), None)]


def _links(lines: list[str], above_a_file: bool) -> list[Found]:
    """A link in a comment counts only where the text has nothing else."""
    every = {number: _links_on(line) for number, line in enumerate(lines, 1)}
    plain = {n: links for n, links in every.items() if links and not COMMENT.match(lines[n - 1])}
    if not plain and not above_a_file:
        others = [n for n, line in enumerate(lines, 1) if line and not COMMENT.match(line)]
        # The address of some other page is refused later, by the reader of links.
        odd = {n: [lines[n - 1]] for n in others if urls.START.match(lines[n - 1])}
        plain = odd or {n: links for n, links in every.items() if links and not others}
    first = min(plain, default=len(lines))
    for number, line in enumerate(lines if plain else (), 1):
        if number in plain or COMMENT.match(line):
            continue
        if MISTYPED.search(line):
            raise BadInput(f"line {number}: {line[:40]!r} is almost a link or a game ID")
        under_a_link = number - 1 in plain and lines[number - 2].endswith(plain[number - 1][-1])
        if number > first and not _is_prose(line, under_a_link):
            raise BadInput(f"line {number}: surplus text after the puzzle: {line[:20]!r}")
    return [Found(number, link) for number, links in plain.items() for link in links]


def _links_on(line: str) -> list[str]:
    if not re.search(r"/|[0-9eh][#:]|%[23]", line, re.IGNORECASE):
        return []
    if whole := re.search(r"\?(pzprv|v:).*", line):
        return ["/p" + whole[0].rstrip(">)\"'`")]
    # In Markdown or HTML the text of a link often repeats its address, or a part of it.
    line = re.sub(r"\[[^\[\]]*\]\((?=<?http)|>[^<>]*</a>", " ", line.replace("&amp;", "&"))
    words = [_carried(word.lstrip("*_").replace("\\", "")) for word in WORD.findall(line)]
    return list(dict.fromkeys(w for w in words if _is_puzzle(w, alone=len(words) == 1)))


def _carried(word: str) -> str:
    for _ in range(3):
        inner = CARRIED.search(word)
        if not inner or re.search(r"/p(\.html)?\?[\w-]+/", word[: inner.start()]):
            break
        word = inner[1] or unquote(inner[2])
    return word


def _is_puzzle(word: str, alone: bool) -> bool:
    if start := tatham.START.match(word):
        if start[3] == "#" and not start[2]:
            # It is a random seed, unless it is a row of a board, such as `3#..`.
            return word[start.end() :].isdigit() and len(word) > start.end() + 4
        # Among words, `1:` numbers a list and `12:30` is the time.
        return alone or bool(
            re.search("[a-z]", word[start.end() :]) or (start[2] and word[-1] != ":")
        )
    if "://" in word:
        return bool(PUZZLE_SITE.search(word))
    return bool(urls.START.match(word))


def _is_prose(line: str, under_a_link: bool) -> bool:
    """Anything else might be the end of a link that a mail has broken, or a row of a board."""
    if line.startswith("```") or not re.search(r"[\w.]", line):
        return True
    label = re.fullmatch(r"[^\W\d]+:|(</?\w+>)+", line)
    alone = len(WORD.findall(line)) == 1 and "://" not in line and not label
    return bool(re.search(r"[^\W\d]{2}", line)) and not (alone and (under_a_link or "/" in line))
