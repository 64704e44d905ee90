"""Running Coq. Everything is compiled in the cache, in a folder named by the sources' hash."""

import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from lemmata_proofs import cache
from lemmata_proofs.attempt import NoProof

SOURCES = Path(__file__).parent / "coq"
SECONDS = 900
MISSING = (
    "Coq is not installed, so the proof for all sizes was not checked; install Coq 8.16"
    " (`apt install coq` on Debian 12) and put `coqc` on the PATH"
)
# All that `Print Assumptions` may say: no axiom, nothing admitted, no check turned off.
CLOSED = "Closed under the global context"


class Coq:
    """The installed Coq, and the sources as they were read once."""

    def __init__(self, sources: Path = SOURCES) -> None:
        found = shutil.which("coqc")
        if found is None:
            raise NoProof(MISSING)
        self.program = Path(found).absolute()
        self.sources = {f.stem: f.read_text(encoding="utf-8") for f in sorted(sources.glob("*.v"))}
        status = self.program.stat()
        installed = f"{self.program.resolve()} {status.st_size} {status.st_mtime_ns}"
        self.folder = cache.folder() / cache.digest([installed, repr(self.sources)])[:32]

    def accept(self, front: str, names: Sequence[str]) -> None:
        """Check that these statements of a front file have proofs that assume nothing."""
        proofs = ", ".join(f"({front}Proofs.{name} : {front}.{name})" for name in names)
        said = self.run(
            f"From Lemmata Require {front} {front}Proofs.\n"
            f"Definition all := ({proofs}).\n"
            "Print Assumptions all.\n"
        )
        if said.strip() != CLOSED:
            raise NoProof(f"a proof of {front}.v has assumptions: {_one_line(said)}")

    def run(self, script: str) -> str:
        """What Coq prints for this script."""
        return self._compiled(f"Script_{cache.digest([script])[:32]}", script)

    def _compiled(self, name: str, text: str) -> str:
        def compile() -> dict[str, str]:
            for modules in re.findall(r"From Lemmata Require (?:Import |Export )?([\w ]+)\.", text):
                for module in modules.split():
                    if module not in self.sources:
                        raise NoProof(f"{module}.v is missing")
                    self._compiled(module, self.sources[module])
            (self.folder / f"{name}.v").write_text(text, encoding="utf-8")
            return {"printed": self._coqc(f"{name}.v")}

        return str(cache.remembered(self.folder / f"{name}.json", compile)["printed"])

    def _coqc(self, file: str) -> str:
        command = [str(self.program), "-q", "-noglob", "-Q", ".", "Lemmata", file]
        try:
            done = subprocess.run(
                command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=SECONDS
            )
        except subprocess.TimeoutExpired:
            raise NoProof(f"Coq did not finish {file} in {SECONDS} s") from None
        if done.returncode != 0:
            said = _one_line(done.stderr)
            raise NoProof(f"Coq did not accept {file}, which is written for Coq 8.16: {said}")
        return done.stdout


def _one_line(text: str) -> str:
    return " ".join(text.split())[:300]
