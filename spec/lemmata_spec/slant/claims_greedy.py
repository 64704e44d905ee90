"""Section 3 of the Slant paper, as far as Corollary 3.3, claim by claim."""

from typing import Annotated

from lemmata_checkers.puzzles import solves
from lemmata_checkers.puzzles.slant import Slant, diagonals
from lemmata_spec.claims import assume, claim
from lemmata_spec.restrictions import Sizes
from lemmata_spec.slant import pictures
from lemmata_spec.slant.cases import (
    ANY_CLUES,
    NO_CLUES,
    BoardWithChoices,
    BoardWithWitness,
    Clues,
    Filling,
    PartialBoard,
    full,
)
from lemmata_spec.slant.definitions import (
    acyclic,
    empty_cells,
    fillings,
    joined_by,
    on_boundary,
    other,
    points,
    star,
)
from lemmata_spec.slant.greedy import forcing, greedy, overfull, solve_forced
from lemmata_spec.slant.sparse import clues_are_filled

Acyclic = Annotated[PartialBoard, NO_CLUES, Filling.ACYCLIC]
Clued = Annotated[PartialBoard, ANY_CLUES, Filling.ACYCLIC]


@claim("slant/other-diagonal", place="Proof 3.2", uses=["slant/parity"], weight=3.5)
def other_diagonal(p: Acyclic) -> bool:
    """On a partly filled board with no cycle, if one diagonal of an empty cell closes a cycle, the
    other does not."""
    forest = joined_by(p.diagonals)
    free = (d for cell in empty_cells(p.board, p.diagonals) for d in diagonals(cell))
    closing = [(a, b) for a, b in free if forest.root(a) == forest.root(b)]
    assume(closing)
    return all(acyclic([*p.diagonals, other(diagonal)]) for diagonal in closing)


@claim(
    "slant/thm-3.1",
    place="Theorem 3.1",
    uses=["slant/other-diagonal"],
    weight=0.5,
    main=True,
    brief="boards with no clue fill greedily",
)
def thm_3_1(p: Annotated[BoardWithChoices, NO_CLUES, Filling.ACYCLIC]) -> bool:
    """A partly filled board with no clue and no cycle extends to a solution. Take the empty cells
    in any order, and in each draw either diagonal, or the other if that one closes a cycle."""
    assume(p.is_complete())
    found = greedy(p.board, p.diagonals, p.choices)
    return p.diagonals <= found and solves(p.board, found)


@claim(
    "slant/extension",
    place="Theorem 3.1",
    note="With one order for each board, the search reaches larger boards than for slant/thm-3.1.",
    weight=0.5,
)
def extension(p: Acyclic) -> bool:
    """A partly filled board with no clue and no cycle extends to a solution, if the empty cells are
    taken in reading order."""
    found = greedy(p.board, p.diagonals)
    return p.diagonals <= found and solves(p.board, found)


@claim(
    "slant/filled-clues",
    place="After Theorem 3.1",
    uses=["slant/thm-3.1"],
    erratum='The paper says that "there is no difference between a partially-filled board with no '
    'vertex constraints, and one whose vertex constraints all have their incident cells filled". '
    "The filled cells may break a clue, and then no extension mends it. The clues must be "
    "satisfied as well. Theorem 3.1 itself is not affected.",
    draw=pictures.marked_clues,
)
def filled_clues(p: Clued) -> bool:
    """A partly filled board with no cycle extends to a solution if the cells round every clue are
    filled."""
    assume(clues_are_filled(p.board, p.diagonals))
    # Every extension gives these clues the same degrees, so one stands for all.
    return solves(p.board, greedy(p.board, p.diagonals))


@claim("slant/filled-clues-repaired", place="After Theorem 3.1", uses=["slant/thm-3.1"])
def filled_clues_repaired(p: Annotated[PartialBoard, Filling.SETTLED]) -> bool:
    """A partly filled board with no cycle extends to a solution if the cells round every clue are
    filled, and satisfy it."""
    found = greedy(p.board, p.diagonals)
    return p.diagonals <= found and solves(p.board, found)


@claim("slant/clues-block", place="After Theorem 3.1", exists=True)
def clues_block(p: Annotated[Clued, Sizes(sampled=(3, 3))]) -> bool:
    """Some partly filled board with clues and no cycle extends to no solution, though it would for
    each of its clues alone."""
    filled = list(fillings(p.board, p.diagonals))
    alone = [Slant(p.board.rows, p.board.cols, {at: k}) for at, k in p.board.clues.items()]
    each = all(any(solves(board, drawing) for drawing in filled) for board in alone)
    return each and not any(solves(p.board, drawing) for drawing in filled)


@claim("slant/zero-on-boundary", place="Proof 3.4", weight=0.15)
def zero_on_boundary(board: Annotated[Slant, NO_CLUES]) -> bool:
    """The diagonals that a 0 forces form a cycle exactly if it is not on the boundary."""
    return all(
        acyclic(map(other, star(board, point))) == on_boundary(board, point)
        for point in points(board)
    )


ZeroFour = Annotated[BoardWithWitness, Clues(lambda board, point: (0, 4))]
Extended = Annotated[
    BoardWithWitness, Clues(lambda board, point: sorted({0, full(board, point), 4}))
]
SideOnes = Annotated[
    BoardWithWitness, Clues(lambda board, point: (0, 1) if on_boundary(board, point) else ())
]


@claim(
    "slant/cor-3.3-forcing",
    place="Proof 3.4",
    uses=["slant/filled-clues", "slant/zero-on-boundary"],
    caution="A 4 on the boundary has fewer than four cells, and the proof fairly counts that as a "
    "conflict. An algorithm must test for it, since the diagonals that it forces contradict "
    "nothing.",
    draw=pictures.forced_diagonals,
)
def cor_3_3_forcing(p: ZeroFour) -> bool:
    """If every clue is 0 or 4, drawing the diagonals that they force and then applying Theorem 3.1
    solves the board, unless two of those diagonals share a cell or they form a cycle. Then it has
    no solution."""
    return p.agrees_with(forcing(p.board))


@claim(
    "slant/cor-3.3-forcing-repaired",
    place="Proof 3.4",
    uses=["slant/filled-clues-repaired", "slant/zero-on-boundary"],
    weight=0.25,
)
def cor_3_3_forcing_repaired(p: ZeroFour) -> bool:
    """Drawing the forced diagonals and then applying Theorem 3.1 decides each board whose clues are
    all 0 or 4, if no 4 lies on the boundary."""
    assume(not overfull(p.board))
    return p.agrees_with(forcing(p.board))


@claim(
    "slant/cor-3.3",
    place="Corollary 3.3",
    uses=["slant/cor-3.3-forcing"],
    weight=2.05,
    main=True,
    brief="forcing decides 0s and 4s",
    note="The running time is not checked.",
)
def cor_3_3(p: ZeroFour) -> bool:
    """This decides every board whose clues are all 0 or 4: reject a clue above its number of cells,
    draw the forced diagonals, reject a conflict or a cycle, and apply Theorem 3.1."""
    return p.agrees_with(solve_forced(p.board))


@claim("slant/cor-3.3-extended", place="After Corollary 3.3", uses=["slant/cor-3.3"], weight=1.2)
def cor_3_3_extended(p: Extended) -> bool:
    """The algorithm of Corollary 3.3 also decides boards with 2s on a side and 1s in a corner."""
    return p.agrees_with(solve_forced(p.board))


@claim("slant/cor-3.3-side-ones", place="ours", exists=True)
def cor_3_3_side_ones(p: SideOnes) -> bool:
    """Corollary 3.3 does not extend to 1s on a side: drawing the forced diagonals and then applying
    Theorem 3.1 gets some such board wrong."""
    return not p.agrees_with(forcing(p.board))
