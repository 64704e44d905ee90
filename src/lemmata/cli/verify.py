"""`lemmata verify`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from lemmata.cli.common import JsonOption, TimeoutOption, complain, option, print_json
from lemmata_checkers.errors import BadInput

app = typer.Typer()


@app.command()
def verify(
    paths: Annotated[
        list[Path], typer.Argument(metavar="CERTIFICATE...", help="Files, or folders of them.")
    ],
    files: Annotated[
        list[Path] | None,
        option("--file FILE.py", "Run this file, for your claims, kinds and reductions."),
    ] = None,
    timeout: TimeoutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Replay evidence with the trusted code alone."""
    from lemmata.library import library
    from lemmata_spec.replay import DEFAULT_SECONDS, exit_status, replay

    for file in files or ():
        library().files.load(str(file))
    replays = []
    for found in replay(paths, library(), timeout or DEFAULT_SECONDS):
        url = _link(found.puzzle, library().named("problem"))
        if as_json:
            print_json(found.as_json() | {"url": url})
        if found.verdict == "malformed":
            complain(found)
        elif not as_json:
            print(f"{found}\n  {url}" if url else found, flush=True)
        replays.append(found._replace(puzzle=None))
    raise typer.Exit(exit_status(replays))


def _link(puzzle: object, problems: Mapping[str, Any]) -> str | None:
    """Where to see which puzzle a sentence is about, if puzz.link has its kind."""
    if puzzle is None:
        return None
    from lemmata.formats import link
    from lemmata_checkers.codec import load
    from lemmata_checkers.puzzle import Puzzle

    try:
        return link(load(Puzzle, puzzle, problems))
    except BadInput:
        return None
