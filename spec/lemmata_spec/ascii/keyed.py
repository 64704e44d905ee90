"""Lines of `key: value`, as the gadget files of tiles and of fragments have them."""

from collections.abc import Sequence

from lemmata_spec.ascii.layouts import Line


class KeyedLines:
    """The lines under `start`, which may have only these keys. `raw` is the whole file."""

    def __init__(self, start: Line, keys: Sequence[str], raw: Sequence[str]) -> None:
        self.start, self.keys, self._raw = start, keys, raw
        self.entries: list[tuple[str, str, Line]] = []  # a key, a name, and the value
        self.drawing: list[Line] = []

    def add(self, line: Line, key: str, value: str, name: str = "") -> None:
        if key not in self.keys:
            raise line.fault(f"`{key[:20]}:` does not belong here; use {', '.join(self.keys)}")
        # A note may hold a link, so nothing in it is a comment.
        value = self._raw[line.number - 1].partition(":")[2] if key == "note" else value
        self.entries.append((key, name, Line(line.number, " ".join(value.split()))))

    def all(self, key: str) -> list[Line]:
        return [line for found, _, line in self.entries if found == key]

    def one(self, key: str, default: str | None = None) -> Line:
        """The key's only value. With no default, it must be given."""
        found = self.all(key)
        if len(found) > 1:
            raise found[1].fault(f"`{key}:` is given twice")
        if found and found[0].text:
            return found[0]
        if not found and default is not None:
            return Line(self.start.number, default)
        raise (found[0] if found else self.start).fault(f"`{key}:` and its value are missing")
