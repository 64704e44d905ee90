"""Results kept by the hash of everything that they depend on. Deleting them loses only time."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path


def folder() -> Path:
    chosen = os.environ.get("LEMMATA_PROOF_CACHE")
    return Path(chosen).absolute() if chosen else user_cache_path("lemmata") / "proofs"


def digest(texts: Iterable[str | bytes]) -> str:
    parts = (text.encode() if isinstance(text, str) else text for text in texts)
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def remembered(path: Path, compute: Callable[[], dict[str, Any]]) -> Any:
    """The JSON object in this file, computed first if need be. An exception is not remembered.

    Of several processes that ask at once, one computes and the others wait for it.
    """
    with suppress(FileNotFoundError, ValueError):
        return json.loads(path.read_bytes())
    from filelock import FileLock  # slow to import, and needed only the first time

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):
        with suppress(FileNotFoundError, ValueError):
            return json.loads(path.read_bytes())
        # Part of a JSON object is no JSON, so a reader never takes half of it for the whole.
        value = compute()
        path.write_text(json.dumps(value), encoding="utf-8")
        return value
