"""`lemmata check`, `solve` and `count`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from lemmata.cli.common import (
    CertificateOption,
    JobsOption,
    JsonOption,
    TimeoutOption,
    check_target,
    complain,
    finish,
    kind_given,
    option,
)
from lemmata.cli.instances import KOption, WitnessOption, problem_named
from lemmata.exits import Exit
from lemmata_checkers.errors import BadInput

if TYPE_CHECKING:
    from lemmata.cli.replies import Question, Reply

app = typer.Typer()

Puzzles = Annotated[
    list[str],
    typer.Argument(
        metavar="PUZZLE...",
        help="A puzz.link URL, a Tatham game ID, a file of them or of a saved puzzle, or -. "
        "With --problem, a file with an instance.",
    ),
]
KindOption = Annotated[
    str | None,
    option(
        "--kind --problem NAME|FILE.py:NAME",
        "The kind of puzzle, for an ASCII board; or another problem, such as 3sat.",
    ),
]
UnusedSeed = Annotated[int, option("--seed", "No effect: nothing here is random.")]


@app.command()
def check(
    puzzles: Puzzles,
    kind: KindOption = None,
    k: KOption = None,
    witness: WitnessOption = None,
    as_json: JsonOption = False,
) -> None:
    """Judge the answer drawn in each puzzle, or a witness of an instance."""
    _answer("check", puzzles, kind, k, as_json, witness=witness)


@app.command("solve", help="Solve each puzzle, and decide whether the solution is unique.")
def solve_or_count(
    context: typer.Context,
    puzzles: Puzzles,
    kind: KindOption = None,
    k: KOption = None,
    certificate: CertificateOption = None,
    timeout: TimeoutOption = None,
    jobs: JobsOption = None,
    seed: UnusedSeed = 0,
    as_json: JsonOption = False,
) -> None:
    _answer(str(context.info_name), puzzles, kind, k, as_json, certificate, jobs)


app.command("count", help="Count each puzzle's solutions exactly.")(solve_or_count)


def _answer(
    command: str,
    arguments: list[str],
    kind: str | None,
    k: int | None,
    as_json: bool,
    certificate: Path | None = None,
    jobs: int | None = None,
    witness: str | None = None,
) -> NoReturn:
    """What is wrong with the options is refused before any work is done."""
    from lemmata.cli.replies import Question, questions, reply

    if not (problem := problem_named(kind, arguments, k=k, witness=witness)):
        kind_given(kind)
    check_target("--certificate", certificate, *arguments, kind)
    blank = Question(
        command=command,
        name="",
        text="",
        error="",
        kind=kind,
        problem=problem,
        k=k,
        witness=witness,
        as_json=as_json,
        certify=certificate is not None,
    )
    asked = [each for name in arguments for each in questions(blank | {"name": name})]
    if certificate is not None and len(asked) > 1:
        noun = "instance" if problem else "puzzle"
        raise BadInput(f"--certificate writes one file, so it takes one {noun}")
    answers = map(reply, asked) if command == "check" and not problem else _in_workers(asked, jobs)
    _show(answers, as_json, len(asked), certificate)


def _in_workers(questions: list["Question"], jobs: int | None) -> Iterator["Reply"]:
    from lemmata.cli.replies import cut_short, reply, reply_in_shard
    from lemmata.shards import Shard, runner_for

    shards = [Shard(reply_in_shard, [asked]) for asked in questions if not asked["error"]]
    runner = runner_for(jobs=jobs)
    results = runner.run(shards)
    for asked in questions:
        if asked["error"]:
            yield reply(asked)
        else:
            yield next(results) or cut_short(asked, runner.why_lost)


def _show(
    answers: Iterator["Reply"], as_json: bool, expected: int, certificate: Path | None
) -> NoReturn:
    from lemmata.files import write_certificate

    statuses = []
    for found in answers:
        statuses.append(Exit(found["status"]))
        if certificate is not None and found["certificate"] is not None:
            write_certificate(certificate, found["certificate"])
        # Among several JSON lines a refused input keeps its place, so that they stay in step.
        if found["status"] != Exit.BAD_INPUT or (as_json and expected > 1):
            print(found["output"] + "\n" * (not as_json and len(statuses) < expected), flush=True)
        if found["complaint"]:
            complain(*found["complaint"])
        elif certificate is not None and found["certificate"] is None:
            complain(f"no certificate was written to {certificate}")
    finish(statuses)
