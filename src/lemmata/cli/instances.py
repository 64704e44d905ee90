"""The options and the pictures for an instance of a problem that is not a puzzle."""

from typing import TYPE_CHECKING, Annotated, Any

from lemmata.cli.common import option
from lemmata.deadlines import OUT_OF_TIME
from lemmata.library import library
from lemmata_checkers.errors import BadInput
from lemmata_checkers.puzzle import PuzzleKind

if TYPE_CHECKING:
    from lemmata.pictures.scene import Scene

GRAPH_FILES = (".g6", ".s6", ".col")

KOption = Annotated[int | None, option("--k K", "For a file that holds a graph but no k.")]
WitnessOption = Annotated[
    str | None, option("--witness TEXT|FILE", "What to judge, for a --problem.")
]


def problem_named(kind: str | None, files: list[str], **options: Any) -> str | None:
    """The name of the problem, or None for puzzles. A `.cnf` file is SAT unless said otherwise.

    The `options` are those that no puzzle takes.
    """
    if kind is None and all(file.lower().endswith(".cnf") for file in files):
        return "sat"
    if kind is None and files[0].lower().endswith(GRAPH_FILES):
        raise BadInput(f"{files[0]} holds a graph; name its problem, as in --problem 3-colouring")
    if kind is not None and not isinstance(library().find("problem", kind), PuzzleKind):
        return kind
    for name in (name for name, value in options.items() if value is not None):
        raise BadInput(f"--{name} goes with a --problem that is no puzzle")
    return None


def scene(file: str, name: str, k: int | None, solve: bool) -> tuple["Scene", bool]:
    """The picture of an instance, and whether a witness is drawn on it."""
    from lemmata.formats.instances import load_instance
    from lemmata.problems.showing import ShownInstance
    from lemmata.reductions import users_code

    problem = library().find("problem", name)
    with users_code(OUT_OF_TIME):
        instance = load_instance(problem, file, k)
        witness = _witness(problem, instance) if solve else None
        return ShownInstance(problem, instance, witness).scene, witness is not None


def reduction_scene(file: str, name: str, k: int | None, solve: bool) -> tuple["Scene", bool]:
    """The picture of an instance beside its image, and whether a solution is drawn on the image.

    Witnesses are drawn on both sides only where the reduction maps one to the other.
    """
    from lemmata.formats.instances import load_instance
    from lemmata.pictures.figures import ARROW, reduction_picture
    from lemmata.pictures.scene import beside
    from lemmata.problems.showing import ShownInstance
    from lemmata.reductions import reduce, users_code
    from lemmata_checkers.puzzle import Puzzle
    from lemmata_spec.hamiltonian import Source

    reduction = library().find("reduction", name)
    with users_code(OUT_OF_TIME):
        instance = load_instance(reduction.source, file, k)
    reduce(reduction, instance)
    with users_code(OUT_OF_TIME):
        image, witness, solution = reduction.on(instance), None, None
        if solve and reduction.forward:
            witness = _witness(image.source, instance)
            solution = None if witness is None else image.forward(witness)
        elif solve and (solution := _witness(image.target, image.built)) is not None:
            witness = image.back(solution) if reduction.back else None
        ends = (image.source, instance, witness), (image.target, image.built, solution)
        # A picture for a paper must not pass off a faulty map's work as a witness.
        if any(w is not None and problem.violations(x, w) for problem, x, w in ends):
            raise BadInput(f"the maps of {reduction.name} fail here; see `lemmata fuzz`")
        if isinstance(image.source, Source) and isinstance(image.built, Puzzle):
            return reduction_picture(instance, image.built, witness, solution), solution is not None
        left, right = (ShownInstance(*end).scene for end in ends)
    return beside([left, ARROW, right], f"{left.title}, beside its image"), solution is not None


def _witness(problem: Any, instance: Any) -> Any:
    from lemmata.solving import witnesses

    return next(witnesses(problem, instance, 1, library().files.deadline), None)
