"""`lemmata verify`."""

from pathlib import Path
from typing import Annotated

import typer

from lemmata.cli.common import JsonOption, TimeoutOption, complain, print_json

app = typer.Typer()


@app.command()
def verify(
    paths: Annotated[
        list[Path], typer.Argument(metavar="CERTIFICATE...", help="Files, or folders of them.")
    ],
    files: Annotated[
        list[Path] | None,
        typer.Option(
            "--file",
            metavar="FILE.py",
            help="Run this file, for your claims, kinds and reductions.",
        ),
    ] = None,
    timeout: TimeoutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Replay evidence with the trusted code alone."""
    from lemmata import userfiles
    from lemmata_spec.replay import DEFAULT_SECONDS, exit_status, replay

    values: list[object] = []
    for file in files or ():
        values += *userfiles.claims(file), *vars(userfiles.load(file)).values()
    replays = []
    for found in replay(paths, values, timeout or DEFAULT_SECONDS):
        if as_json:
            print_json(found.as_json())
        if found.verdict == "malformed":
            complain(found)
        elif not as_json:
            print(found, flush=True)
        replays.append(found)
    raise typer.Exit(exit_status(replays))
