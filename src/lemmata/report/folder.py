"""The folder of a report. A file there is replaced or removed only if Lemmata wrote it as it is.

A hidden manifest holds the hash of each file written. New hashes enter it before their files do,
and old ones leave it after theirs, so a run that is killed leaves nothing unaccounted for.
"""

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lemmata.files import read_text, write_text
from lemmata_checkers import codec
from lemmata_checkers.errors import BadInput

PAGE, CERTIFICATES, MANIFEST = "index.html", "certificates", ".lemmata-report.json"
HEADER = {"format": "lemmata-report", "version": 1}
NAME = re.compile(r"index\.html|certificates/[a-z0-9][-.a-z0-9]*\.json")

Hashes = Mapping[str, frozenset[str]]


def claim_folder(folder: Path | str) -> None:
    """Make the folder, or refuse it. Call this before a long run whose report is to go there."""
    ReportFolder(Path(folder))


class ReportFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._texts: dict[str, str] = {}
        try:
            self._ours = self._unchanged(self._manifest())
            if os.path.lexists(folder / PAGE) and PAGE not in self._ours:
                raise self._foreign(PAGE)
            if (folder / CERTIFICATES).is_symlink():
                raise self._foreign(CERTIFICATES)
            for place in folder, folder / CERTIFICATES:
                place.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=place).close()
        except FileExistsError as error:
            raise BadInput(f"cannot write a report: {error.filename} is not a folder") from None
        except OSError as error:
            raise BadInput(f"cannot write a report in {folder}: {error.strerror}") from None

    def add_certificate(self, subject: str, certificate: Mapping[str, Any]) -> str:
        """Where it will be, from the page. The name is safe on any system, whatever the subject."""
        stem = re.sub(r"[^a-z0-9.]+", "-", subject.lower())[:80].strip("-.") or "certificate"
        name, number = f"{CERTIFICATES}/{stem}.json", 1
        while name in self._texts or (
            name not in self._ours and os.path.lexists(self.folder / name)
        ):
            number += 1
            name = f"{CERTIFICATES}/{stem}-{number}.json"
        self._texts[name] = json.dumps(certificate, separators=(",", ":")) + "\n"
        return name

    @property
    def has_certificates(self) -> bool:
        return bool(self._texts)

    def write(self, page: str) -> Path:
        """Write the certificates and then the page, and remove what is left of an earlier run."""
        texts = self._texts | {PAGE: page}
        new = {name: frozenset([_hash(text.encode())]) for name, text in texts.items()}
        self._record(
            {name: hashes | new.get(name, hashes) for name, hashes in (new | self._ours).items()}
        )
        for name, text in texts.items():
            write_text(self.folder / name, text)
        for name in self._ours.keys() - texts.keys():
            (self.folder / name).unlink(missing_ok=True)
        for place in self.folder, self.folder / CERTIFICATES:
            for abandoned in place.glob(f".lemmata-{'[0-9a-f]' * 16}.partial"):
                abandoned.unlink(missing_ok=True)
        self._record(new)
        return self.folder / PAGE

    def _manifest(self) -> Hashes:
        path = self.folder / MANIFEST
        if not os.path.lexists(path):
            return {}
        try:
            data = json.loads(read_text(path)) if _is_plain_file(path) else None
            if not isinstance(data, dict) or not HEADER.items() <= data.items():
                raise self._foreign(MANIFEST)
            hashes: Hashes = codec.load(Mapping[str, frozenset[str]], data.get("files"))
        except (ValueError, RecursionError):
            raise self._foreign(MANIFEST) from None
        return hashes

    def _unchanged(self, hashes: Hashes) -> dict[str, frozenset[str]]:
        paths = {name: self.folder / name for name in hashes if NAME.fullmatch(name)}
        found = {name: _hash(p.read_bytes()) for name, p in paths.items() if _is_plain_file(p)}
        return {
            name: frozenset([digest]) for name, digest in found.items() if digest in hashes[name]
        }

    def _record(self, hashes: Hashes) -> None:
        files = codec.dump(dict(sorted(hashes.items())))
        write_text(self.folder / MANIFEST, json.dumps(HEADER | {"files": files}) + "\n")

    def _foreign(self, name: str) -> BadInput:
        cause = "was not written by Lemmata, or was edited since"
        return BadInput(f"{self.folder / name} {cause}; move it, or choose another folder")


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
