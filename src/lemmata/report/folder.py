"""The folder of a report. A file there is replaced or removed only if Lemmata wrote it as it is.

A hidden manifest holds the hash of each file written. New hashes enter it before their files do,
and old ones leave it after theirs, so a run that is killed leaves nothing unaccounted for.

A certificate may have taken hours to find, so none is ever deleted. One that a later run does not
cite moves to `earlier/`, unless that run left its subject undecided.
"""

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lemmata.files import check_writable, read_text, write_bytes, write_text
from lemmata_checkers import codec
from lemmata_checkers.errors import BadInput
from lemmata_spec.certificate_files import MANIFEST, certificates_in

PAGE, CERTIFICATES, EARLIER = "index.html", "certificates", "earlier"
HEADER = {"format": "lemmata-report", "version": 1}
NAME = re.compile(r"index\.html|certificates/[a-z0-9][-.a-z0-9]*\.json")

Hashes = Mapping[str, frozenset[str]]


def reserve_folder(folder: Path | str) -> None:
    """Make the folder, or refuse it. Call this before a long run whose report is to go there."""
    ReportFolder(Path(folder))


class ReportFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._texts: dict[str, str] = {}
        self._undecided: set[str] = set()
        try:
            self._ours = self._unchanged(self._manifest())
            if os.path.lexists(folder / PAGE) and PAGE not in self._ours:
                raise self._foreign(PAGE)
            for name in CERTIFICATES, EARLIER:
                if (folder / name).is_symlink() or (folder / name).is_file():
                    raise self._foreign(name)
            for name in *self._ours, MANIFEST:
                if (folder / name).exists():
                    check_writable(folder / name)
            for place in folder, folder / CERTIFICATES:
                place.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=place).close()
        except FileExistsError as error:
            raise BadInput(f"cannot write a report: {error.filename} is not a folder") from None
        except OSError as error:
            raise BadInput(f"cannot write a report in {folder}: {error.strerror}") from None

    def add_certificate(self, subject: str, certificate: Mapping[str, Any]) -> str:
        """Where it will be, from the page. The name is safe on any system, whatever the subject."""
        stem = _stem(subject)
        name, number = f"{CERTIFICATES}/{stem}.json", 1
        while name in self._texts or (
            name not in self._ours and os.path.lexists(self.folder / name)
        ):
            number += 1
            name = f"{CERTIFICATES}/{stem}-{number}.json"
        self._texts[name] = json.dumps(certificate, separators=(",", ":")) + "\n"
        return name

    def keep_certificates(self, *subjects: str) -> None:
        """This run left these undecided, so what an earlier run showed of them stays."""
        for stem in map(_stem, subjects):
            own = re.compile(rf"{CERTIFICATES}/{re.escape(stem)}(-[0-9]+)?\.json")
            self._undecided.update(filter(own.fullmatch, self._ours))

    @property
    def kept(self) -> list[str]:
        return sorted(self._undecided - self._texts.keys())

    @property
    def has_certificates(self) -> bool:
        return bool(self._texts)

    @property
    def to_verify(self) -> list[str]:
        """The folder of certificates or, if someone else has put files there, each of ours."""
        found = certificates_in(self.folder / CERTIFICATES)
        if all(file.relative_to(self.folder).as_posix() in self._ours for file in found):
            return [CERTIFICATES]
        return [*self._texts, *self.kept]

    def write(self, page: str) -> Path:
        """Write the certificates and then the page, and set aside those of an earlier run."""
        texts = self._texts | {PAGE: page}
        new = {name: frozenset([_hash(text.encode())]) for name, text in texts.items()}
        new |= {name: self._ours[name] for name in self.kept}
        for name, hashes in self._ours.items():
            if name != PAGE and hashes != new.get(name):
                self._copy_to_earlier(name)
        self._record(
            {name: hashes | new.get(name, hashes) for name, hashes in (new | self._ours).items()}
        )
        for name, text in texts.items():
            write_text(self.folder / name, text)
        for name in self._ours.keys() - new.keys():
            (self.folder / name).unlink(missing_ok=True)
        for place in self.folder, self.folder / CERTIFICATES, self.folder / EARLIER:
            for abandoned in place.glob(f".lemmata-{'[0-9a-f]' * 16}.partial"):
                abandoned.unlink(missing_ok=True)
        self._record(new)
        return self.folder / PAGE

    def _copy_to_earlier(self, name: str) -> None:
        """Its ending keeps `verify` from taking it for evidence of the present page."""
        content = (self.folder / name).read_bytes()
        copy = self.folder / EARLIER / f"{Path(name).stem}-{_hash(content)[:12]}.json.old"
        copy.parent.mkdir(exist_ok=True)
        if not os.path.lexists(copy):
            write_bytes(copy, content)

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


def _stem(subject: str) -> str:
    return re.sub(r"[^a-z0-9.]+", "-", subject.lower())[:80].strip("-.") or "certificate"


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
