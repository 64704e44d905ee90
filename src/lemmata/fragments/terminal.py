"""What the check of a fragment or a set shows: in words, and as boards to draw."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lemmata.fragments.checking import FragmentResult
from lemmata.fragments.sets import SetResult
from lemmata.pictures.text import draw_puzzle, side_by_side
from lemmata_checkers.grid import Point
from lemmata_checkers.grids.fragment import Fragment, State
from lemmata_checkers.grids.kind import GridBoard, shown
from lemmata_checkers.grids.places import Marks, place_text
from lemmata_checkers.grids.sets import GadgetLayout
from lemmata_spec.fragments.gadget import shown as port_value, state_text

# A terminal shows no more than this. JSON has all of it.
SHOWN_STATES, SHOWN_CHANGES, SHOWN_SIDE = 64, 4, 70


class Exhibit(NamedTuple):
    """A board to be drawn once for each answer, with these places marked."""

    caption: str
    board: GridBoard
    answers: list[Marks | None]
    marks: list[Any]


def describe(result: FragmentResult | SetResult, name: str = "") -> str:
    lines = [f"{name}: " * bool(name) + heading(result)]
    if isinstance(result, FragmentResult) and result.verdict != "unknown":
        rows = table_rows(result)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["  " + "  ".join(map(str.rjust, row, widths)) for row in rows[: SHOWN_STATES + 1]]
        lines += [f"  and {len(rows) - 1 - SHOWN_STATES:,} more"] * (len(rows) > SHOWN_STATES + 1)
        lines += ["border:"] * bool(result.border) + [f"  {fact}" for fact in result.border]
    for exhibit in exhibits(result):
        lines.append(exhibit.caption)
        if max(exhibit.board.rows, exhibit.board.cols) <= SHOWN_SIDE:
            drawn = [draw_puzzle(exhibit.board, x, exhibit.marks) for x in exhibit.answers]  # type: ignore[arg-type]
            lines += [side_by_side(*drawn)] if exhibit.board.cols <= 12 else drawn
    first, *more = sentences(result)
    return "\n".join([*lines, f"{result.verdict}: {first}", *more])


def heading(result: FragmentResult | SetResult) -> str:
    if isinstance(result, SetResult):
        gadgets = result.gadgets
        names = ", ".join(member.fragment.name for member in gadgets.members)
        return f"a set of {gadgets.kind.title} gadgets, {gadgets.size}x{gadgets.size}: {names}"
    fragment = result.gadget.fragment
    size = "x".join(map(str, fragment.board.shape))
    return f"{fragment.name or 'a fragment'}, {fragment.kind.title}, {size}"


def table_rows(result: FragmentResult) -> list[list[str]]:
    rows = [[*(port.name for port in result.gadget.fragment.ports), "solutions"]]
    for state, count in result.table.items():
        rows.append([*(str(port_value(x)) for x in state), f"{count:,}" if count else "many"])
    return rows


def sentences(result: FragmentResult | SetResult) -> Iterator[str]:
    """What the verdict means, and then what it takes on trust."""
    if isinstance(result, SetResult):
        yield from _set_sentences(result)
    else:
        yield from _fragment_sentences(result)
    yield from result.rests_on


def _fragment_sentences(result: FragmentResult) -> Iterator[str]:
    gadget, change, fragment = result.gadget, result.change, result.gadget.fragment
    if result.verdict == "unknown":
        yield result.reason
        return
    if change:
        sizes = {
            "gained": change.gained,
            "lost": change.lost,
            "with another count": change.recounted,
        }
        parts = [f"{len(x)} state{'s' * (len(x) > 1)} {how}" for how, x in sizes.items() if x]
        parts += ["another border"] * bool(change.new_border or change.old_border)
        yield f"It is not as its file expects: {', '.join(parts)}."
        yield from (f"  the border was: {fact}" for fact in change.old_border)
        yield from (f"  the border is:  {fact}" for fact in change.new_border)
    elif fragment.open:
        yield "No board that holds the fragment has another state."
    else:
        yield "As a board of its own it has just these states, which says nothing of a larger one."
    if not change and gadget.expected is not None:
        yield f"The table is as its file expects{', with one solution a state' * gadget.unique}."
    if short := fragment.cut_short:
        places = " ".join(map(place_text, short[:8])) + " ..." * (len(short) > 8)
        yield f"The rules at {places} read unseen cells, so the table may be too large."
    if not (result.tabled.evidence or {}).get("every"):
        yield "The states are certified, but not the counts: the solutions are too many to list."


def _set_sentences(result: SetResult) -> Iterator[str]:
    tried = f"{result.fuzzed} layouts had just the solutions of their circuits."
    if result.fuzzed == 1:
        tried = "1 layout had just the solutions of its circuit."
    if result.verdict == "refuted":
        yield f"There is a layout in which {result.reason}."
    elif result.verdict == "unknown":
        yield f"It is not decided for every layout: {result.reason}."
        yield tried
    else:
        yield "In every layout, the solutions give exactly the consistent values of the ports" + (
            ", one to one." if result.unique else "."
        )
        yield tried + f" Then {result.reason}." * bool(result.reason)


def exhibits(result: FragmentResult | SetResult) -> list[Exhibit]:
    """A difference, drawn. The ports are marked."""
    if isinstance(result, SetResult):
        return [] if result.layout is None else [_failing(result, result.layout)]
    fragment, change, examples = result.gadget.fragment, result.change, result.tabled.examples

    def exhibit(words: str, state: State, most: int) -> Exhibit:
        answers = [fragment.marks(values) for values in examples[state][:most]]
        caption = f"{words}: {state_text(fragment, state)}".removesuffix(": ")
        return Exhibit(caption, fragment.board, [*answers], port_places(fragment))

    found = [exhibit("a state that is not expected", s, 1) for s in change.gained[:SHOWN_CHANGES]]
    for state, count in change.recounted[:SHOWN_CHANGES]:
        has = result.table[state] or "many"
        found.append(exhibit(f"a state with {has} solutions, not {count}", state, 2))
    if lost := "; ".join(state_text(fragment, state) for state in change.lost[:SHOWN_STATES]):
        found.append(
            Exhibit(f"no solution for: {lost}", fragment.board, [None], port_places(fragment))
        )
    return found


def _failing(result: SetResult, layout: GadgetLayout) -> Exhibit:
    values, lines = iter(result.state), ["a layout that fails, by slot:"]
    for slot, member in layout.placed.items():
        sides = zip(member.sides, values, strict=False)
        ports = "".join(f" {side.name}={port_value(value)}" for side, value in sides)
        lines += [f"  {slot} {member.fragment.name}{ports}"] * bool(ports or len(layout.placed) < 5)
    return Exhibit("\n".join(lines), layout.board, [result.solution], port_places(layout.fragment))


def port_places(fragment: Fragment) -> list[Any]:
    places = (p for port in fragment.ports if port.reads != "joined" for p in port.places)
    cells = (cell for place in places for cell in shown(place))
    return [Point(*x) if fragment.kind.on == "points" else x for x in cells]
