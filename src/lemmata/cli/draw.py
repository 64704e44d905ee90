"""`lemmata draw`."""

from pathlib import Path
from typing import Annotated

import typer

from lemmata.cli import instances
from lemmata.cli.common import TimeoutOption, check_target, complain, kind_given, option
from lemmata.cli.puzzles import KindOption
from lemmata.deadlines import OUT_OF_TIME
from lemmata_checkers.errors import BadInput

app = typer.Typer()


@app.command()
def draw(
    thing: Annotated[
        str,
        typer.Argument(
            metavar="THING", help="A puzzle, a graph file, a gadget file or a shipped gadget."
        ),
    ],
    output: Annotated[Path, option("--output -o FILE", "A .svg file, or .tex for TikZ.")],
    solve: Annotated[bool, option("--solve", "Draw a solution, or a Hamiltonian cycle.")] = False,
    bare: Annotated[
        bool, option("--bare", "Leave out a file's answer, or a gadget's paths.")
    ] = False,
    reduction: Annotated[
        str | None, option("--reduction NAME|FILE.py:NAME", "Draw the instance beside its image.")
    ] = None,
    caption: Annotated[str, option("--caption TEXT", "A line under the picture.")] = "",
    kind: KindOption = None,
    k: instances.KOption = None,
    timeout: TimeoutOption = None,
) -> None:
    """Draw a puzzle, a graph, a gadget or an instance of a --problem as SVG or TikZ."""
    from lemmata.files import has_content, write_text
    from lemmata.kinds import rests_on
    from lemmata.library import job
    from lemmata.pictures import subjects
    from lemmata.pictures.scene import captioned, is_our_picture
    from lemmata_checkers.board import Board

    suffix = output.suffix.lower()
    if suffix not in (".svg", ".tex"):
        raise BadInput(f"{output}: the name of the picture must end in .svg or .tex")
    check_target("--output", output, thing)
    if has_content(output) and not is_our_picture(output.read_bytes()):
        raise BadInput(f"--output would overwrite {output}, which Lemmata did not draw")
    if solve and bare:
        raise BadInput("--solve draws an answer and --bare leaves it out; give one of them")
    trusted: list[str] = []
    with job(timeout) as library, library.files.in_time(OUT_OF_TIME):
        if reduction is not None:
            scene, solved = instances.reduction_scene(thing, reduction, k, solve)
        elif problem := instances.problem_named(kind, [thing], k=k):
            scene, solved = instances.scene(thing, problem, k, solve)
        else:
            subject, drawing = subjects.load_subject(thing, kind_given(kind))
            scene, solved = subjects.subject_scene(subject, drawing, solve, bare, timeout)
            trusted = rests_on(subject) if isinstance(subject, Board) else []
    scene = captioned(scene, caption) if caption else scene
    write_text(output, scene.svg() if suffix == ".svg" else scene.tikz())
    if solve and not solved:
        complain(" ".join(["there is no solution, so none is drawn.", *trusted]).rstrip("."))
