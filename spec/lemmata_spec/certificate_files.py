"""Finding certificate files, and reading one within a limit on memory."""

import gc
import json
import lzma
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from lemmata_checkers.errors import BadInput, Undecided
from lemmata_spec.memory_limit import memory_left, memory_limit

ENDINGS = (".json", ".json.xz")
# The list of its own files that Lemmata keeps in the folder of a report.
MANIFEST = ".lemmata-report.json"
MAX_CHARACTERS, CHUNK = 256 * 2**20, 2**20
# The bytes that a replay may take: so many, and so many more for each byte of the file.
BASE_MEMORY, MEMORY_PER_BYTE = 2 * 2**30, 256


def certificates_in(folder: Path) -> list[Path]:
    """The certificate files in and below this folder."""
    # A name that begins with `._` is where macOS keeps the attributes of another file.
    named = (f for f in folder.rglob("*") if f.name.lower().endswith(ENDINGS) and not f.is_dir())
    return sorted(f for f in named if f.name != MANIFEST and not f.name.startswith("._"))


def is_report_without_evidence(folder: Path) -> bool:
    """Whether Lemmata wrote a report here, and had no certificate to put with it."""
    try:
        return [name for name, _ in _read(folder / MANIFEST)["files"]] == ["index.html"]
    except (BadInput, LookupError, TypeError, ValueError):
        return False


@contextmanager
def certificate_in(file: Path) -> Iterator[Any]:
    """The file's JSON. If reading it, or the block, needs too much memory, that is Undecided."""
    size = os.path.getsize(file) if os.path.isfile(file) else 0
    # A tenth is kept back, to report the failure and to go on to the next file.
    allowed = 0.9 * memory_left(BASE_MEMORY + MEMORY_PER_BYTE * size)
    try:
        with memory_limit(allowed):
            yield _read(file, allowed)
    except Exception as error:
        # A checker may have passed the MemoryError on as an error of its own.
        if not isinstance(error, MemoryError) and not isinstance(error.__context__, MemoryError):
            raise
        for cause in filter(None, (error, error.__context__)):
            traceback.clear_frames(cause.__traceback__)
        gc.collect()
        needs = f"the replay needs over {allowed / 2**30:.1f} GiB of memory"
        raise Undecided(f"{needs}; `ulimit -v` sets another limit") from None


def _read(file: Path, allowed: float = float("inf")) -> Any:
    try:
        opener = lzma.open if file.suffix.lower() == ".xz" else open
        with opener(file, "rt", encoding="utf-8-sig") as stream:
            # One large read would take the memory for all of the limit, however short the file.
            chunks = iter(partial(stream.read, CHUNK), "")
            text = "".join(islice(chunks, MAX_CHARACTERS // CHUNK + 1))
        if len(text) > MAX_CHARACTERS:
            raise ValueError(f"it is over the limit of {MAX_CHARACTERS:,} characters")
        # The least that Python needs for so many lists, objects and items.
        if 56 * text.count("[") + 64 * text.count("{") + 8 * text.count(",") > allowed:
            raise MemoryError
        return json.loads(text, object_pairs_hook=_without_repeats)
    except OSError as error:
        raise BadInput(error.strerror) from None
    except (ValueError, RecursionError, EOFError, lzma.LZMAError) as error:
        raise BadInput(f"it cannot be read as UTF-8 JSON: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a key given twice, a person might read one value while the other is checked."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key is given twice")
    return found
