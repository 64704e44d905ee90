"""`--watch`: run a command again whenever a file that it read is saved."""

import sys
import time
from collections.abc import Callable
from typing import NoReturn

from lemmata import inputs
from lemmata.cli.common import complain
from lemmata.shards.isolation import Died, isolated
from lemmata_checkers.errors import BadInput
from lemmata_spec.verify.wording import some

POLL_SECONDS = 0.3
CLEAR = "\x1b[H\x1b[2J"


def watch(command: Callable[[], inputs.Stamps]) -> NoReturn:
    """The command gives what it read. Each run is a new process, so no old code is left in it."""
    stamps: inputs.Stamps = {}
    while True:
        if sys.stdout.isatty():
            print(CLEAR, end="", flush=True)
        # A run that fails early reads less, so what earlier ones read is still watched.
        stamps = inputs.renewed(stamps)
        try:
            stamps |= isolated(command, quiet=False)
        except Died as death:
            complain(f"undecided: {death}")
        files = {name: stamp for name, stamp in stamps.items() if name.startswith("/")}
        if not files:
            raise BadInput("--watch needs a file of your own to watch")
        complain(f"watching {some(len(files), 'file')}; press Ctrl-C to stop")
        while inputs.unchanged(files):
            time.sleep(POLL_SECONDS)
        time.sleep(POLL_SECONDS)  # an editor may save in several steps
