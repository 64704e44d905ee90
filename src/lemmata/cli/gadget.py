"""`lemmata gadget check`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from lemmata.cli import fragments
from lemmata.cli.common import (
    CertificateOption,
    EffortOption,
    JobsOption,
    JsonOption,
    OutOption,
    SeedOption,
    TimeoutOption,
    WatchOption,
    check_target,
    complain,
    finish,
    kind_given,
    option,
    print_json,
    progress_bar,
    save_certificate,
)
from lemmata.cli.gadget_coq import check_coq_target, write_coq
from lemmata.cli.gadget_files import check_distinct
from lemmata.effort import Effort
from lemmata.exits import Exit
from lemmata.library import library
from lemmata_checkers.errors import BadInput

if TYPE_CHECKING:
    from lemmata.fragments.inputs import Ported
    from lemmata.fragments.running import PortResult
    from lemmata.gadgets import Checked
    from lemmata.gadgets.inputs import Details, Loaded

app = typer.Typer()

# The name of an input, with its gadget or the reason that it is refused.
Input = tuple[str, "Loaded | Ported | BadInput"]
NO_ANSWER: dict[str, Any] = {"verdict": None, "unique": None, "paths": {}, "counterexample": None}


@app.command()
def check(
    tiles: Annotated[
        list[str],
        typer.Argument(
            metavar="TILE...",
            help="A gadget file, a folder of them, a shipped name, a puzz.link URL, or -.",
        ),
    ],
    exits: Annotated[
        str | None,
        option("--exits SIDES", "For a URL: W,E,S by default; W1,E2,S0 off centre; or 'W,E to S'."),
    ] = None,
    forced: Annotated[
        str | None, option("--forced SIDE", "For a URL: an exit that the loop must use.")
    ] = None,
    merges: Annotated[
        str | None,
        option("--merges PARTS", "For a URL with walls: none, rest, or 'north, west 0-2'."),
    ] = None,
    symmetries: Annotated[
        str | None,
        option("--symmetries WORDS", "For a URL: turn by default; turn,mirror; or none."),
    ] = None,
    port: fragments.PortOption = None,
    expect: fragments.ExpectOption = None,
    kind: Annotated[
        str | None, option("--kind NAME|FILE.py:NAME", "Your own puzzle, or an ASCII board's.")
    ] = None,
    record: Annotated[
        bool, option("--record", "Write each proved table into its gadget file.")
    ] = False,
    save: Annotated[
        Path | None, option("--save FILE", "Write the proved gadget and its table to a new file.")
    ] = None,
    coq: Annotated[
        Path | None, option("--coq FILE.v", "Write the tiles' theorem, once Coq has checked it.")
    ] = None,
    certificate: CertificateOption = None,
    out: OutOption = None,
    effort: EffortOption = Effort.STANDARD,
    seed: SeedOption = 0,
    timeout: TimeoutOption = None,
    jobs: JobsOption = None,
    as_json: JsonOption = False,
    watch: WatchOption = False,
) -> None:
    """Decide what tiles do in every composition, or a fragment's ports in every board."""
    from lemmata.cli.gadget_tables import TableFiles
    from lemmata.deadlines import deadline_after
    from lemmata.fragments.inputs import Ported
    from lemmata.fragments.running import PortResult, check_ported
    from lemmata.gadgets import Checked
    from lemmata.gadgets.batch import check_all
    from lemmata.gadgets.inputs import Details, Loaded
    from lemmata.shards import runner_for

    details = Details(exits, merges, symmetries, forced, tuple(port or ()), tuple(expect or ()))
    deadline = deadline_after(timeout)
    with library().files.reading():
        own = kind_given(kind)
        inputs = [found for argument in tiles for found in _inputs(argument, details, own)]
    _check_targets(inputs, kind, certificate, save, coq)
    if record:
        inputs = _recordable(inputs)
    if out is not None:
        from lemmata.report import reserve_folder

        reserve_folder(out)
    statuses, tiled, ported = [], list[Checked](), list[PortResult]()
    gadgets = [loaded.gadget for _, loaded in inputs if isinstance(loaded, Loaded)]
    with progress_bar("gadgets") as progress:
        runner = runner_for(jobs=jobs, timeout=timeout, progress=progress)
        results = list(check_all(gadgets, kind, effort, seed, runner))
    for name, loaded in inputs:
        # Among several JSON lines a refused input keeps its place, so that they stay in step.
        needs_line, first = as_json and len(inputs) > 1, not (tiled or ported)
        try:
            if isinstance(loaded, BadInput):
                raise loaded
            files = TableFiles(name, loaded.text, record, save)
            if isinstance(loaded, Ported):
                ported.append(found := check_ported(loaded.gadget, effort, seed, deadline))
                _show(name, found, as_json, first)
                needs_line = False
                save_certificate(certificate, found.certificate)
                statuses.append(files.write_states(found))
                continue
            if isinstance(result := results.pop(0), BadInput):
                raise result
            tiled.append(checked := Checked(name, loaded.gadget, result))
            _show(name, checked, as_json, first)
            needs_line = False
            save_certificate(certificate, result.certificate)
            statuses.append(files.write_paths(checked))
            if coq is not None:
                statuses.append(write_coq(checked, coq, effort, deadline, as_json))
        except BadInput as error:
            statuses.append(_refuse(name, error, needs_line))
    if out is not None and (tiled or ported):
        from lemmata.report import write_gadgets

        write_gadgets(out, tiled, ported)
    finish(statuses)


def _inputs(argument: str, details: "Details", kind: Any) -> list[Input]:
    """A folder may hold gadgets of shipped puzzles too, if any of its gadgets is of the `kind`."""
    from lemmata.fragments.inputs import OtherPuzzle
    from lemmata.gadgets.inputs import expand, load_gadget

    def load(name: str, kind: Any) -> Input:
        try:
            return name, load_gadget(name, details, kind)
        except BadInput as error:
            return name, error

    try:
        inputs = [load(name, kind) for name in expand(argument)]
    except BadInput as error:
        return [(argument, error)]
    if all(isinstance(loaded, BadInput) for _, loaded in inputs):
        return inputs
    return [load(name, None) if isinstance(x, OtherPuzzle) else (name, x) for name, x in inputs]


def _check_targets(
    inputs: list[Input],
    kind: str | None,
    certificate: Path | None,
    save: Path | None,
    coq: Path | None,
) -> None:
    """What is wrong with the files to write is refused before any work is done."""
    from lemmata.fragments.inputs import Ported

    names, first = [name for name, _ in inputs], inputs[0][1]
    for flag, target in ("--certificate", certificate), ("--save", save):
        if target is not None and len(names) > 1:
            raise BadInput(f"{flag} writes one file, so it takes one gadget")
        check_target(flag, target, *names, kind)
    check_distinct(certificate, save, coq)
    if save and save.is_file():
        raise BadInput(f"--save would overwrite {save}; --record updates a gadget file in place")
    if save and _is_set(first):
        raise BadInput("--save writes one gadget, and this is a set")
    if coq and (len(names) > 1 or isinstance(first, Ported)):
        raise BadInput("--coq writes one file about one set of T-metacells")
    if coq:
        check_coq_target(coq, *names)


def _recordable(inputs: list[Input]) -> list[Input]:
    """Each input that has no file to record in is refused. A set among others is just checked."""
    from lemmata.files import check_writable

    if all(_is_set(loaded) for _, loaded in inputs):
        raise BadInput("a set has no table to record; give --record the files of its gadgets")
    kept: list[Input] = []
    for name, loaded in inputs:
        is_file = name != "-" and os.path.isfile(name)
        if is_file and not _is_set(loaded):
            check_writable(Path(name))
        if not isinstance(loaded, BadInput) and not (is_file and loaded.text):
            loaded = BadInput("--record needs a gadget file; --save FILE makes one")
        kept.append((name, loaded))
    return kept


def _is_set(loaded: "Loaded | Ported | BadInput") -> bool:
    from lemmata_checkers.grids.sets import GadgetSet

    return not isinstance(loaded, BadInput) and isinstance(loaded.gadget, GadgetSet)


def _show(name: str, result: "Checked | PortResult", as_json: bool, first: bool) -> None:
    from lemmata.formats.sources import short_name
    from lemmata.fragments import terminal as ports
    from lemmata.gadgets import Checked, terminal

    if as_json:
        print_json({"input": name, **result.to_json()})
    elif isinstance(result, Checked):
        print("\n" * (not first) + terminal.describe(result), flush=True)
    else:
        print("\n" * (not first) + ports.describe(result, short_name(name)), flush=True)


def _refuse(name: str, error: BadInput, as_json: bool) -> Exit:
    from lemmata.formats.sources import short_name

    cause = str(error) if str(error).startswith(name) else f"{short_name(name)}: {error}"
    complain(cause, *getattr(error, "__notes__", ()))
    if as_json:
        print_json({"input": name, **NO_ANSWER, "error": cause})
    return Exit.BAD_INPUT
