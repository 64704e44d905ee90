"""Reading and writing files so that bad input is named and no file is ever half written."""

import json
import lzma
import os
import secrets
import shutil
import stat
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from platformdirs import user_cache_path

from lemmata_checkers.errors import BadInput, Undecided

MAX_BYTES = 256 * 2**20
_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """The text of a UTF-8 file, with or without a byte order mark, in any line ending."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            # One large read would take the memory for all of the limit, however short the file.
            text = "".join(islice(iter(lambda: file.read(2**20), ""), limit // 2**20 + 1))
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None
    if len(text) > limit:
        raise BadInput(f"{path} is over the limit of {limit:,} characters")
    return text


def write_text(path: Path, text: str) -> None:
    """As UTF-8, with the line endings that the text has."""
    write_bytes(path, text.encode())


def write_bytes(path: Path, content: bytes) -> None:
    """Replace the file in one step: a reader, or a kill, finds all of the old or all of the new.

    The file keeps its mode, its owner and the links to it.
    """
    if path.exists() and not path.is_file():
        # A pipe or a device is written to, not replaced.
        path.write_bytes(content)
        return
    check_writable(path)
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".lemmata-{secrets.token_hex(8)}.partial")
    try:
        old = target.stat() if target.exists() else None
        with partial.open("xb") as file:
            if old:
                with suppress(OSError, AttributeError):
                    os.chown(partial, old.st_uid, old.st_gid)
                shutil.copystat(target, partial)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if old and old.st_nlink > 1:
            # Replacing it would leave its other names with the old text.
            shutil.copyfile(partial, target)
        else:
            partial.replace(target)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def check_writable(path: Path) -> None:
    """Renaming would get past a read-only file's protection, and so would the superuser."""
    if path.is_file() and not (os.access(path, os.W_OK) and path.stat().st_mode & _WRITE):
        raise BadInput(f"cannot write {path}: it is read-only")
    folder = Path(os.path.realpath(path)).parent
    if (path.is_file() or not path.exists()) and not os.access(folder, os.W_OK):
        raise BadInput(f"cannot write {path}: its folder is missing or read-only")


def has_content(path: Path) -> bool:
    """Whether writing here would destroy anything."""
    return path.is_file() and path.stat().st_size > 0


def write_certificate(path: Path, certificate: Mapping[str, object]) -> None:
    """It is compressed if the name ends in `.xz`, as `verify` expects."""
    check_certificate_target(path)
    content = (json.dumps(certificate, separators=(",", ":")) + "\n").encode()
    write_bytes(path, lzma.compress(content) if path.suffix.lower() == ".xz" else content)


def check_certificate_target(path: Path) -> None:
    """Only a certificate may be replaced by one."""
    from lemmata_checkers.codec import FORMAT
    from lemmata_spec.certificate_files import certificate_in

    if not has_content(path):
        return
    with suppress(BadInput, Undecided), certificate_in(path) as old:
        if isinstance(old, dict) and old.get("format") == FORMAT:
            return
    raise BadInput(f"the certificate would overwrite {path}, which is not a certificate")


def state_folder() -> Path:
    """Where remembered failures and checkpoints live. Deleting it loses only time."""
    return Path(os.environ.get("LEMMATA_STATE") or user_cache_path("lemmata"))
