"""The gadget commands for gadgets with ports: parts of `check` and `find`, and `compose`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lemmata.cli.common import (
    JsonOption,
    check_target,
    kind_given,
    option,
    print_json,
    save_certificate,
)
from lemmata.cli.gadget_files import check_new, write_new
from lemmata.cli.puzzles import KindOption
from lemmata.effort import Effort
from lemmata.exits import Exit
from lemmata_checkers.errors import BadInput

if TYPE_CHECKING:
    from lemmata.fragments.finding import FragmentSearch

app = typer.Typer()

PortOption = Annotated[
    list[str] | None, option("--port NAME=ROW,COL", "A port of a fragment. Repeat for each.")
]
ExpectOption = Annotated[
    list[str] | None, option("--expect FORMULA", "What the ports do, as in 'c = a or b'.")
]


def search(
    kind: str,
    box: str | None,
    start: str | None,
    ports: list[str],
    formulas: list[str],
    *,
    unique: bool,
    clues: str | None,
    effort: Effort,
    seed: int,
    timeout: float | None,
) -> "FragmentSearch":
    from lemmata.deadlines import deadline_after
    from lemmata.fragments.finding import find_fragment
    from lemmata.fragments.inputs import read_clues, sketch
    from lemmata.fragments.running import rules_of

    deadline = deadline_after(timeout)
    wanted, undecided = sketch(kind_given(kind), box, start, ports, formulas)
    puzzle = wanted.fragment.kind
    alphabet = None if clues is None else read_clues(puzzle, clues)
    wanted = replace(
        wanted,
        fragment=replace(wanted.fragment, name=wanted.name or "found"),
        unique=wanted.unique or unique,
        note=wanted.note or "Found by search.",
    )
    with rules_of(puzzle, deadline):
        return find_fragment(wanted, undecided, alphabet, effort, seed, deadline)


def report(
    search: "FragmentSearch", as_json: bool, output: Path | None, certificate: Path | None
) -> Exit:
    """A find is printed as a gadget file, so that it can be piped."""
    from lemmata_spec.fragments.writing import write_fragment

    found = search.found
    text = write_fragment(found.recorded) if found else "\n".join([*_nothing_found(search), ""])
    if as_json:
        print_json(search.to_json())
    else:
        trusted = "".join(f"// {sentence}\n" for sentence in found.rests_on) if found else ""
        print(text + trusted, end="", flush=True)
    if found is None:
        return Exit.UNDECIDED
    if output:
        write_new(output, text)
    save_certificate(certificate, found.certificate)
    return Exit.OK


def _nothing_found(search: "FragmentSearch") -> Iterator[str]:
    from lemmata.fragments.preconditions import taken_on_trust

    if not search.complete:
        yield f"None found: {search.reason}. Try another --seed, a higher --effort, or a --start."
        return
    clues, reason = " ".join(map(str, search.clues)), f": {search.reason}" * bool(search.reason)
    yield f"None found: the search was complete for undecided cells that hold {clues}{reason}."
    if search.left_out:
        yield f"That leaves out the clues {' '.join(search.left_out)}, which --clues can add."
    yield "This rests on the search, and has no certificate."
    yield from taken_on_trust(search.kind)


@app.command()
def compose(
    layout: Annotated[str, typer.Argument(metavar="LAYOUT", help="A layout file, or -.")],
    board: Annotated[bool, option("--board", "Give a whole board, and not a gadget file.")] = False,
    output: Annotated[Path | None, option("--output -o FILE", "Write to this new file.")] = None,
    kind: KindOption = None,
    as_json: JsonOption = False,
) -> None:
    """Lay gadgets out as a layout file says, to get one gadget or a board."""
    from lemmata.formats import link, sources
    from lemmata.fragments.inputs import from_file
    from lemmata_checkers.grids.text import write_grid
    from lemmata_spec.fragments.gadget import PortGadget
    from lemmata_spec.fragments.grid_forms import as_puzzle
    from lemmata_spec.fragments.writing import write_fragment

    check_target("--output", output, layout, kind)
    check_new(output)
    own, source = kind_given(kind), sources.text_of(layout)
    gadget = sources.named(layout, lambda text: from_file(layout, text, own), source).gadget
    if not isinstance(gadget, PortGadget):
        raise BadInput(f"{sources.short_name(layout)}: this is a set, and not a layout")
    grid = gadget.fragment.board
    url, text = None, write_fragment(gadget)
    if board:
        url = link(as_puzzle(grid))
        text = f"{url}\n" if url else write_grid(grid)
    if output:
        write_new(output, text)
    if as_json:
        forms = {"url": url, "ascii": write_grid(grid), "gadget": write_fragment(gadget)}
        print_json({"kind": grid.kind.name, **forms})
    elif not output:
        print(text, end="")
