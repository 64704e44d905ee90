"""Which predicate each theorem was read against.

That a theorem and a Python predicate say the same is a reader's judgement. A pin records the
predicate as it was then, so that the proof does not pass to whatever it is edited into.
"""

import json
from collections.abc import Mapping
from pathlib import Path

# One file for each module of `fronts`, and one for the gadget certificates.
FOLDER = Path(__file__).parent / "pinned"
GADGETS = "gadgets"
CHANGED = (
    "the predicate has changed since it was read against that statement; if they still say the "
    "same, run `python -m lemmata_proofs pin`"
)


def read(name: str) -> dict[str, str]:
    """The pin of each claim in one file. A file that is missing or damaged pins nothing."""
    try:
        return dict(json.loads((FOLDER / f"{name}.json").read_bytes()))
    except (FileNotFoundError, ValueError):
        return {}


def of_fronts() -> dict[str, dict[str, str]]:
    return {f.stem: read(f.stem) for f in sorted(FOLDER.glob("*.json")) if f.stem != GADGETS}


def renew(new: Mapping[str, Mapping[str, str]]) -> list[str]:
    """Replace all the files. Gives the claims whose pins have changed."""
    changed = [id for name in new for id, pin in new[name].items() if read(name).get(id) != pin]
    for name in of_fronts().keys() - new.keys():
        (FOLDER / f"{name}.json").unlink()
    for name, pinned in new.items():
        (FOLDER / f"{name}.json").write_text(json.dumps(pinned, indent=1) + "\n", encoding="utf-8")
    return changed
