"""Each part of a `Link`'s body, from text to the contents and back."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from lemmata.formats import bodies
from lemmata.formats.bodies import Body, write_digits, write_number, write_places
from lemmata.formats.contents import Contents
from lemmata.formats.pzpr import pair_at
from lemmata_checkers.description import ANY, Square
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Cell
from lemmata_checkers.links import (
    Bits,
    BodyPart,
    Circles,
    Dots,
    Groups,
    Link,
    Numbers,
    Walls,
    Words,
)


def read_body(
    link: Link, flags: str, contents: Contents, body: Body, regions: Callable[[], int]
) -> None:
    """Fill the contents. `regions` counts those of the board as it has been read so far."""
    cols = contents.cols + link.points
    count, noun = (contents.rows + link.points) * cols, "another clue"
    for part in link.body:
        found: Mapping[int, Square] = {}
        match part:
            case str():
                body.skip(part)
            case Bits(ground, noun, optional):
                if not optional or body.text[body.at : body.at + 1].strip("/"):
                    found = dict.fromkeys(body.digits(count, 2, f"{noun} cells"), Square(ground))
            case Circles(grounds):
                circles = body.digits(count, 3, "circles")
                found = {place: Square(grounds[digit - 1]) for place, digit in circles.items()}
            case Walls():
                across = contents.rows * (cols - 1)
                places = list(body.digits(across, 2, "walls"))
                places += [across + i for i in body.digits(count - cols, 2, "walls")]
                contents.walls = frozenset(pair_at(i, contents.rows, cols) for i in places)
            case Numbers(regions=True):
                contents.region_clues = _numbers(part, flags, body, regions())
            case Numbers():
                found = {i: _square(part, n) for i, n in _numbers(part, flags, body, count).items()}
            case Groups():
                found = body.places(count, lambda: (_group(part, body), 0))  # noqa: B023
            case Words():
                found = body.places(count, lambda: (_word(part, body), 0), part.runs)  # noqa: B023
            case Dots():
                width = 2 * cols - 1
                dots = body.places((2 * contents.rows - 1) * width, lambda: _dot(body))
                place_dots(part, contents, (divmod(i, width) for i in dots if dots[i]))
            case _:
                raise BadInput(f"{part!r:.40} cannot be a part of a link's body")
        for place, square in found.items():
            if contents.squares.setdefault(cell := Cell(*divmod(place, cols)), square) != square:
                raise BadInput(f"the clue at {cell} stands on {noun}")


def write_part(part: BodyPart, link: Link, contents: Contents) -> str:
    """It writes the squares that it can. Reading the link back shows whether any were left."""
    cols = contents.cols + link.points
    count = (contents.rows + link.points) * cols
    squares = {r * cols + c: square for (r, c), square in contents.squares.items()}

    def spelled(spell: Callable[[Any, Square], Any]) -> dict[int, Any]:
        known = {square: spell(part, square) for square in set(squares.values())}
        return {place: known[s] for place, s in squares.items() if known[s] is not None}

    match part:
        case Bits(ground, _, optional):
            bits = [(place, 1) for place, square in squares.items() if square.ground == ground]
            return write_digits(count, 2, bits) if bits or not optional else ""
        case Circles(grounds):
            return write_digits(count, 3, ((i, grounds.find(s[0]) + 1) for i, s in squares.items()))
        case Walls():
            level = [(a.row * (cols - 1) + a.col, 1) for a, b in contents.walls if a.row == b.row]
            upright = [(a.row * cols + a.col, 1) for a, b in contents.walls if a.row != b.row]
            first = write_digits(count - contents.rows, 2, level)
            return first + write_digits(count - cols, 2, upright)
        case Numbers(regions=regions, packed=packed):
            write = bodies.write_packed_number if packed else lambda n, _: (write_number(n), 0)
            if regions:
                return write_places(contents.regions, contents.region_clues or {}, write)
            return write_places(count, spelled(_number), write)
        case Groups():
            return write_places(count, spelled(_group_text), lambda text, _: (text, 0))
        case Words():
            return write_places(count, spelled(_word_text), lambda text, _: (text, 0), part.runs)
        case Dots():
            width = 2 * cols - 1
            dots = dict.fromkeys(y * width + x for y, x in dots_of(contents))
            return write_places((2 * contents.rows - 1) * width, dots, _dot_text)
    return str(part)


def place_dots(part: Dots, contents: Contents, dots: Iterable[tuple[int, int]]) -> None:
    """A dot's place is counted in half cells, from the centre of the first."""
    walls = []
    for y, x in dots:
        near, far = Cell(y // 2, x // 2), Cell((y + 1) // 2, (x + 1) // 2)
        if y % 2 and x % 2:
            raise BadInput(f"a dot stands on the corner between {near} and {far}")
        if near == far:
            contents.squares[near] = Square(part.ground)
        else:
            walls.append((near, far))
    contents.walls = frozenset(walls)


def dots_of(contents: Contents) -> set[tuple[int, int]]:
    pairs = [*contents.walls, *((cell, cell) for cell in contents.squares)]
    return {(a.row + b.row, a.col + b.col) for a, b in pairs}


def _dot(body: Body) -> tuple[int, int]:
    """Whether there is a dot, and the blanks after it. No rule reads the other colour of dot."""
    return divmod(body.hexadecimal(1), 2)[::-1]


def _dot_text(_: None, blanks: int) -> tuple[str, int]:
    return f"{2 * min(blanks, 7) + 1:x}", min(blanks, 7)


def _numbers(part: Numbers, flags: str, body: Body, count: int) -> dict[int, int]:
    if part.unpacked_by and part.unpacked_by in flags:
        block = body.take(count, "clues", r"\s")
        return {place: int(mark) for place, mark in enumerate(block) if mark in "01234"}
    return body.places(count, body.packed_number if part.packed else lambda: (body.number(), 0))


def _square(part: Numbers, number: int) -> Square:
    if number in part.special:
        return part.special[number]
    if not part.grounds or (number == ANY and len(part.grounds) > 1):
        raise BadInput(f"{write_number(number)!r} stands for no clue of this puzzle")
    clue, index = divmod(number, len(part.grounds))
    return Square(part.grounds[index], clue)


def _number(part: Numbers, square: Square) -> int | None:
    for number in (n for n in part.special if part.special[n] == square):
        return number
    if square.number is None or square.ground not in part.grounds:
        return None
    return max(square.number * len(part.grounds) + part.grounds.index(square.ground), ANY)


def _group(part: Groups, body: Body) -> Square:
    for word in filter(body.skip, part.fixed):
        return part.fixed[word]
    return Square(".", in_order([body.number() for _ in part.order], part.order))


def in_order(numbers: list[int], order: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(number for _, number in sorted(zip(order, numbers, strict=True)))


def _group_text(part: Groups, square: Square) -> str | None:
    if len(square.numbers) == len(part.order):
        return "".join(write_number(square.numbers[i]) for i in part.order)
    return next((word for word in part.fixed if part.fixed[word] == square), None)


def _word(part: Words, body: Body) -> Square:
    ahead = body.text[body.at : body.at + 8]
    for word in (ahead[:length] for length in range(len(ahead), 0, -1)):
        if word in part.fixed and body.skip(word):
            return part.fixed[word]
        if word in part.numbered and body.skip(word):
            ground, width = part.numbered[word]
            return Square(ground, body.hexadecimal(width))
    if not ahead:
        raise BadInput("the link is cut off: it ends before the clues do")
    raise BadInput(f"{ahead[0]!r}, at place {body.at + 1} of the body, starts no clue")


def _word_text(part: Words, square: Square) -> str | None:
    for word in (word for word in part.fixed if part.fixed[word] == square):
        return word
    for prefix, (ground, width) in part.numbered.items():
        if ground == square.ground and square.number is not None and 0 <= square.number < 16**width:
            return f"{prefix}{square.number:0{width}x}"
    return None
