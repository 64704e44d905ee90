"""Running Coq. Each file is compiled once, in a folder named by its text and its imports."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from threading import Semaphore
from time import monotonic

from lemmata_proofs import cache
from lemmata_proofs.attempt import NoProof

SOURCES = Path(__file__).parent / "coq"
SECONDS = 1800
MISSING = (
    "Coq is not installed, so the proof for all sizes was not checked; install Coq 8.16"
    " (`apt install coq` on Debian 12) and put `coqc` on the PATH"
)
# All that `Print Assumptions` may say: no axiom, nothing admitted, no check turned off.
CLOSED = "Closed under the global context"
# Rocq 9 may come without `coqc`.
PROGRAMS = (("coqc",), ("rocq", "compile"))

# Told a sentence, such as "Coq is checking Grid.v", whenever a file is compiled.
Progress = Callable[[str], object]

_CORES = Semaphore(os.cpu_count() or 1)


class Coq:
    """The installed Coq, and the sources as they were read once."""

    def __init__(
        self,
        sources: Path = SOURCES,
        progress: Progress | None = None,
        deadline: float | None = None,
    ) -> None:
        found = ((path, words) for name, *words in PROGRAMS if (path := shutil.which(name)))
        path, words = next(found, ("", []))
        if not path:
            raise NoProof(MISSING)
        program = Path(path).absolute()
        status = program.stat()
        self.command = [str(program), *words]
        self.installed = f"{program.resolve()} {status.st_size} {status.st_mtime_ns}"
        self.sources = {f.stem: f.read_text(encoding="utf-8") for f in sources.glob("*.v")}
        self.progress, self.deadline = progress, deadline
        self._folders: dict[str, Path] = {}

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

    def statement(self, front: str, name: str) -> str:
        """The text of a front file's definition."""
        found = re.search(rf"^Definition {name}\b.*?\.$", self.sources[front], re.S | re.M)
        return found[0] if found else ""

    def run(self, script: str) -> str:
        """What Coq prints for this script."""
        self.build(imports(script))
        return self._compiled("Script", script)

    def build(self, modules: Iterable[str]) -> list[Path]:
        """Compile these modules and their imports, side by side. Gives the folder of each."""
        order = self._needed(modules)
        started: dict[str, Future[None]] = {}

        def compile(name: str) -> None:
            for module in imports(self.sources[name]):
                started[module].result()
            self._compiled(name, self.sources[name])

        with ThreadPoolExecutor(len(order) or 1) as pool:
            for name in order:
                started[name] = pool.submit(compile, name)
        for future in started.values():
            future.result()
        return [self._folders[name] for name in order]

    def _needed(self, modules: Iterable[str]) -> list[str]:
        """These modules and all that they import, each after its imports."""
        order: dict[str, None] = {}

        def visit(name: str, importers: tuple[str, ...]) -> None:
            if name not in self.sources or name in importers:
                raise NoProof(f"{name}.v is missing, or imports itself")
            if name not in order:
                for module in imports(self.sources[name]):
                    visit(module, (*importers, name))
                order[name] = None
                if name not in self._folders:
                    self._folders[name] = self._folder(name, self.sources[name])

        for name in modules:
            visit(name, ())
        return list(order)

    def _folder(self, name: str, text: str) -> Path:
        below = (self._folders[module].name for module in imports(text))
        return cache.folder() / f"{name}-{cache.digest([self.installed, text, *below])[:32]}"

    def _compiled(self, name: str, text: str) -> str:
        """What Coq printed for this file, whose imports are compiled."""

        def compile(work: Path) -> None:
            (work / f"{name}.v").write_text(text, encoding="utf-8")
            folders = [self._folders[module] for module in self._needed(imports(text))]
            with _CORES:
                if self.progress and name in self.sources:
                    self.progress(f"Coq is checking {name}.v")
                printed = self._coqc(work, f"{name}.v", folders)
            (work / "printed.txt").write_text(printed, encoding="utf-8")

        folder = cache.filled(self._folder(name, text), compile)
        return (folder / "printed.txt").read_text(encoding="utf-8")

    def _coqc(self, work: Path, file: str, folders: Sequence[Path]) -> str:
        paths = (word for folder in (*folders, ".") for word in ("-Q", str(folder), "Lemmata"))
        command = [*self.command, "-q", "-noglob", *paths, file]
        seconds = SECONDS if self.deadline is None else self.deadline - monotonic()
        try:
            # It stays in this process group, so that whoever stops the group stops Coq.
            done = subprocess.run(
                command, cwd=work, capture_output=True, encoding="utf-8", timeout=seconds
            )
        except subprocess.TimeoutExpired:
            raise NoProof(f"time ran out while Coq was checking {file}") from None
        if done.returncode < 0:
            raise NoProof(f"Coq was stopped by signal {-done.returncode} while checking {file}")
        if done.returncode != 0:
            said = _one_line(done.stderr[max(done.stderr.rfind('File "'), 0) :])
            raise NoProof(f"Coq did not accept {file}, which is written for Coq 8.16: {said}")
        return done.stdout


def imports(text: str) -> list[str]:
    """The modules that a file imports. Only these are on Coq's path, so none can be missed."""
    lines = re.findall(r"From Lemmata Require (?:Import |Export )?([\w\s]+)\.", text)
    return [module for line in lines for module in line.split()]


def _one_line(text: str) -> str:
    return " ".join(text.split())[:300]
