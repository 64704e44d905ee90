"""The lines of a fragment, layout or set file: `key: value`, `key name: value`, and a drawing."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell, edge
from lemmata_checkers.grids.fragment import Fragment, NamedPort, State
from lemmata_spec.ascii.keyed import KeyedLines
from lemmata_spec.ascii.layouts import Line, lines_of
from lemmata_spec.ascii.saved import blank_lines, check_one_drawing

VERSION, MAX_CHARACTERS = 1, 2_000_000
HEADER = re.compile(r"\s*lemmata\s+(fragment|layout|set)\s+(\S+)", re.IGNORECASE)
SETTING = re.compile(r"\s*([a-z]+)(?:\s+([^\s:]+))?\s*:(.*)", re.IGNORECASE)
NAMED = ("port", "in", "out", "place")
EXPECTING = "expect", "unique", "state", "states", "border", "surroundings", "stretch"
COMMON = "name", "puzzle", "provenance", "note"
KEYS = {
    "fragment": (*COMMON, "port", "in", "out", *EXPECTING),
    "layout": (*COMMON, "place", "filler", "size", "port", "in", "out", *EXPECTING),
    "set": ("name", "note", "gadget", "filler", "symmetries"),
}
_CELL = r"(-?[0-9]{1,7}),(-?[0-9]{1,7})"


def sort_of(text: str) -> str | None:
    """Which of fragment, layout and set the text's header says that it is, if it has one."""
    headers = (HEADER.fullmatch(line.text) for line in lines_of(text))
    return next((header[1].lower() for header in headers if header), None)


class Settings(KeyedLines):
    """The lines of one file. What stands above the header is a title, and is passed over."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_CHARACTERS:
            raise BadInput(f"a gadget file has at most {MAX_CHARACTERS:,} characters")
        self.sort = ""
        for line in lines_of(text):
            if header := HEADER.fullmatch(line.text):
                if self.sort:
                    raise line.fault("a second gadget begins here; give each a file of its own")
                if header[2] != str(VERSION):
                    raise line.fault(
                        f"this is version {header[2][:20]}; only {VERSION} can be read"
                    )
                self.sort = header[1].lower()
                super().__init__(line, KEYS[self.sort], text.splitlines())
            elif self.sort and (setting := SETTING.fullmatch(line.text)):
                key, name = setting[1].lower(), setting[2] or ""
                self.add(line, key, setting[3], name)
                if bool(name) != (key in NAMED):
                    raise line.fault(f"expected `{key}{' NAME' * (key in NAMED)}:`")
            elif self.sort == "fragment" and ":" not in line.text:
                self.drawing.append(line)
            elif self.sort:
                raise line.fault("expected `key: value`")
        if not self.sort:
            raise BadInput(f"such a file begins with a line like `lemmata fragment {VERSION}`")
        check_one_drawing(self.drawing, blank_lines(self._raw), "fragment")

    def word(self, key: str, *allowed: str) -> str:
        """The key's value, which must be one of these words. The first is the default."""
        line = self.one(key, allowed[0])
        if line.text.lower() not in allowed:
            raise line.fault(f"{line.text[:20]!r} is none of {', '.join(filter(None, allowed))}")
        return line.text.lower()

    def ports(self) -> Iterable[tuple[str, Any, Line]]:
        """Each port's name, its flow, and what it reads."""
        flows = {"port": "", "in": "in", "out": "out"}
        return [(name, flows[key], line) for key, name, line in self.entries if key in flows]


@contextmanager
def on_line(line: Line) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise line.fault(str(error)) from None


def read_port(name: str, text: str, flow: Any = "") -> NamedPort:
    """`2,3`; an edge, `2,3/2,4`; several places; and before them `not`, `covers` or `joined`."""
    words = re.sub(r"\s*([,/])\s*", r"\1", re.sub(r"[()]", " ", text.lower())).split()
    reads: Any = words.pop(0) if words[:1] in (["not"], ["covers"], ["joined"]) else "value"
    places: list[Any] = []
    for word in words or [""]:
        if not (found := re.fullmatch(f"{_CELL}(?:/{_CELL})?", word)):
            raise BadInput(f"the port {name[:40]} must be at ROW,COL, not {text.strip()[:40]!r}")
        cell = Cell(int(found[1]), int(found[2]))
        places.append(edge(cell, Cell(int(found[3]), int(found[4]))) if found[3] else cell)
    return NamedPort(name, tuple(places), reads, flow)


def read_state(fragment: Fragment, text: str) -> tuple[State, int | None]:
    found = re.fullmatch(r"(.*?)(?:\( ?([1-9][0-9]{0,999}) solutions? ?\))?", text, re.IGNORECASE)
    words = re.sub(" ?= ?", "=", found[1] if found else "").replace(",", " ").split()
    given = dict(word.partition("=")[::2] for word in words)
    if not found or len(given) < len(words) or given.keys() != {p.name for p in fragment.ports}:
        example = " ".join(f"{port.name}=0" for port in fragment.ports[:6])
        raise BadInput(f"a state gives each port once, as in `state: {example} (1 solution)`")
    state = []
    for port in fragment.ports:
        size, value = 1 if port.reads == "joined" else len(port.places), given[port.name]
        digits = value.split(".") if size == 1 or "." in value else list(value)
        if len(digits) != size or not all(re.fullmatch("[0-9]{1,4}", x) for x in digits):
            raise BadInput(f"the port {port.name} takes {size} value{'s' * (size > 1)} in digits")
        state.append(tuple(map(int, digits)))
    return tuple(state), int(found[2]) if found[2] else None
