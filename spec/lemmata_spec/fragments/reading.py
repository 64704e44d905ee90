"""From a fragment, layout or set file to its value. A file names its puzzle, and runs no code."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lemmata_checkers.errors import BadInput
from lemmata_checkers.grids.fragment import Fragment, NamedPort, StateTable
from lemmata_checkers.grids.kind import GridBoard, GridKind
from lemmata_checkers.grids.sets import GadgetSet, Member
from lemmata_checkers.grids.text import clue_in, tokens_of
from lemmata_spec.ascii.layouts import Line
from lemmata_spec.fragments.gadget import Band, PortGadget, shown
from lemmata_spec.fragments.grid_forms import fragment_kinds
from lemmata_spec.fragments.laying import Placement, lay_out
from lemmata_spec.fragments.settings import MAX_CHARACTERS, Settings, on_line, read_port, read_state

MAX_NESTING = 8
BORDER = re.compile(r"(in|out)side,.+:|the rule `|some rules|nothing varies", re.IGNORECASE)
PLACEMENT = re.compile(
    r"(.+?) at ([0-9]{1,7}) ?, ?([0-9]{1,7})((?:,? (?:mirrored|(?:turned|stretched) [0-9]{1,6}))*)",
    re.IGNORECASE,
)


def read_fragment(text: str, kind: GridKind | None = None, folder: Path = Path()) -> PortGadget:
    """A layout also gives a fragment. The files that it names are looked for in `folder`."""
    return _Files(kind).fragment(Settings(text), folder)


def read_set(text: str, kind: GridKind | None = None, folder: Path = Path()) -> GadgetSet:
    settings, files = Settings(text), _Files(kind)
    if settings.sort != "set":
        raise BadInput(f"this is a {settings.sort}, and not a set")
    settings.one("name", "")  # a set needs no name, and may not have two
    members = []
    for line in settings.all("gadget") or [settings.one("gadget")]:
        gadget = files.named(line, folder)
        with on_line(line):
            if (table := gadget.expected) is None:
                raise BadInput(
                    f"{line.text} has no `expect:` or `state:`; --record writes its table"
                )
            members.append(Member(gadget.fragment, table))
    if (line := settings.one("filler", "")).text:
        board = members[0].fragment.board
        grid = ((clue_in(board.kind, line.text, line.number),) * board.cols,) * board.rows
        unique = all(count == 1 for member in members for count in member.table.values())
        filler = Fragment(GridBoard(board.kind, grid), name="filler")
        members.append(Member(filler, {(): 1 if unique else None}))
    line = settings.one("symmetries")
    words = set(re.findall(r"[^ ,;]+", line.text.lower()))
    if words != {"none"} and not words <= {"turn", "mirror"}:
        raise line.fault("expected `turn`, `mirror`, `turn, mirror` or `none`")
    return GadgetSet(tuple(members), "turn" in words, "mirror" in words)


def load_fragment(path: str | Path, kind: GridKind | None = None) -> PortGadget:
    return read_fragment(_text(Path(path)), kind, Path(path).parent)


def load_set(path: str | Path, kind: GridKind | None = None) -> GadgetSet:
    return read_set(_text(Path(path)), kind, Path(path).parent)


def _text(path: Path) -> str:
    try:
        if not path.is_file():
            raise BadInput(f"there is no file {path}")
        with path.open(encoding="utf-8-sig") as file:
            return file.read(MAX_CHARACTERS + 1)
    except (OSError, UnicodeDecodeError):
        raise BadInput(f"{path} cannot be read as UTF-8 text") from None


@dataclass
class _Files:
    """Reads the files that a layout or a set names, each once."""

    kind: GridKind | None
    depth: int = 0
    read: dict[Path, PortGadget] = field(default_factory=dict)

    def named(self, line: Line, folder: Path) -> PortGadget:
        path = folder / line.text
        if self.depth == MAX_NESTING:
            raise line.fault(f"a layout holds itself, or layouts are over {MAX_NESTING} deep")
        if path not in self.read:
            with on_line(line):
                text = _text(path)
            try:
                gadget = replace(self, depth=self.depth + 1).fragment(Settings(text), path.parent)
            except BadInput as error:
                cause = f"in {line.text}: {error}"
                raise error if self.depth > 1 else line.fault(cause) from None
            self.read[path] = gadget
        return self.read[path]

    def fragment(self, settings: Settings, folder: Path) -> PortGadget:
        if settings.sort == "set":
            raise BadInput("this is a set, and not one gadget")
        board, port = (
            self._drawn(settings) if settings.sort == "fragment" else self._laid(settings, folder)
        )
        is_open = settings.word("surroundings", "unknown", "none") == "unknown"
        ports = []
        for name, flow, line in settings.ports():
            with on_line(line):
                ports.append(port(name, line.text, flow))
        fragment = Fragment(board, tuple(ports), is_open, settings.one("name").text)
        gadget = PortGadget(
            fragment,
            tuple(line.text for line in settings.all("expect")),
            _states(settings, fragment),
            settings.word("unique", "no", "yes") == "yes",
            tuple(line.text for line in settings.all("border")) or None,
            _band(settings.one("stretch", ""), board),
            settings.word("provenance", "", "ours", "transcribed", "reconstructed"),
            " ".join(line.text for line in settings.all("note")),
        )
        # Each formula is tried once now, so that a mistake in it is reported with its line.
        zeros = [shown((0,) * (1 if p.reads == "joined" else len(p.places))) for p in ports]
        for line in settings.all("expect"):
            with on_line(line):
                replace(gadget, formulas=(line.text,)).tests[0](zeros)
        for line in settings.all("border"):
            if not BORDER.match(line.text):
                raise line.fault("this is no line of a report on the border; --record writes them")
        return gadget

    def _kind(self, line: Line) -> GridKind:
        kinds = [kind for kind in (self.kind, *fragment_kinds()) if kind]
        for kind in kinds:
            if line.text.lower() in (kind.name.lower(), kind.title.lower()):
                return kind
        known = ", ".join(kind.name for kind in kinds)
        raise line.fault(
            f"{line.text[:40]!r} is none of {known}; give your own as --kind FILE.py, or `kind`"
        )

    def _drawn(self, settings: Settings) -> tuple[GridBoard, Any]:
        kind = self._kind(settings.one("puzzle"))
        rows = tokens_of(settings.drawing)
        grid = tuple(tuple(clue_in(kind, token, number) for token in row) for number, row in rows)
        return GridBoard(kind, grid), read_port

    def _laid(self, settings: Settings, folder: Path) -> tuple[GridBoard, Any]:
        placed: dict[str, Placement] = {}
        for name, line in ((name, line) for key, name, line in settings.entries if key == "place"):
            if name in placed or not (found := PLACEMENT.fullmatch(line.text)):
                raise line.fault(
                    "expected a new name, and `FILE at 0,0 stretched 2 mirrored turned 1`"
                )
            changes = re.findall(r"([a-z]+) ?([0-9]*)", found[4].lower())
            how: Mapping[str, Any] = {word: int(number or 1) for word, number in changes}
            if len(how) < len(changes):
                raise line.fault("give each of stretched, mirrored and turned once")
            gadget = self.named(Line(line.number, found[1]), folder)
            placed[name] = Placement(gadget, (int(found[2]), int(found[3])), **how)
            with on_line(line):
                kind = placed[name].fragment.kind
        if not placed:
            raise BadInput("a layout needs a line such as `place first: wire.gadget at 0,0`")
        if settings.all("puzzle") and self._kind(settings.one("puzzle")) is not kind:
            raise settings.one("puzzle").fault(f"the gadgets are of {kind.title}")
        filler, size = settings.one("filler", ""), settings.one("size", "")
        box = re.fullmatch("([0-9]{1,7}) ?x ?([0-9]{1,7})", size.text.lower())
        if size.text and not box:
            raise size.fault("expected the rows and the columns, as in `size: 9x18`")

        def port(name: str, text: str, flow: Any) -> NamedPort:
            part, _, inner = text.partition(".")
            if part in placed:
                return replace(placed[part].port(inner, name), flow=flow)
            if inner and "," not in text:
                raise BadInput(f"no gadget is placed as {part[:40]!r}")
            return read_port(name, text, flow)

        clue = clue_in(kind, filler.text, filler.number) if filler.text else None
        return lay_out(placed.values(), clue, (int(box[1]), int(box[2])) if box else None), port


def _states(settings: Settings, fragment: Fragment) -> StateTable | None:
    lines, states = settings.all("state"), {}
    if settings.word("states", "", "none") and lines:
        raise lines[0].fault("this state stands beside `states: none`")
    for line in lines:
        with on_line(line):
            state, count = read_state(fragment, line.text)
        if state in states:
            raise line.fault("this state is listed twice")
        states[state] = count
    return states if lines or settings.all("states") else None


def _band(line: Line, board: GridBoard) -> Band | None:
    found = re.fullmatch(r"(row|column)s? ([0-9]{1,7})(?: ?- ?([0-9]{1,7}))?", line.text.lower())
    band = found and Band(found[1] == "row", int(found[2]), int(found[3] or found[2]))
    if line.text and not (
        band and band.first <= band.last < (board.cols, board.rows)[band.of_rows]
    ):
        raise line.fault("expected rows or columns of the fragment, as in `stretch: columns 3-5`")
    return band
