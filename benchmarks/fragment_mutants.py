"""Change each gadget of a set in one cell, in every way. No change that breaks a board may pass.

A mutant is checked as its file is, and then in its set. Each that keeps its table is also put into
whole boards, whose solutions are listed by the solver, judged by the plain rules, and compared with
the circuit.
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random

from lemmata import solutions
from lemmata.fragments.border import border_of
from lemmata.fragments.checking import difference
from lemmata.fragments.layouts import LayoutSearch
from lemmata.fragments.tables import table_of
from lemmata_checkers.errors import Undecided
from lemmata_checkers.grid import Cell
from lemmata_checkers.grids.sets import GadgetLayout, Member
from lemmata_checkers.grids.theorem import kept_and_obstacles
from lemmata_spec.fragments.reading import load_fragment, load_set

EXAMPLES = Path(__file__).parent.parent / "examples"


def mutants(fragment):
    kind, grid = fragment.kind, fragment.board.grid
    for (r, c), old in fragment.board.clues.items():
        for clue in (x for x in (*kind.symbols, *kind.numbers) if x != old):
            rows = (*grid[:r], (*grid[r][:c], clue, *grid[r][c + 1 :]), *grid[r + 1 :])
            yield replace(fragment, board=replace(fragment.board, grid=rows))


def poses(fragment):
    found = [fragment, fragment.mirrored()]
    for _ in range(6):
        found.append(found[-2].turned())
    return found


def caught_alone(gadget, mutant):
    tabled = table_of(mutant, certify=False)
    changed = replace(gadget, fragment=mutant, border=None)
    if difference(changed, tabled.counts, ()):
        return "table"
    return "border" if border_of(mutant, tabled) != gadget.border else ""


def passes_in_set(gadgets, original, mutant):
    members = (Member(mutant, m.table) if m.fragment == original else m for m in gadgets.members)
    try:
        return not any(kept_and_obstacles(replace(gadgets, members=tuple(members)))[1])
    except Undecided:
        return False


def layouts_round(gadgets, original):
    """For each state, a layout that has the gadget in that state, with another of it beside it."""
    search = cache(partial(LayoutSearch, gadgets, deadline=None))
    own = [member for member in gadgets.posed if member.fragment in poses(original)]
    for state in own[0].table:
        pins = {
            Cell(1, 1): [(m, state) for m in own],
            Cell(1, 2): [(m, s) for m in own for s in m.table],
        }
        yield search(3, 4, True, False).find(pins) or search(3, 3, True, False).find(
            {Cell(1, 1): pins[1, 1]}
        )


def breaks(layout, original, mutant, rng):
    pairs = list(zip(poses(original), poses(mutant), strict=True))

    def changed(member):
        fitting = [new for old, new in pairs if member and old == member.fragment]
        return Member(rng.choice(fitting), member.table) if fitting else member

    laid = GadgetLayout(tuple(tuple(map(changed, row)) for row in layout.slots))
    expected = Counter(dict(laid.consistent()))
    found = solutions(laid.board, expected.total() + 1)
    return Counter(map(laid.fragment.state, found)) != expected


def study(folder, names=(), share=1.0):
    """The number of mutants by what rejects them, if anything, and whether they break a board."""
    gadgets, tally, rng = load_set(folder / "set.gadget"), Counter(), Random(0)
    for name in names or [m.fragment.name for m in gadgets.members if m.sides]:
        gadget = load_fragment(folder / f"{name}.gadget")
        original = gadget.fragment
        layouts = list(layouts_round(gadgets, original))
        for mutant in (mutant for mutant in mutants(original) if rng.random() < share):
            caught = caught_alone(gadget, mutant)
            if caught == "table":
                tally[caught, "not tried"] += 1
                continue
            caught = caught or ("passes" if passes_in_set(gadgets, original, mutant) else "set")
            broken = any(breaks(layout, original, mutant, rng) for layout in layouts)
            tally[caught, "breaks a board" if broken else "breaks none"] += 1
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    for folder in parser.parse_args().folders or [EXAMPLES / "akari", EXAMPLES / "minesweeper"]:
        start, tally = time.process_time(), study(folder)
        print(f"{folder.name}: {tally.total():,} mutants, {time.process_time() - start:.0f} s")
        for (caught, outcome), count in sorted(tally.items()):
            print(f"  {caught:8}{outcome:16}{count:6,}", flush=True)
