import itertools
import sys
from importlib import import_module, invalidate_caches

import pytest

from lemmata_proofs import gadget_proofs, pins
from lemmata_proofs.fingerprints import fingerprint
from lemmata_spec.claims import claim
from lemmata_spec.papers import CLAIMS

HELPERS = '''
from dataclasses import dataclass
from functools import cache, cached_property

LIMITS = {"most": frozenset({"three", "four"})}

@dataclass(frozen=True)
class Box:
    width: int
    label: str = "box"

    def __post_init__(self):
        if self.width < 0:
            raise ValueError("too thin")

    @cached_property
    def area(self) -> int:
        return self.width * 2

    def unused(self):
        return 1

def scaled(by):
    return lambda n: n * by

triple = scaled(3)

@cache
def small(n: int, slack=0) -> bool:
    """A docstring."""
    from deeper import floor
    return floor(n) + slack < len(LIMITS["most"])  # a comment
'''
PAPER = '''
from typing import Annotated
from lemmata_spec.restrictions import Between, Sizes
from lemmata_spec.claims import claim
from helpers import Box, small, triple

@claim("toy/one", place="here", weight=1)
def one(box: Annotated[Box, Sizes(sampled=(2, 2))], n: Annotated[int, Between(1)]) -> bool:
    """The statement."""
    return small(box.area) or triple(n) > 0
'''
FILES = {"helpers": HELPERS, "paper": PAPER, "deeper": "def floor(n):\n    return n // 1\n"}


@pytest.fixture
def pin(monkeypatch, tmp_path):
    """The pin of the toy claim after some edits, with some of its helpers compared."""
    copies = itertools.count()

    def after(*edits, compared=()):
        folder = tmp_path / str(next(copies))
        folder.mkdir()
        assert all(any(old in text for text in FILES.values()) for old, _ in edits)
        for name, text in FILES.items():
            for old, new in edits:
                text = text.replace(old, new)
            (folder / f"{name}.py").write_text(text)
        monkeypatch.syspath_prepend(folder)
        invalidate_caches()
        try:
            helpers = [getattr(import_module("helpers"), name) for name in compared]
            return fingerprint(import_module("paper").one, helpers)
        finally:
            for name in FILES:
                sys.modules.pop(name, None)

    return after


@pytest.mark.parametrize(
    "edit",
    [
        ("> 0", "> 1"),
        ("n // 1", "n // 2"),
        ('"four"', '"five"'),
        ("self.width * 2", "self.width * 3"),
        ("self.width < 0", "self.width < -1"),
        ("scaled(3)", "scaled(4)"),
        ("slack=0", "slack=1"),
        ("Between(1)", "Between(0)"),
        ("weight=1", "exists=True"),
    ],
)
def test_an_edit_to_anything_that_the_predicate_reaches_changes_its_pin(pin, edit):
    assert pin(edit) != pin()


@pytest.mark.parametrize(
    "edits",
    [
        [("A docstring.", "Another."), ("a comment", "another"), ("The statement.", "Another.")],
        [("n: int, slack", "n: float, slack"), ("(self) -> int", "(self)")],
        [("(2, 2)", "(3, 3)"), ("weight=1", "weight=2, note='x'"), ('"here"', '"there"')],
        [("Annotated[Box, Sizes(sampled=(2, 2))]", "Box")],
        [("return 1", "return 2"), ('"box"', '"crate"'), ("too thin", "negative")],
        [("small", "little"), ("LIMITS", "BOUNDS")],
        [
            ("return small", "return helpers.small"),
            ("from helpers", "import helpers\nfrom helpers"),
        ],
        [
            ("    from deeper import floor\n", ""),
            ("triple = ", "def floor(n): return n // 1\ntriple = "),
        ],
    ],
)
def test_wording_search_sizes_names_and_moves_do_not(pin, edits):
    assert pin(*edits) == pin()


def test_what_is_compared_on_every_run_needs_no_pin(pin):
    before = pin(compared=["small"])
    assert pin(("n // 1", "n // 2"), compared=["small"]) == before
    assert pin(("scaled(3)", "scaled(4)"), compared=["small"]) != before


SEEN = {}


def doubled(n):
    SEEN[n] = SEEN.get(n, 2 * n)
    return SEEN[n]


def test_what_a_function_remembers_does_not_change_a_pin():
    @claim("toy/two")
    def even(n: int) -> bool:
        return doubled(n) % 2 == 0

    before = fingerprint(even)
    assert even.evaluate({"n": 3}) and SEEN
    assert fingerprint(even) == before


def test_each_gadget_pin_is_that_of_the_predicate_as_it_stands():
    certified = filter(gadget_proofs.has_gadget_proof, CLAIMS.values())
    now = {each.id: gadget_proofs.pin(each) for each in certified}
    assert now == pins.read(pins.GADGETS), "reread the claim, then `python -m lemmata_proofs pin`"


def test_renewing_mends_a_file_with_a_merge_conflict(monkeypatch, tmp_path):
    monkeypatch.setattr(pins, "FOLDER", tmp_path)
    (tmp_path / "toy.json").write_text("<<<<<<< ours\n")
    (tmp_path / "gone.json").write_text("{}")
    assert pins.renew({"toy": {"toy/one": "1"}}) == ["toy/one"]
    assert pins.of_fronts() == {"toy": {"toy/one": "1"}}
