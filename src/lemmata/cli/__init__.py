"""The `lemmata` command."""

import io
import sys
import traceback
from typing import Annotated, NoReturn

import typer

from lemmata.cli import audit, draw, find, gadget, puzzles, reductions, verify
from lemmata.cli.common import Status, complain
from lemmata_checkers.errors import BadInput, Undecided

app = typer.Typer(
    help="A referee for puzzle-hardness proofs.\n\n"
    "Exit status: 0 all is well, 1 something is refuted, invalid or rejected, "
    "2 bad input, 3 undecided.",
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (audit, puzzles, reductions, verify, draw):
    app.add_typer(commands.app)
gadget.app.add_typer(find.app)
app.add_typer(gadget.app, name="gadget", help="Check gadgets in every composition, or find them.")


def program() -> None:
    """The entry point. A crash must not end with status 1, which would say "refuted"."""
    try:
        main(sys.argv[1:])
    except Exception:
        traceback.print_exc()
        complain("undecided: this is a fault in Lemmata, not a verdict")
        sys.exit(Status.UNDECIDED)


def main(arguments: list[str]) -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a narrow encoding may lack the box characters
    if arguments in ([], ["gadget"]):
        arguments = [*arguments, "--help"]
    try:
        sys.exit(app(arguments, prog_name="lemmata", standalone_mode=False))
    except typer.TyperException as error:
        complain(error.format_message())
        sys.exit(Status.BAD_INPUT)
    except (BadInput, OSError) as error:
        complain(error)
        sys.exit(Status.BAD_INPUT)
    except (Undecided, MemoryError) as error:
        complain(f"undecided: {str(error) or 'out of memory'}")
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
