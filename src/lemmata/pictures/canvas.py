"""A grid of characters to draw on."""

# The glyph whose arms are the bits of its index: north 1, east 2, south 4, west 8.
THIN = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
THICK = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
# Cells are drawn about square up to this many columns, and narrow beyond it.
ROOMY = 20


class Canvas:
    def __init__(self, height: int, width: int) -> None:
        self.lines = [[" "] * width for _ in range(height)]

    def put(self, y: int, x: int, text: str) -> None:
        self.lines[y][x : x + len(text)] = text

    def __str__(self) -> str:
        return "\n".join("".join(line).rstrip() for line in self.lines)
