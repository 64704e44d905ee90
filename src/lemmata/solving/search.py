"""One solution after another: solve, object to what is in pieces, and solve again."""

from collections.abc import Iterator

from lemmata.solving.lemmas import Lemma, LoopReader, SlantReader
from lemmata.solving.sat import Solver
from lemmata_checkers.encoding import encode
from lemmata_checkers.encoding.slant import SlantEncoding
from lemmata_checkers.errors import BadInput
from lemmata_checkers.puzzles import Drawing, Puzzle


class Search:
    def __init__(self, puzzle: Puzzle, deadline: float | None) -> None:
        self.puzzle, self.deadline = puzzle, deadline
        self.encoding = encoding = encode(puzzle, deadline)
        self.reader = (
            SlantReader(encoding) if isinstance(encoding, SlantEncoding) else LoopReader(encoding)
        )
        self.lemmas: list[Lemma] = []

    def solutions(self, conflicts: int | None = None) -> Iterator[Drawing]:
        encoding, reader = self.encoding, self.reader
        with Solver(encoding.clauses, self.deadline, conflicts) as solver:
            solver.prefer(reader.hopes)
            held_back = True
            while solver.satisfiable():
                model = solver.model()
                # A variable that no clause mentions is left out of the model.
                model += range(-len(model), -encoding.variables - 1, -1)
                if lemmas := reader.objections(model):
                    self.lemmas += lemmas
                    solver.spend(len(lemmas))
                    solver.add(map(encoding.lemma, lemmas))
                    continue
                drawing: Drawing = reader.drawing(model)
                if not (faults := self.puzzle.violations(drawing)):
                    yield drawing
                    solver.add([reader.blocking(model)])
                elif held_back:
                    solver.add(encoding.one_label_each)
                    held_back = False
                else:
                    raise BadInput(
                        f"the description of {self.puzzle.name} allows what its rules forbid: "
                        f"{faults[0].message}"
                    )
