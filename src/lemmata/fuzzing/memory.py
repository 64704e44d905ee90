"""The graphs on which a reduction has failed before. Losing them loses only time."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

from lemmata.files import read_text, state_folder, write_text
from lemmata_checkers.codec import dump, load
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import Graph

VERSION = 1
HEADER = {"format": "lemmata-failures", "version": VERSION}
MOST = 20


def recall(identity: str) -> tuple[Graph, ...]:
    """The latest first. A file that cannot be read holds none."""
    with suppress(ValueError, RecursionError):
        saved = json.loads(read_text(_path(identity)))
        if isinstance(saved, dict) and saved.items() >= HEADER.items():
            return tuple(load(tuple[Graph, ...], saved.get("graphs")))[:MOST]
    return ()


def remember(identity: str, graph: Graph) -> None:
    graphs = list(dict.fromkeys([graph, *recall(identity)]))[:MOST]
    # A folder that cannot be written must not cost the user the verdict.
    with suppress(OSError, BadInput):
        _path(identity).parent.mkdir(parents=True, exist_ok=True)
        write_text(_path(identity), json.dumps(HEADER | {"of": identity, "graphs": dump(graphs)}))


def _path(identity: str) -> Path:
    # Each version has files of its own, so that none overwrites what a later one wrote.
    digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:24]
    return state_folder() / "failures" / f"{digest}.v{VERSION}.json"
