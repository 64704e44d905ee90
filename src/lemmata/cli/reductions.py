"""`lemmata reduce` and `lemmata fuzz`."""

from typing import TYPE_CHECKING, Annotated

import typer

from lemmata.cli.common import (
    CertificateOption,
    CheckpointOption,
    EffortOption,
    EnginesOption,
    JobsOption,
    JsonOption,
    OutOption,
    SchedulerOption,
    SeedOption,
    TimeoutOption,
    check_target,
    complain,
    complain_of,
    finish,
    option,
    print_json,
    progress_bar,
    save_certificate,
)
from lemmata.cli.instances import KOption
from lemmata.effort import Effort
from lemmata_checkers.errors import BadInput

if TYPE_CHECKING:
    from lemmata_checkers.puzzle import Puzzle

app = typer.Typer()

REDUCTION = "A shipped name, such as icewalk, or FILE.py:NAME."


@app.command("reduce")
def reduce_command(
    reduction: Annotated[str, typer.Argument(metavar="REDUCTION", help=REDUCTION)],
    instance: Annotated[
        str, typer.Argument(metavar="INSTANCE", help="A file with a graph, a formula, ..., or -.")
    ],
    k: KOption = None,
    as_json: JsonOption = False,
    dimacs: Annotated[bool, option("--dimacs", "Print a formula as DIMACS.")] = False,
    draw: Annotated[bool, option("--draw", "Also draw the instance and its image.")] = False,
) -> None:
    """Build the image of an instance, and print it: a puzzle as a link, and the rest as JSON."""
    from lemmata.formats import sources
    from lemmata.formats.dimacs import write_formula
    from lemmata.formats.instances import instance_to_json, read_instance
    from lemmata.library import library
    from lemmata.pictures.views import views_text
    from lemmata.problems.showing import ShownInstance
    from lemmata.reductions import reduce
    from lemmata_checkers.problems.formulas import Cnf
    from lemmata_checkers.puzzle import Puzzle
    from lemmata_spec.domain import View

    if as_json and (draw or dimacs):
        raise BadInput(f"--{'draw' if draw else 'dimacs'} does not go with --json")
    chosen = library().find("reduction", reduction)
    source = sources.named(
        instance, lambda text: read_instance(text, chosen.source, k), sources.text_of(instance)
    )
    image = reduce(chosen, source)
    if dimacs and not isinstance(image, Cnf):
        raise BadInput("--dimacs is for a reduction that builds formulas")
    if draw:
        ends = (chosen.source, source), (chosen.target or image.problem, image)
        print(views_text([View(ShownInstance(*end).body) for end in ends]))
    if isinstance(image, Puzzle):
        _print_puzzle(image, as_json)
    elif dimacs:
        print(write_formula(image))
    else:
        print_json(instance_to_json(image, chosen.target))


def _print_puzzle(puzzle: "Puzzle", as_json: bool) -> None:
    """As a link or, if no link can hold it, as an ASCII board."""
    from lemmata.formats import link
    from lemmata_checkers.board import Board
    from lemmata_checkers.grids.kind import GridBoard
    from lemmata_checkers.grids.text import write_grid
    from lemmata_spec.ascii import write_board

    url, board = link(puzzle), None
    if url is None and isinstance(puzzle, Board | GridBoard):
        board = write_board(puzzle) if isinstance(puzzle, Board) else write_grid(puzzle)
    elif url is None:
        raise BadInput(f"no link can hold this {puzzle.problem.title} puzzle")
    if as_json:
        sizes = {"rows": puzzle.rows, "cols": puzzle.cols}
        print_json({"url": url, "kind": puzzle.name, **sizes, "board": board})
    else:
        print(url or board)


@app.command("fuzz")
def fuzz_command(
    reduction: Annotated[str | None, typer.Argument(metavar="[REDUCTION]", help=REDUCTION)] = None,
    command: Annotated[
        str | None, option("--command CMD", "Reads an instance as JSON and prints its image.")
    ] = None,
    promise: Annotated[
        str | None,
        option(
            "--promise solvability|count|bijection",
            "By default the reduction's own, and count for a command.",
        ),
    ] = None,
    source: Annotated[
        str | None,
        option(
            "--source PROBLEM",
            "The problem whose instances a command reads, such as 3sat or FILE.py:NAME. "
            "By default it is max-degree-3, a class of grid graphs.",
        ),
    ] = None,
    kind: Annotated[
        str | None, option("--kind KIND", "The puzzle that a command prints, if as an ASCII board.")
    ] = None,
    target: Annotated[
        str | None, option("--target PROBLEM", "The problem whose instances a command prints.")
    ] = None,
    patience: Annotated[
        float | None,
        option(
            "--patience SECONDS",
            "How long a command may take on one instance; 10 by default.",
            min=0.01,
            max=86_400,
        ),
    ] = None,
    effort: EffortOption = Effort.STANDARD,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    timeout: TimeoutOption = None,
    engines: EnginesOption = None,
    as_json: JsonOption = False,
    certificate: CertificateOption = None,
    out: OutOption = None,
    scheduler: SchedulerOption = None,
    checkpoint: CheckpointOption = None,
) -> None:
    """Look for an instance on which a reduction breaks its promise, and shrink it."""
    from lemmata.fuzzing import Command, fuzz, terminal
    from lemmata.shards import runner_for

    given = {"source": source, "target": target, "kind": kind, "patience": patience}
    options = {name: value for name, value in given.items() if value is not None}
    what = reduction if command is None else Command(command, **options)  # type: ignore[arg-type]
    if what is None or (reduction is not None and command is not None):
        raise BadInput("give either a reduction or --command")
    if options and command is None:
        raise BadInput(f"--{next(iter(options))} goes with --command")
    check_target(
        "--certificate", certificate, reduction, source, target, kind, *(command or "").split()
    )
    if command is not None and checkpoint is not None:
        complain("no checkpoints are kept for a command, since a change to it could go unnoticed")
    if out is not None:
        from lemmata import report

        report.reserve_folder(out)
    with progress_bar("fuzz") as progress:
        runner = runner_for(effort, jobs, scheduler, checkpoint, timeout, progress)
        promised = promise and promise.strip().lower()
        result = fuzz(
            what, promise=promised, effort=effort, seed=seed, engines=engines, runner=runner
        )
    if as_json:
        print_json(result.to_json())
    else:
        print(terminal.describe(result))
    save_certificate(certificate, next(iter(result.certificates), None))
    if out is not None:
        report.write_fuzz(out, result)
    if result.error:
        complain_of(result.error)
    finish([result.exit])
