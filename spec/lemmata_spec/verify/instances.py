"""Certificates about the witnesses of one instance, and about gadgets."""

from typing import Any

from lemmata_checkers import gadgets, matroids
from lemmata_checkers.certificates import (
    BY_CANDIDATES,
    check_complete,
    check_witnesses,
    load_witnesses,
)
from lemmata_checkers.codec import load
from lemmata_checkers.errors import Rejected
from lemmata_checkers.problem import Problem
from lemmata_checkers.puzzle import Puzzle
from lemmata_checkers.puzzles.slant import Slant
from lemmata_checkers.tiles import Composition
from lemmata_spec.library import Library
from lemmata_spec.reduction import instances_of
from lemmata_spec.tiles.refutation import check_gadget_refutation
from lemmata_spec.verify.wording import exactly, named, proviso


def solution(library: Library, puzzle: Any, solution: Any) -> str:
    board = _puzzle(library, puzzle)
    check_witnesses(board.problem, board, load_witnesses(board.problem, board, [solution]))
    title = board.problem.describe(board)
    return f"The {title} has a solution: the one given. There may be others."


def solutions(library: Library, puzzle: Any, solutions: Any, complete: Any) -> str:
    board = _puzzle(library, puzzle)
    return _listed(board.problem, board, solutions, complete)


def witnesses(library: Library, problem: Any, instance: Any, witnesses: Any, complete: Any) -> str:
    problems = library.named("problem")
    stated = named(problems, problem, "problem")
    value = load(stated.instance, instance, problems)
    if not instances_of(stated)(value):
        raise Rejected(f"that is no instance of {stated.title}")
    return _listed(stated, value, witnesses, complete)


def min_max(library: Library, puzzle: Any, witness: Any) -> str:
    return matroids.check_min_max(load(Slant, puzzle), load(frozenset[matroids.Element], witness))


def gadget(library: Library, **fields: Any) -> str:
    theorem = gadgets.check_gadget(fields, library.named("problem"))
    return f"{theorem}{proviso(theorem.tiles.kind)}"


def gadget_refutation(library: Library, **fields: Any) -> str:
    kinds = library.named("problem")
    sentence = check_gadget_refutation(fields, kinds)
    if fields["cycle"] is None:
        return sentence
    return sentence + proviso(load(Composition, fields["composition"], kinds).tiles.kind)


def _puzzle(library: Library, data: Any) -> Puzzle:
    kinds = library.named("problem")
    if type(data) is dict and "kind" in data:
        named(kinds, data["kind"], "kind of puzzle")
    puzzle: Puzzle = load(Puzzle, data, kinds)
    return puzzle


def _listed(problem: Problem, instance: Any, data: Any, complete: Any) -> str:
    found = load_witnesses(problem, instance, data)
    has = exactly(len(found), problem.witness_noun, complete is not None)
    sentence = f"The {problem.describe(instance)} has {has}."
    if complete is None:
        if not found:
            raise Rejected(f"it gives no {problem.witness_noun}, and no proof that there is none")
        check_witnesses(problem, instance, found)
        return sentence
    check_complete(problem, instance, found, complete)
    return sentence + proviso(problem, complete != BY_CANDIDATES)
