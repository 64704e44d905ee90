"""Masyu. The loop passes every pearl: `o` is a white one and `@` a black one.

It goes straight through a white pearl, and turns in at least one of the two cells beside it.
It turns on a black pearl, and goes straight through both cells beside it.
"""

from pathlib import Path

from lemmata import (
    Automaton,
    Description,
    LoopKind,
    Violation,
    gadget_reduction,
    no_crossing,
    passes,
    read_gadget,
    turns,
    unvisited,
)

WHITE, BLACK = "o", "@"


def pearls_visited(board, loop):
    return unvisited((cell for cell in board.cells if board[cell].ground != "."), loop, "pearl")


def pearls_obeyed(board, loop):
    bends = [turns(before, after) for before, _, after in passes(loop)]
    for cell, (before, here, after) in zip(loop, passes(bends), strict=True):
        if board[cell].ground == WHITE and (here or not (before or after)):
            yield Violation("white", "go straight here, and turn in a cell beside it", (cell,))
        if board[cell].ground == BLACK and (not here or before or after):
            yield Violation("black", "turn here, and go straight in the cells beside it", (cell,))


# A state says what the loop did in the last cell, and whether a pearl there binds the next.
TURNED, STRAIGHT, MUST_TURN, MUST_GO_STRAIGHT = STATES = ("turned", "straight", "turn!", "go on!")


def step(state, visit):
    if state == (MUST_GO_STRAIGHT if visit.turns else MUST_TURN):
        return []
    just_turned = state in (TURNED, MUST_GO_STRAIGHT)
    if visit.square.ground == WHITE:
        return [] if visit.turns else [STRAIGHT if just_turned else MUST_TURN]
    if visit.square.ground == BLACK:
        return [MUST_GO_STRAIGHT] if visit.turns and not just_turned else []
    return [TURNED if visit.turns else STRAIGHT]


MASYU = LoopKind(
    "masyu",
    "Masyu",
    rules=(no_crossing, pearls_visited, pearls_obeyed),
    description=Description(
        automaton=lambda numbers: Automaton(STATES, step),
        must_visit=lambda square: square.ground != ".",
    ),
    grounds="." + WHITE + BLACK,
)

# lemmata gadget find examples/masyu.py --start examples/masyu-frame.txt --unique
TILE = Path(__file__).with_suffix(".gadget").read_text(encoding="utf-8")
REDUCTION = gadget_reduction(read_gadget(TILE, {MASYU.name: MASYU}))
