"""The instances on which a reduction has failed before. Losing them loses only time."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from lemmata.files import read_text, state_folder, write_text
from lemmata_checkers.errors import BadInput

FORMAT, MOST = "lemmata-failures", 20
# What each version calls its list. Each has files of its own, and overwrites no other's.
LISTS = {2: "instances", 1: "graphs"}
VERSION = max(LISTS)


def recall(identity: str) -> list[Any]:
    """As stored, the latest first. A file that cannot be read holds none."""
    for version, name in LISTS.items():
        with suppress(ValueError, RecursionError):
            saved = json.loads(read_text(_path(identity, version)))
            header = {"format": FORMAT, "version": version}
            if isinstance(saved, dict) and saved.items() >= header.items():
                return saved[name][:MOST] if isinstance(saved.get(name), list) else []
    return []


def remember(identity: str, stored: Any) -> None:
    instances = [stored, *(old for old in recall(identity) if old != stored)][:MOST]
    content = {"format": FORMAT, "version": VERSION, "of": identity, LISTS[VERSION]: instances}
    # A folder that cannot be written must not cost the user the verdict.
    with suppress(OSError, BadInput):
        _path(identity, VERSION).parent.mkdir(parents=True, exist_ok=True)
        write_text(_path(identity, VERSION), json.dumps(content))


def _path(identity: str, version: int) -> Path:
    digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:24]
    return state_folder() / "failures" / f"{digest}.v{version}.json"
