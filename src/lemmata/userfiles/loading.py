"""Running a user's file, here or in a worker, and naming the line of a mistake in it."""

import atexit
import hashlib
import shutil
import sys
import tempfile
import traceback
from collections import ChainMap
from collections.abc import Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from lemmata.files import read_text
from lemmata.userfiles import data
from lemmata.userfiles.folders import imported_from, is_foreign, prefer
from lemmata_checkers.errors import BadInput
from lemmata_spec.claims import LISTENERS, Claim

Value = TypeVar("Value")
# For each path as the user typed it: the text of that file and of the modules that it imports
# from its own folder, by their paths from that folder.
Sources = Mapping[str, Mapping[str, str]]


@dataclass(frozen=True)
class _Loaded:
    module: ModuleType
    folder: Path
    texts: Mapping[str, str]
    claims: Mapping[Claim, str]
    read: data.Stamps  # the files that it read as it ran

    def is_current(self, folder: Path) -> bool:
        return folder == self.folder and _holds(folder, self.texts) and data.unchanged(self.read)


_loaded: dict[str, _Loaded] = {}
# In a worker: the files that the run began with, whatever has been saved over them since.
_pinned: dict[str, Path | None] = {}


def load(path: Path | str) -> ModuleType:
    """Run the file, unless it has been run as it is now. What it prints goes to standard error."""
    typed = str(Path(path))
    known = _loaded.get(typed)
    file = (_pinned.get(typed) or Path(typed)).absolute()
    prefer(file.parent)
    if known:
        if typed in _pinned or known.is_current(file.parent):
            return known.module
        for name in imported_from(known.folder):
            del sys.modules[name]
    _loaded[typed] = _run(typed, file)
    return _loaded[typed].module


def named(argument: str, shape: type[Value]) -> Value:
    """The value that `FILE.py:NAME` names. The name may be left out if only one would do."""
    path, _, name = argument.rpartition(":") if ".py:" in argument else (argument, "", "")
    values = {k: v for k, v in vars(load(path)).items() if isinstance(v, shape)}
    if name in values:
        return values[name]
    called = [v for v in values.values() if not name or getattr(v, "name", None) == name]
    if called and all(v is called[0] for v in called):
        return called[0]
    wanted = f"no {shape.__name__} called {name}" if name else f"no single {shape.__name__}"
    raise BadInput(f"{path} has {wanted}" + (f"; it has {', '.join(values)}" if values else ""))


def claims(path: Path | str) -> Mapping[Claim, str]:
    """Each claim that the file states, or imports from its own folder, with its file and line."""
    load(path)
    return _loaded[str(Path(path))].claims


def explain(error: BaseException) -> str:
    """One line on an exception, with the innermost line of a user's file that it passed."""
    names = (_names(typed, loaded.folder, loaded.texts) for typed, loaded in _loaded.items())
    return _explain(error, dict(ChainMap(*names)))


def sources() -> Sources:
    return {typed: loaded.texts for typed, loaded in _loaded.items()}


def data_read() -> data.Stamps:
    """The files that the loaded ones read as they ran."""
    return dict(ChainMap(*(loaded.read for loaded in _loaded.values())))


def receive(shipped: Sources) -> None:
    """Make `load` in this worker run these very texts, in place if they are on its disk too."""
    for typed, texts in shipped.items():
        if typed in _pinned:
            continue
        _pinned[typed] = None
        if typed not in _loaded and not _holds(Path(typed).parent, texts):
            folder = Path(tempfile.mkdtemp(prefix="lemmata-"))
            atexit.register(shutil.rmtree, folder, ignore_errors=True)
            for name, text in texts.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text, encoding="utf-8")
            _pinned[typed] = folder / Path(typed).name


def _run(typed: str, file: Path) -> _Loaded:
    text = read_text(Path(typed) if typed not in _pinned else file)
    module = ModuleType("lemmata_user_" + hashlib.sha256(typed.encode()).hexdigest()[:12])
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    made: dict[Claim, traceback.FrameSummary] = {}

    def note(claim: Claim) -> None:
        made[claim] = next(f for f in reversed(traceback.extract_stack()) if f.name == "<module>")

    read: data.Stamps = {}
    token = LISTENERS.set((note,))
    try:
        with redirect_stdout(sys.stderr), data.recording(read):
            exec(compile(text, str(file), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise BadInput(_explain(error, {str(file): typed})) from None
    finally:
        LISTENERS.reset(token)
    texts = {name: read_text(file.parent / name) for name in imported_from(file.parent).values()}
    texts[file.name] = text
    names = _names(typed, file.parent, texts)
    own = {
        c: f"{names[f.filename]}, line {f.lineno}" for c, f in made.items() if f.filename in names
    }
    return _Loaded(module, file.parent, texts, own, read)


def _names(typed: str, folder: Path, texts: Mapping[str, str]) -> dict[str, str]:
    """For each file that was run, its path as the user would type it."""
    return {str(folder / name): str(Path(typed).parent / name) for name in texts}


def _holds(folder: Path, texts: Mapping[str, str]) -> bool:
    return all((folder / n).is_file() and read_text(folder / n) == t for n, t in texts.items())


def _explain(error: BaseException, files: Mapping[str, str]) -> str:
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    message = str(error)
    if isinstance(error, SyntaxError):
        message = error.msg
        if error.filename:
            files = {error.filename: Path(error.filename).name, **files}
            places.append((error.filename, error.lineno))
    # Code that was passed in as an object, from a test suite say, is in no file that we loaded.
    files = {**{f: f for f, _ in places if is_foreign(f)}, **files}
    where = next((f"{files[f]}, line {n}: " for f, n in reversed(places) if f in files), "")
    return f"{where}{type(error).__name__}" + (f": {message}" if message else "")
