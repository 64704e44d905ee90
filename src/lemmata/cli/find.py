"""`lemmata gadget find`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lemmata.cli import fragments
from lemmata.cli.common import (
    CertificateOption,
    CheckpointOption,
    EffortOption,
    JobsOption,
    JsonOption,
    SchedulerOption,
    SeedOption,
    TimeoutOption,
    check_target,
    finish,
    kind_given,
    option,
    print_json,
    progress_bar,
    save_certificate,
)
from lemmata.cli.gadget_files import check_distinct, check_new, write_new
from lemmata.effort import Effort
from lemmata.exits import Exit
from lemmata_checkers.errors import BadInput

if TYPE_CHECKING:
    from lemmata.synthesis import GadgetSearch

app = typer.Typer()


@app.command()
def find(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="A shipped puzzle, or FILE.py:NAME.")],
    size: Annotated[
        int | None, option("--size N", "The tile's side, 3 to 13; else several.")
    ] = None,
    unique: Annotated[bool, option("--unique", "One path for each pair of exits.")] = False,
    directed: Annotated[
        bool | None,
        option("--directed/--undirected", "Four directed tiles, or one; the rules decide."),
    ] = None,
    forced: Annotated[bool, option("--forced", "A tile whose west exit must be used.")] = False,
    start: Annotated[
        Path | None, option("--start FILE", "A partly drawn tile; _ is an undecided cell.")
    ] = None,
    minimise: Annotated[bool, option("--minimise --minimize", "Go on for fewer clues.")] = False,
    grounds: Annotated[
        str | None, option("--grounds CHARACTERS", "The grounds to use; all by default.")
    ] = None,
    max_clue: Annotated[int | None, option("--max-clue N", "The largest clue to use.")] = None,
    rounds: Annotated[
        int | None, option("--rounds N", "Rounds of deleting labels that a proof may take.")
    ] = None,
    box: Annotated[
        str | None, option("--box ROWSxCOLS", "With ports: the fragment's size.")
    ] = None,
    port: fragments.PortOption = None,
    expect: fragments.ExpectOption = None,
    clues: Annotated[
        str | None, option("--clues CLUES", "With ports: the clues to use; all but ? by default.")
    ] = None,
    output: Annotated[
        Path | None,
        option("--output -o FILE", "Write the gadget here, and its certificate to FILE.json."),
    ] = None,
    certificate: CertificateOption = None,
    effort: EffortOption = Effort.STANDARD,
    seed: SeedOption = 0,
    timeout: TimeoutOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    checkpoint: CheckpointOption = None,
    as_json: JsonOption = False,
) -> None:
    """Search for a tile that works in every composition, or a fragment with given ports."""
    from lemmata.files import read_text
    from lemmata.shards import runner_for
    from lemmata.synthesis import find_gadget
    from lemmata_checkers.board import LoopKind
    from lemmata_spec.gadget_file import write_gadget

    for_ports = box, port or None, expect or None, clues
    with_ports = any(x is not None for x in for_ports) or not isinstance(kind_given(kind), LoopKind)
    if with_ports:
        for_tiles = {
            "--directed" if directed else "--undirected": directed,
            "--forced": forced or None,
            "--minimise": minimise or None,
            "--grounds": grounds,
            "--max-clue": max_clue,
            "--rounds": rounds,
            "--scheduler": scheduler,
            "--checkpoint": checkpoint,
        }
        if flags := [flag for flag, value in for_tiles.items() if value is not None]:
            raise BadInput(
                f"{flags[0]} is for a loop puzzle's tiles; "
                "a search with ports takes --box or --start, --port, --expect and --clues"
            )
    if output and not certificate:
        check_new(certificate := Path(f"{output}.json"))
    check_distinct(output, certificate)
    check_new(output)
    check_target("--output", output)
    check_target("--certificate", certificate)
    drawing = None if start is None else read_text(start)
    if with_ports:
        if size is not None and (box is not None or start is not None):
            raise BadInput("give only one of --size, --box and --start")
        found = fragments.search(
            kind,
            box if size is None else str(size),
            drawing,
            port or [],
            expect or [],
            unique=unique,
            clues=clues,
            effort=effort,
            seed=seed,
            timeout=timeout,
        )
        finish([fragments.report(found, as_json, output, certificate)])
    with progress_bar("families") as progress:
        search = find_gadget(
            kind,
            size,
            unique=unique,
            directed=directed,
            forced=forced,
            start=drawing,
            minimise=minimise,
            grounds=grounds,
            max_clue=max_clue,
            rounds=rounds,
            effort=effort,
            seed=seed,
            runner=runner_for(effort, jobs, scheduler, checkpoint, timeout, progress),
        )
    if as_json:
        print_json(search.to_json())
    else:
        trusted = ["// " * bool(search.gadget) + sentence for sentence in search.rests_on]
        print("\n".join([*_describe(search), *trusted]), flush=True)
    if search.refuted:
        # The checker accepted a certificate against each filling, and no one file holds them all.
        save_certificate(certificate, None)
        finish([Exit.FAILED])
    if search.gadget is None:
        finish([Exit.UNDECIDED])
    if output:
        write_new(output, write_gadget(search.gadget))
    save_certificate(certificate, search.certificate)


def _describe(search: "GadgetSearch") -> Iterator[str]:
    """A find is printed as a gadget file, with all else in comments, so it can be piped."""
    facts = search.to_json()
    if search.refuted:
        yield "None: the gadget check rules out each filling that the start and the options allow."
        yield from search.reasons
    elif search.gadget is None:
        how = "complete" if search.complete else "cut short"
        sizes = ", ".join(family.partition(" ")[0] for family in search.families[:-1])
        yield f"None found: the search was {how} for {search.families[-1]}."
        yield f"That leaves out tiles with: {'; '.join(search.left_out)}."
        yield from [f"The search also covered {sizes}, as far as it got."] * bool(sizes)
        if search.ruled_out and not search.complete:
            yield f"It ruled out {len(search.ruled_out)} narrower families, which --json lists."
        yield from search.reasons
        if search.nearest:
            yield from ("", facts["nearest"])
        more = "another --seed, a higher --effort or --timeout, " * (not search.complete)
        yield f"Try {more}another --size, --forced, or a --start."
    else:
        yield facts["gadget"]
        yield f"// Proved for every composition{', and locally unique' * facts['unique']}."
        if search.fewest_clues is not None:
            verdict = "there are none" if search.fewest_clues else "none were found"
            yield f"// Clues: {facts['clues']}. With fewer, {verdict} among:"
            yield from (f"//   {family}" for family in search.families)
        urls = facts["url"] if isinstance(facts["url"], list) else [facts["url"]]
        yield from (f"// {url}" for url in urls if url)
