"""`lemmata gadget check --coq`."""

import hashlib
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lemmata.cli.common import check_target, complain
from lemmata.effort import Effort
from lemmata.exits import Exit
from lemmata_checkers.errors import BadInput

if TYPE_CHECKING:
    from lemmata.gadgets import Checked


def check_coq_target(target: Path, *inputs: str) -> None:
    """Refuse a file that Coq cannot compile, or that holds anything but an earlier theorem."""
    from lemmata.files import has_content

    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*\.v", target.name):
        raise BadInput("Coq needs a file name of letters, digits and _ that ends in .v, as Tile.v")
    check_target("--coq", target, *inputs)
    if has_content(target):
        *body, last = target.read_text("utf-8", "replace").splitlines(keepends=True) or [""]
        if last != _last_line("".join(body)):
            raise BadInput(f"--coq would overwrite {target}, which is not as it wrote it")


def write_coq(
    checked: "Checked", target: Path, effort: Effort, deadline: float | None, as_json: bool
) -> Exit:
    """Write the theorem if Coq accepts it. A refusal says nothing against the tiles."""
    from lemmata.files import write_text
    from lemmata_proofs.attempt import NoProof
    from lemmata_proofs.compiler import Coq
    from lemmata_proofs.tile_theorem import COMMAND, TileTheoremFile

    result = checked.result
    try:
        if result.verdict != "proved":
            raise NoProof("the tiles are not proved")
        gadget = replace(
            checked.gadget, tiles=result.tiles, routes=result.routes, complete=result.complete
        )
        theorem = TileTheoremFile(gadget, effort.pick(64, 512, 4096))
        theorem.check(Coq(progress=complain if sys.stderr.isatty() else None, deadline=deadline))
    except NoProof as reason:
        complain(f"the Coq checker cannot take {checked.name}: {reason}. {target} was not written")
        return Exit.UNDECIDED
    check_coq_target(target)
    write_text(target, theorem.text + _last_line(theorem.text))
    print(
        f"Coq accepted {target} with no axioms: for every graph, the Hamiltonian cycles are in\n"
        "bijection with the loops that obey the description. To check it again, give its name to\n"
        f"  {COMMAND}",
        file=sys.stderr if as_json else sys.stdout,
    )
    return Exit.OK


def _last_line(text: str) -> str:
    """A hash of the text, which shows that Lemmata wrote the file and nobody has edited it."""
    return f"(* Written by Lemmata: {hashlib.sha256(text.encode()).hexdigest()[:16]} *)\n"
