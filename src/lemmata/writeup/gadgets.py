"""The section on a proved gadget: tiles, a fragment with ports, or a set of fragments."""

from collections.abc import Iterator
from contextlib import suppress

from lemmata.fragments import terminal
from lemmata.fragments.checking import FragmentResult
from lemmata.fragments.running import PortResult
from lemmata.gadgets import Checked
from lemmata.gadgets.judging import SET_ON_PAPER
from lemmata.pictures.figures import picture
from lemmata.pictures.scene import Scene, captioned, in_rows, stacked
from lemmata.pictures.tiles import IN_A_ROW, route_scenes, tile_scene
from lemmata.writeup.latex import Section, Statement
from lemmata_checkers.errors import BadInput
from lemmata_proofs.gadget_proofs import ON_PAPER
from lemmata_spec.fragments.gadget import state_text
from lemmata_spec.tiles.composing import gadget_reduction

CERTIFIED = "This is shown by a certificate, which covers boards of every size."
ALONE = "This is shown by a certificate. It says nothing of a larger board that holds the fragment."
BORDER = (
    "Apart from its ports, the fragment meets the rest of a board as follows. A place is given by "
    "its row and column, from 0 at the fragment's top left, and two dots stand for a run of places."
)
RULES = "The rules of {}, as they are stated to Lemmata, are those of the puzzle."
LAYOUT = (
    "Every graph of the source class either has no Hamiltonian cycle for a plain reason, or can be "
    "laid in polynomial time so that the tiles join along exactly its edges."
)
IN_A_FIGURE = 3 * IN_A_ROW


def of_tiles(checked: Checked, command: str) -> Section:
    result, tiles = checked.result, checked.result.tiles
    title = tiles.kind.title
    statements = [Statement("Theorem", result.reason, CERTIFIED)]
    assumptions = [RULES.format(title), ON_PAPER, *result.rests_on]
    if checked.provenance == "reconstructed":
        assumptions.append(
            "The tiles were reconstructed from a paper's text, and may not be its own."
        )
    with suppress(BadInput):  # the tiles may not cover every sort of vertex
        source = gadget_reduction(checked.tabled).source
        keeps = "the number of solutions" if result.unique else "whether there is a solution"
        text = f"Laying these tiles reduces Hamiltonian cycle in {source.title} to {title}"
        basis = "This step is not checked. It follows from the theorem and the assumptions below."
        statements.append(Statement("Corollary", f"{text}, and keeps {keeps}.", basis))
        assumptions.append(LAYOUT)
        if source.known:
            assumptions.append(f"For hardness: {source.known}")
    figures: list[tuple[Scene, str]] = []
    for index, tile in enumerate(tiles.tiles):
        name = f"Tile {index + 1}" if len(tiles.tiles) > 1 else "The tile"
        paths = (captioned(s, ends) for ends, s in route_scenes(tiles, index, result.routes))
        scenes = [captioned(tile_scene(tile), "the tile"), *paths]
        figures += _figures(scenes, f"{name}, and its paths from exit to exit.")
    return Section(
        f"{'Tiles' if len(tiles.tiles) > 1 else 'A tile'} for {title}",
        statements,
        figures,
        [("Exits", "Paths"), *result.paths.items()],
        "The number of paths between each pair of exits, which go by their sides.",
        assumptions,
        result.certificate,
        [command],
    )


def of_ports(result: PortResult, established: str, command: str) -> Section:
    """`established` is what the trusted code says of the certificate."""
    if isinstance(result, FragmentResult):
        return _of_fragment(result, established, command)
    kind, members = result.gadgets.kind, result.gadgets.members
    scenes = [picture(m.fragment, caption=m.fragment.name) for m in members]
    # The trusted sentence goes on with each member's table, which is better set as a list.
    theorem = established.partition(": ")[0]
    ways = ", each in just one way" if result.unique else ""
    basis = f"{CERTIFIED} These are the values that the ports of each gadget allow{ways}:"
    points = [
        f"{m.fragment.name}: {'; '.join(state_text(m.fragment, s) or 'no port' for s in m.table)}."
        for m in members
    ]
    return Section(
        f"Gadgets for {kind.title}",
        [Statement("Theorem", f"{theorem}.", basis, points)],
        list(_figures(scenes, "The gadgets and their ports.")),
        [],
        "",
        [RULES.format(kind.title), SET_ON_PAPER, *result.rests_on],
        result.certificate,
        [command],
    )


def _of_fragment(result: FragmentResult, established: str, command: str) -> Section:
    part, name = result.gadget.fragment, result.gadget.name
    scenes = [picture(part, caption="the ports")] + [
        picture(part, part.marks(examples[0]), caption=state_text(part, state))
        for state, examples in result.tabled.examples.items()
    ]
    basis = CERTIFIED if part.open else ALONE
    points = [f"{fact[0].upper()}{fact[1:]}." for fact in result.border]
    return Section(
        f"A gadget for {part.kind.title}" + (f": {name}" if name else ""),
        [Statement("Theorem", established, f"{basis} {BORDER}" if points else basis, points)],
        list(_figures(scenes, "The fragment, and a local solution for each state.")),
        terminal.table_rows(result),
        "The states that the ports can take, and the number of local solutions of each.",
        [RULES.format(part.kind.title), *result.rests_on],
        result.certificate,
        [command],
    )


def _figures(scenes: list[Scene], caption: str) -> Iterator[tuple[Scene, str]]:
    for start in range(0, len(scenes), IN_A_FIGURE):
        rows = in_rows(scenes[start : start + IN_A_FIGURE], IN_A_ROW, 0.4)
        yield stacked(rows, caption), f"{caption} Continued." if start else caption
