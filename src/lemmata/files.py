"""Reading and writing files so that bad input is named and no file is ever half written."""

import os
import secrets
from pathlib import Path

from platformdirs import user_cache_path

from lemmata_checkers.errors import BadInput

MAX_BYTES = 256 * 2**20


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """The text of a UTF-8 file, with or without a byte order mark, in any line ending."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    if len(text) > limit:
        raise BadInput(f"{path} is over the limit of {limit:,} characters")
    return text


def write_text(path: Path, text: str) -> None:
    """Replace the file in one step: a reader, or a kill, finds all of the old or all of the new."""
    if path.exists() and not path.is_file():
        # A pipe or a device is written to, not replaced.
        path.write_text(text, encoding="utf-8")
        return
    target = path.resolve()
    partial = target.with_name(f".lemmata-{secrets.token_hex(8)}.partial")
    try:
        with partial.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
    finally:
        partial.unlink(missing_ok=True)


def state_folder() -> Path:
    """Where remembered failures and checkpoints live. Deleting it loses only time."""
    return Path(os.environ.get("LEMMATA_STATE") or user_cache_path("lemmata"))
