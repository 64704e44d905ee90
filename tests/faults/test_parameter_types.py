"""Subclasses, overlapping unions and careless restrictions get a right verdict or a refusal."""

import json
from dataclasses import dataclass, make_dataclass
from enum import Enum, IntEnum, StrEnum
from fractions import Fraction
from itertools import chain, islice, product
from typing import Annotated, Literal, NamedTuple

import annotated_types as at
import numpy as np
import pytest
from hypothesis import strategies as st

from alone import alone, refutation
from lemmata import (
    BadInput,
    Between,
    Domain,
    Effort,
    GridGraph,
    Rejected,
    Sizes,
    audit,
    claim,
    verify,
)
from lemmata.auditing.cases import Cases
from lemmata.auditing.fixed_width import may_overflow
from lemmata.domains import domain_of
from lemmata.search.results import Status
from lemmata_checkers.codec import certificate, dump_as, load
from lemmata_spec.finite import every_case
from lemmata_spec.restrictions import restrictions

Bit = Annotated[int, Between(0, 1)]


def stated(annotation, holds=lambda x: True):
    def predicate(x: annotation) -> bool:
        return holds(x)

    return claim("test/typed")(predicate)


def values(annotation):
    return [case["x"] for case in every_case(stated(annotation))]


def verified(claim, type, **content):
    return verify(certificate(type, claim=claim.id) | content, {claim.id: claim})


class Tile:
    pass


@dataclass(frozen=True, slots=True)
class Wire(Tile):
    on: bool


@dataclass(frozen=True, slots=True)
class Inverter(Wire):
    broken: bool


@dataclass(frozen=True, slots=True)
class Sealed(Inverter):
    pass


@dataclass(frozen=True)
class Blank:
    pass


@dataclass(frozen=True)
class Marked(Blank):
    pass


class Colour(Enum):
    RED, BLUE = 1, 2


class Number(IntEnum):
    ONE = 1


class Word(StrEnum):
    WALL = "wall"


class Pair(NamedTuple):
    a: Bit
    b: Bit


class Palette(Enum):
    pass


class Greys(Palette):
    GREY = 1


@dataclass(frozen=True)
class Small:
    n: int

    def __post_init__(self):
        assert self.n < 2


@dataclass(frozen=True)
class Large:
    n: int


def test_a_base_class_stands_for_its_live_subclasses_at_any_depth():
    assert list(map(type, values(Tile))) == [Wire] * 2 + [Inverter] * 4 + [Sealed] * 4
    assert values(Palette) == [Greys.GREY]


def test_a_grandchild_is_a_counterexample_and_no_proof_passes_over_it():
    false = stated(Tile, lambda tile: not isinstance(tile, Sealed))
    assert refutation("exhaustive", false) == {"x": Sealed(False, False)}
    with pytest.raises(Rejected, match="fails in one of its cases"):
        verified(false, "every-case")


def test_a_class_with_slots_is_read_back_as_the_class_that_its_author_uses():
    true = stated(Tile, lambda tile: isinstance(tile, Wire))
    with pytest.raises(Rejected, match="holds in this case"):
        verified(true, "case", case={"x": {"on": False}}, holds=False)


def test_a_base_class_whose_subclass_was_defined_again_is_refused():
    base = type("Base", (), {})
    kept = [make_dataclass("Twin", [("on", bool)], bases=(base,)) for _ in range(2)]
    with pytest.raises(BadInput, match="several subclasses named Twin"):
        verified(stated(tuple[base]), "every-case")
    assert len(values(kept[0] | kept[1])) == 4


@pytest.mark.parametrize(("shape", "left_out"), [(Wire, "Inverter or Sealed"), (Blank, "Blank")])
def test_a_proof_names_the_classes_that_its_type_leaves_out(shape, left_out):
    true, words = stated(shape), f"no value is of the class {left_out}:"
    [finding] = audit(true, effort="quick", jobs=1, engines="exhaustive").findings
    assert words in finding.rests_on[0] and words in verified(true, "every-case")


TWINS = [make_dataclass("Twin", [("on", bool)]) for _ in range(2)]


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (Wire | Inverter, Inverter(True, True)),
        (Inverter | Sealed, Sealed(True, True)),
        (Tile | None, Sealed(True, True)),
        (list[Wire] | list[Inverter], [Inverter(True, True)]),
        (dict[int, Wire] | dict[int, Tile], {0: Sealed(True, True)}),
        (tuple[Bit, Bit] | Pair, Pair(0, 1)),
        (list[tuple[Bit, Bit]] | list[Pair], [Pair(0, 1)]),
        (str | Word, Word.WALL),
        (Bit | Number, Number.ONE),
        (Literal["RED", Colour.RED], Colour.RED),
        (Literal[Colour.RED, "RED"] | None, "RED"),
        (Small | Large, Large(5)),
        (TWINS[0] | TWINS[1], TWINS[1](True)),
    ],
    ids=repr,
)
def test_a_value_of_an_overlapping_union_is_read_back_as_it_was(annotation, value):
    again = load(annotation, json.loads(json.dumps(dump_as(annotation, value))))
    assert (type(again), repr(again)) == (type(value), repr(value))


def test_a_base_class_in_a_union_does_not_lift_the_restriction_on_its_subclass():
    admits = restrictions(Wire | Annotated[Inverter, lambda tile: tile.broken])
    assert [admits(Inverter(True, broken)) for broken in (False, True)] == [False, True]


def test_a_member_that_another_covers_still_counts_as_tried():
    [finding] = audit(stated(Tile | Sealed), effort="quick", jobs=1, engines="exhaustive").findings
    assert finding.verdict == "proved"


class Listed(Domain):
    largest = 3

    def __init__(self, make=lambda size: [size], admits=lambda value: True):
        self.make, self.test = make, admits

    def of_size(self, size):
        return self.make(size)

    def admits(self, value):
        return self.test(value)


def test_a_domain_that_gives_a_subclass_of_its_type_is_told_so():
    inverters = Annotated[Wire, Listed(lambda size: [Inverter(True, True)])]
    run = alone("exhaustive", stated(inverters, lambda tile: not tile.broken))
    assert (run.status, "write Wire | Inverter" in run.detail) == (Status.FAILED, True)


def forgetful(n):
    return True if n == 0 else None


@pytest.mark.parametrize(
    "mark",
    [Listed(admits=forgetful), at.Predicate(forgetful), at.Predicate(at.Not(forgetful))],
    ids=["Domain", "Predicate", "Not"],
)
def test_a_forgotten_return_in_a_restriction_is_no_refusal(mark):
    with pytest.raises(TypeError, match="returned NoneType, not True or False"):
        stated(list[Annotated[int, mark]]).evaluate({"x": [1]})


def test_a_restriction_cannot_change_the_case():
    emptying = Listed(admits=lambda numbers: numbers.clear() is None)
    assert stated(Annotated[list[int], emptying], bool).evaluate({"x": [1]})


def test_a_negated_predicate_admits_what_it_says():
    admits = restrictions(Annotated[int, at.Not(lambda n: n < 5)])
    assert (admits(4), admits(5)) == (False, True)


def test_a_range_holds_only_integers():
    halves = [Fraction(n, 2) for n in range(-1, 6)]
    for marks, wanted in {range(2): [0, 1], range(0, 10**12, 2): [0, 2]}.items():
        assert list(filter(restrictions(Annotated[Fraction, marks]), halves)) == wanted


def test_a_collection_with_two_item_types_is_refused():
    with pytest.raises(BadInput, match="give its item type"):
        domain_of(list[bool, int], Effort.QUICK)


@pytest.mark.parametrize("slip", [Colour, lambda n: Fraction("x" if n == 0 else "1")])
def test_an_error_that_a_library_raises_in_a_constructor_loses_no_case(slip):
    checked = {"__post_init__": lambda self: slip(self.n)}
    with pytest.raises(ValueError):
        values(make_dataclass("Slipping", [("n", Bit)], namespace=checked))
    guarded = make_dataclass("Guarded", [("n", Annotated[Bit, lambda n: n > 0])], namespace=checked)
    assert values(guarded) == [guarded(1)]


@pytest.mark.parametrize(
    ("annotation", "words"),
    [
        (list[Annotated[int, Listed()]], "each value of Listed is among those up to size 3"),
        (dict[bool, Annotated[int, Listed()] | None], "each value of Listed is among those"),
        (tuple[Annotated[int, st.integers()] | None, bool], "no value of a strategy listed"),
        (list[Annotated[int, Domain()] | None], "no value of Domain listed"),
    ],
)
def test_a_bound_says_where_a_domain_inside_a_container_ends(annotation, words):
    assert words in domain_of(annotation, Effort.QUICK).caveat


def test_no_sum_of_sizes_is_listed_past_the_end_of_a_domain():
    short = Listed()
    short.largest, short.cost = 4, 1

    @claim("test/sum")
    def summed(a: Annotated[int, short], b: int, c: int) -> bool:
        return True

    assert list(Cases(summed, Effort.QUICK).listings()) == [""]


def test_a_domain_that_gives_one_list_again_and_again_loses_no_value():
    def reused(size):
        bits = []
        for bits[:] in product((0, 1), repeat=size):
            yield bits

    levels = domain_of(tuple[Annotated[list[int], Listed(reused)]], Effort.QUICK).levels()
    listed = list(chain.from_iterable(level.items() for level in islice(levels, 2)))
    assert listed == [([],), ([0],), ([1],)]


def test_a_case_says_that_it_trusts_a_strategy_at_any_depth():
    false = stated(list[Annotated[int, st.integers(0, 5)]], lambda numbers: 9 not in numbers)
    assert "domain or strategy gives" in verified(false, "case", case={"x": [9]}, holds=False)


ONE_SHAPE = Annotated[GridGraph, Sizes(symbolic=(1, 2))]


@pytest.mark.parametrize(
    ("annotation", "holds"),
    [
        (list[ONE_SHAPE], lambda graphs: all(g.rows == 1 for g in graphs)),
        (ONE_SHAPE | None, lambda g: g is None or g.rows == 1),
        (int, lambda n: bool(np.array([n, 1]) @ np.array([n, 1]) > 0)),
    ],
    ids=["list", "union", "overflow"],
)
def test_crosshair_does_not_confirm_what_it_saw_a_part_of(annotation, holds):
    run = alone("crosshair", stated(annotation, holds), 30)
    assert run.status in (Status.NOT_RUN, Status.NOT_CONFIRMED)


def test_crosshair_says_that_two_lists_had_one_length():
    run = alone("crosshair", stated(tuple[list[int], list[int]], lambda p: len(p[0]) == len(p[1])))
    assert "the same for each" in run.detail


def test_numpy_is_seen_however_a_predicate_reaches_it():
    def importing(n):
        from numpy.linalg import norm

        return norm([n]) >= 0

    def using(thing):
        return lambda n: thing is not None

    reaching = [importing, *map(using, (np.int64(3), np.array, np.add, np.int32, np.dot))]
    assert all(may_overflow(stated(int, holds)) for holds in reaching)
    assert not may_overflow(stated(int, using(Fraction)))
