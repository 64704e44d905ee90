"""`lemmata writeup`."""

import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lemmata.cli.common import (
    EffortOption,
    JobsOption,
    SeedOption,
    TimeoutOption,
    check_target,
    complain,
    complain_of,
    finish,
    kind_given,
    option,
)
from lemmata.effort import Effort
from lemmata.exits import Exit
from lemmata.library import library
from lemmata_checkers.errors import BadInput
from lemmata_spec.library import split

if TYPE_CHECKING:
    from lemmata.shards import Runner
    from lemmata.writeup.latex import Section

app = typer.Typer()


@app.command("writeup")
def writeup(
    what: Annotated[
        str,
        typer.Argument(
            metavar="WHAT", help="A gadget file, a reduction as FILE.py:NAME, or a shipped name."
        ),
    ],
    output: Annotated[
        Path, option("--output -o FILE.tex", "The certificate goes beside it, as FILE.json.")
    ] = Path("writeup.tex"),
    kind: Annotated[str | None, option("--kind FILE.py:NAME", "A gadget's own puzzle.")] = None,
    effort: EffortOption = Effort.STANDARD,
    seed: SeedOption = 0,
    timeout: TimeoutOption = None,
    jobs: JobsOption = None,
) -> None:
    """Check a gadget or a reduction and, if it holds, write it up as a section in LaTeX."""
    from lemmata.files import write_certificate
    from lemmata.formats.puzzles import holds_puzzle
    from lemmata.shards import runner_for
    from lemmata.writeup import latex

    if output.suffix.lower() != ".tex":
        raise BadInput(f"the name of the write-up must end in .tex, and {output} does not")
    check_target("--output", output, what, kind)
    latex.check_section_target(output)
    evidence, runner = output.with_suffix(".json"), runner_for(effort, jobs, timeout=timeout)
    options = ["--effort", str(effort), "--seed", str(seed)]
    if holds_puzzle(what):
        raise BadInput("a write-up needs a gadget file; `gadget check LINK --save FILE` makes one")
    gadget = os.path.exists(what) or what.strip().lower() in library().shipped("gadget")
    if gadget and not split(what)[0]:
        latex.check_evidence_target(evidence, output)
        words = ["lemmata", "gadget", "check", what, *(["--kind", kind] if kind else [])]
        section = _of_gadget(what, kind, effort, seed, runner, shlex.join(words + options))
    elif kind:
        raise BadInput("--kind goes with a gadget")
    else:
        section = _of_reduction(what, effort, seed, runner, options)
    if isinstance(section, Exit):
        complain("it is not shown to hold, so nothing was written")
        finish([section])
    files = [word for file in library().files.runs for word in ("--file", file)]
    text = latex.to_latex(section, shlex.join(["lemmata", "verify", str(evidence), *files]))
    if section.certificate:
        write_certificate(evidence, section.certificate)
    latex.write_section(output, text)
    print(f"Wrote {output} and {evidence}." if section.certificate else f"Wrote {output}.")


def _of_gadget(
    what: str, kind: str | None, effort: Effort, seed: int, runner: "Runner", command: str
) -> "Section | Exit":
    from lemmata.fragments import terminal as port_text
    from lemmata.fragments.inputs import Ported
    from lemmata.fragments.running import check_ported
    from lemmata.gadgets import Checked, terminal
    from lemmata.gadgets.batch import check_all
    from lemmata.gadgets.inputs import Details, load_gadget
    from lemmata.writeup import gadgets
    from lemmata_spec.verify import verify_in

    loaded = load_gadget(what, Details(), kind_given(kind))
    if isinstance(loaded, Ported):
        found = check_ported(loaded.gadget, effort, seed, runner.deadline)
        if found.verdict == "proved" and found.certificate:
            return gadgets.of_ports(found, verify_in(library(), found.certificate), command)
        print(port_text.describe(found))
        return Exit.FAILED if found.verdict == "refuted" else Exit.UNDECIDED
    [result] = check_all([loaded.gadget], kind, effort, seed, runner)
    if isinstance(result, BadInput):
        raise result
    checked = Checked(what, loaded.gadget, result)
    if checked.exit is Exit.OK:
        return gadgets.of_tiles(checked, command)
    print(terminal.describe(checked))
    return checked.exit


def _of_reduction(
    what: str, effort: Effort, seed: int, runner: "Runner", options: list[str]
) -> "Section | Exit":
    from lemmata.fuzzing import fuzz, terminal
    from lemmata.writeup.reductions import of_reduction

    result = fuzz(what, effort=effort, seed=seed, runner=runner)
    if result.ok:
        return of_reduction(result, shlex.join(["lemmata", "fuzz", what, *options]))
    print(terminal.describe(result))
    if result.error:
        complain_of(result.error)
    return result.exit
