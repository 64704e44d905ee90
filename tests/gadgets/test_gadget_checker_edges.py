"""Corners of the gadget checker that no whole proof in the other tests passes through."""

from dataclasses import FrozenInstanceError

import pytest
from gadget_kinds import tile_set

from lemmata_checkers.encoding.formula import TRUE
from lemmata_checkers.errors import Rejected
from lemmata_checkers.gadgets import TileTheorem, check_gadget
from lemmata_checkers.gadgets.automaton import TileAutomaton
from lemmata_checkers.gadgets.facts import CENTRE, Event, Facts, Goal
from lemmata_checkers.gadgets.window import Window
from lemmata_checkers.grid import Cell
from lemmata_checkers.tiles import Pose
from lemmata_proofs import gadget_proofs

TEE = tile_set("maze", "### .s. #.#")


def window(more=None):
    return Window(Facts(TEE, 30), {CENTRE: Pose(), **(more or {})}, labelled=True)


def test_a_theorem_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        TileTheorem(TEE, frozenset(), False).complete = True


def test_each_ring_of_a_certificate_is_checked():
    data = gadget_proofs.stored("waterwalk")
    next(item for item in data["arguments"][0] if isinstance(item, dict))["rings"].append([])
    with pytest.raises(Rejected, match="no closed loop"):
        check_gadget(data)


def test_a_long_stay_of_one_cell_can_still_end():
    automaton = TileAutomaton(tile_set("remlen", "aaa bbb bbb a=1", merges="none"), 0)
    copy = len(automaton.names) + automaton.names.index(1)
    assert any(relation[copy] for (*_, wall), relation in automaton.relaxed.items() if wall)


def test_a_barred_cell_is_never_visited():
    assert window().suppose(Goal(0, Event.USES, cells=(Cell(0, 0),)), []) == [[-TRUE, -TRUE]]


def test_only_the_ends_of_a_way_through_count():
    ends, whole = (Cell(1, 0), Cell(1, 2)), (Cell(1, 0), Cell(1, 1), Cell(1, 2))
    first, second = (window().suppose(Goal(0, Event.PASSES, cells=c), []) for c in (ends, whole))
    assert first == second


def test_a_dead_end_at_the_border_is_not_visited():
    closed = window(more={Cell(0, -1): None})
    assert (-closed.visited[Cell(1, 0)],) in closed.clauses


def test_labelling_looks_at_the_clock_for_each_cell(monkeypatch):
    looks = []
    monkeypatch.setattr(Window, "check_room", lambda self, more=0: looks.append(more))
    built = window()
    assert looks.count(0) >= len(built.squares)
