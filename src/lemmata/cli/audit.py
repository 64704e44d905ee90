"""`lemmata audit`."""

from typing import Annotated

import typer

from lemmata.cli.common import (
    CheckpointOption,
    EffortOption,
    EnginesOption,
    JobsOption,
    JsonOption,
    OutOption,
    SchedulerOption,
    SeedOption,
    TimeoutOption,
    WatchOption,
    complain_of,
    finish,
    print_json,
    progress_bar,
)
from lemmata.effort import Effort
from lemmata_checkers.errors import BadInput

app = typer.Typer()


@app.command("audit")
def audit_command(
    what: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WHAT]...",
            help="A shipped paper, a claim id, FILE.py or FILE.py:ID.",
        ),
    ] = None,
    effort: EffortOption = Effort.STANDARD,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    timeout: TimeoutOption = None,
    engines: EnginesOption = None,
    table: Annotated[bool, typer.Option("--table", help="List every claim.")] = False,
    as_json: JsonOption = False,
    out: OutOption = None,
    scheduler: SchedulerOption = None,
    checkpoint: CheckpointOption = None,
    watch: WatchOption = False,
) -> None:
    """Say which claims hold, and how hard each was tried. By default the shipped papers."""
    from lemmata.auditing import audit, terminal
    from lemmata.shards import runner_for

    if table and as_json:
        raise BadInput("--table does not go with --json, which lists every claim anyway")
    if out is not None:
        from lemmata import report

        report.reserve_folder(out)
    with progress_bar("audit") as progress:
        runner = runner_for(effort, jobs, scheduler, checkpoint, timeout, progress)
        result = audit(*what or (), effort=effort, seed=seed, engines=engines, runner=runner)
    if as_json:
        for finding in result.findings:
            print_json(finding.to_json())
    else:
        print(terminal.report(result, table))
    if out is not None:
        report.write_audit(out, result)
    for finding in result.checked.values():
        if finding.error:
            complain_of(finding.error)
    finish([result.exit])
