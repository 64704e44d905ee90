"""The `lemmata` command."""

import sys
from typing import Annotated

import typer

from lemmata.cli import audit, draw, find, gadget, puzzles, reductions, verify
from lemmata.cli.common import Status, complain
from lemmata_checkers.errors import BadInput, Undecided

app = typer.Typer(
    help="A referee for puzzle-hardness proofs.\n\n"
    "Exit status: 0 all is well, 1 something is refuted, invalid or rejected, "
    "2 bad input, 3 undecided.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (audit, puzzles, reductions, verify, draw):
    app.add_typer(commands.app)
gadget.app.add_typer(find.app)
app.add_typer(gadget.app, name="gadget", help="Check gadgets in every composition, or find them.")


def main(arguments: list[str] | None = None) -> None:
    try:
        app(arguments, prog_name="lemmata")
    except (BadInput, OSError) as error:
        complain(error)
        sys.exit(Status.BAD_INPUT)
    except Undecided as error:
        complain(f"undecided: {error}")
        sys.exit(Status.UNDECIDED)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"lemmata {version('lemmata')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass
