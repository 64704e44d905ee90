"""Running a user's Python files. Each is run afresh from its text, with all that it imports.

Neither bytecode on disk nor a module that this process imported earlier is ever used, so no claim
is missed and no edit goes unseen.
"""

import os
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, field
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, get_type_hints

from lemmata_checkers.errors import BadInput
from lemmata_spec.timelimit import TimeUp

OURS = ("lemmata", "lemmata_proofs", "lemmata_spec", "lemmata_checkers")
_STANDARD = os.path.dirname(os.__file__)

# The files that have stated a claim, which count as the user's wherever they are installed.
_stating: set[str] = set()
_running: list["UserFiles"] = []


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        below = self.file.removeprefix(os.getcwd() + os.sep)
        return f"{below}, line {self.line}"


def is_installed(path: str) -> bool:
    return path.startswith((_STANDARD, "<")) or "-packages" + os.sep in path + os.sep


def is_users(names: Mapping[str, Any]) -> bool:
    """Whether these globals are of a module that is neither Lemmata's nor an installed one."""
    file = names.get("__file__")
    if str(names.get("__name__")).partition(".")[0] in OURS:
        return False
    if not isinstance(file, str):
        return names.get("__name__") == "__main__"  # a notebook, or a prompt
    return file in _stating or not is_installed(file)


def stated(thing: object) -> Place:
    """Note a claim or a paper as it is made, so that one whose Python name is reused is kept."""
    frame: Any = sys._getframe()
    while frame.f_back and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    place = Place(frame.f_code.co_filename, frame.f_lineno)
    if str(frame.f_globals.get("__name__")).partition(".")[0] not in OURS and _running:
        _stating.add(place.file)
        _running[-1].stated.append(thing)
    return place


def is_users_fault(error: BaseException) -> bool:
    """Whether it was raised in a user's code, or in something that such code called."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    return any(is_users(frame.f_globals) for frame in frames[1:])


def explain(error: BaseException) -> str:
    """One line on an exception, with the innermost line of a user's file that it passed."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [Place(f.f_code.co_filename, line) for f, line in frames if is_users(f.f_globals)]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        message, places = error.msg, [Place(error.filename, error.lineno or 1)]
    where = f"{places[-1]}: " if places else ""
    return f"{where}{type(error).__name__}" + (f": {message}" if message else "")


@dataclass
class NamedFile:
    """A file that was named, and the surroundings in which it left its code to be called."""

    path: str
    search_path: list[str]
    folder: str  # the working directory
    modules: dict[str, ModuleType] = field(default_factory=dict)
    stated: list[Any] = field(default_factory=list)  # what was first stated as it ran


class UserFiles(MetaPathFinder, Loader):
    """The files of one job. Each is run once, however many others name or import it."""

    def __init__(self, sent: Mapping[str, Any] | None = None) -> None:
        """`sent` is what `to_json` gave elsewhere. Its texts stand in for this machine's files."""
        self._sent: Mapping[str, Any] = (sent or {}).get("named", {})
        self.texts: dict[str, str] = dict((sent or {}).get("texts", {}))
        self.modules: dict[str, ModuleType] = {}  # by path, as are the texts
        self.runs: dict[str, NamedFile] = {}  # by the name as it was typed
        self.stated: list[Any] = []
        self._imports: Mapping[str, str] = {}

    def to_json(self) -> dict[str, Any]:
        named = {
            typed: [run.path, {n: m.__file__ for n, m in run.modules.items() if m.__file__}]
            for typed, run in self.runs.items()
        }
        return {"named": named, "texts": self.texts}

    def load(self, typed: str) -> ModuleType:
        """Run the file. What it prints goes to standard error."""
        if typed not in self.runs:
            path = self._sent[typed][0] if typed in self._sent else os.path.realpath(typed)
            self._text(path, typed)
            folders = [Path(path).parent]
            while (folders[-1] / "__init__.py").is_file() and folders[-1].name.isidentifier():
                folders.append(folders[-1].parent)
            # Behind the installed packages, so that a stray `random.py` breaks nothing.
            search_path = [*filter(is_installed, sys.path), str(folders[0]), str(folders[-1])]
            self.runs[typed] = NamedFile(path, [*search_path, *sys.path], os.getcwd())
            before = len(self.stated)
            try:
                with self.inside(typed):
                    self._run(path, ".".join(folder.name for folder in folders[-2::-1]))
                    for module in list(self.modules.values()):
                        _resolve_annotations(module, module.__name__)
            except (KeyboardInterrupt, TimeUp):
                raise
            except BaseException as error:
                del self.runs[typed]
                raise BadInput(explain(error)) from None
            self.runs[typed].stated = self.stated[before:]
            # A rule that is called later may still import from the file's folder.
            sys.path += [p for p in self.runs[typed].search_path if p not in sys.path]
        return self.modules[self.runs[typed].path]

    def file_of(self, thing: object) -> str:
        """The named file that brought in this claim, if any did."""
        return next((typed for typed, run in self.runs.items() if thing in run.stated), "")

    @contextmanager
    def inside(self, typed: str) -> Iterator[None]:
        """Imports and relative paths mean here what they meant as the file ran."""
        if self in _running:
            yield
            return
        run, path, folder = self.runs[typed], sys.path[:], os.getcwd()
        hidden = {name: sys.modules[name] for name in _users_modules()}
        self._imports = self._sent[typed][1] if typed in self._sent else {}
        sys.meta_path.insert(0, self)
        _running.append(self)
        try:
            for name in hidden:
                del sys.modules[name]
            sys.modules.update(run.modules)
            sys.path[:] = run.search_path
            os.chdir(run.folder)
            with redirect_stdout(sys.stderr):
                yield
            run.modules = {name: sys.modules[name] for name in _users_modules()}
            run.search_path = list(dict.fromkeys(map(os.path.abspath, sys.path)))
            run.folder = os.getcwd()
        finally:
            _running.pop()
            sys.meta_path.remove(self)
            sys.modules.update(hidden)
            sys.path[:] = path
            os.chdir(folder)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in self._imports:
            return spec_from_file_location(name, self._imports[name], loader=self)
        others = (f for f in sys.meta_path if not isinstance(f, UserFiles))
        spec = next(filter(None, (f.find_spec(name, path, target) for f in others)), None)
        if spec is None and any(sent.startswith(f"{name}.") for sent in self._imports):
            return ModuleSpec(name, None, is_package=True)
        source = spec is not None and isinstance(spec.loader, SourceFileLoader)
        if spec and source and is_users({"__name__": name, "__file__": spec.origin}):
            spec.loader = self
        return spec

    def is_package(self, name: str) -> bool:
        return self._imports[name].endswith("__init__.py")

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self.modules.get(os.path.realpath(str(spec.origin)))

    def exec_module(self, module: ModuleType) -> None:
        path = os.path.realpath(str(module.__file__))
        if path not in self.modules:
            code = compile(self._text(path, path), path, "exec", dont_inherit=True)
            self.modules[path] = module
            try:
                exec(code, vars(module))
            except BaseException:
                del self.modules[path]
                raise

    def _run(self, path: str, package: str) -> None:
        if package:
            import_module(package)
        if path not in self.modules:
            name = f"{package}.{Path(path).stem}" if package else f"lemmata_user_{len(self.texts)}"
            module = sys.modules[name] = ModuleType(name)
            module.__file__, module.__package__ = path, package
            self.exec_module(module)

    def _text(self, path: str, typed: str) -> str:
        if path not in self.texts:
            try:
                self.texts[path] = Path(path).read_text(encoding="utf-8-sig")
            except UnicodeDecodeError:
                raise BadInput(f"{typed} is not UTF-8 text; save it as UTF-8") from None
            except OSError as error:
                raise BadInput(f"{typed}: {error.strerror}") from None
        return self.texts[path]


def _resolve_annotations(holder: object, module: str) -> None:
    """Read the quoted types in its classes now. Later, the module's name may mean another file."""
    for name, shape in list(vars(holder).items()):
        if isinstance(shape, type) and (shape.__module__, shape.__name__) == (module, name):
            with suppress(Exception):  # it is reported if a claim needs this class
                hints = get_type_hints(shape, localns={name: shape}, include_extras=True)
                shape.__annotations__.update(
                    {field: hints[field] for field in shape.__annotations__}
                )
            _resolve_annotations(shape, module)


def _users_modules() -> list[str]:
    """Those that can be run again: Python source, and folders of it with no `__init__.py`."""
    found = []
    for name, module in list(sys.modules.items()):
        names = getattr(module, "__dict__", {})
        file = names.get("__file__")
        if file is None and "__path__" in names and "." not in name:
            file = os.path.join(next(iter(names["__path__"]), "<none>"), "__init__.py")
        source = isinstance(file, str) and file.endswith(".py") and name != "__main__"
        if source and is_users({"__name__": name, "__file__": file}):
            found.append(name)
    return found
