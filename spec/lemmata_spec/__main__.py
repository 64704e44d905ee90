"""Replay certificates with the trusted code and the standard library alone."""

import argparse
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType

from lemmata_spec.claims import LISTENERS
from lemmata_spec.replay import DEFAULT_SECONDS, exit_status, replay


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m lemmata_spec", description=__doc__)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="CERTIFICATE", help="a file, or a folder of them")
    add("--file", action="append", default=[], type=Path, help="run this Python file of your own")
    add("--timeout", default=DEFAULT_SECONDS, type=float, help="seconds for each certificate")
    add("--json", action="store_true", help="print one JSON object a line")
    options = parser.parse_args(arguments)
    if not 0 < options.timeout <= 1e7:
        parser.error("the timeout must be above 0 and at most 10,000,000 seconds")
    try:
        values = _values_in(options.file)
    except (Exception, SystemExit) as error:
        parser.exit(2, f"a --file cannot be run: {type(error).__name__}: {error}\n")
    replays = []
    for found in replay(options.paths, values, options.timeout):
        print(json.dumps(found.as_json()) if options.json else found, flush=True)
        replays.append(found)
    return exit_status(replays)


def _values_in(files: list[Path]) -> list[object]:
    """Files in different folders may import different modules of the same name."""
    values, place = [], len(sys.path)
    for folder in dict.fromkeys(file.resolve().parent for file in files):
        sys.path.insert(place, str(folder))
        before = set(sys.modules)
        values += [x for file in files if file.resolve().parent == folder for x in _run(file)]
        for name in set(sys.modules) - before:
            top = name.partition(".")[0]
            if (folder / f"{top}.py").is_file() or (folder / top / "__init__.py").is_file():
                del sys.modules[name]
    return values


def _run(file: Path) -> list[object]:
    """Run a user's file. Return the claims that it makes, and all that it gives a name."""
    module = sys.modules[f"user:{file}"] = ModuleType(f"user:{file}")
    module.__file__ = str(file)
    made: list[object] = []
    token = LISTENERS.set((made.append,))
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(file.read_text(encoding="utf-8-sig"), file, "exec"), vars(module))
    finally:
        LISTENERS.reset(token)
    return [*made, *vars(module).values()]


if __name__ == "__main__":
    sys.exit(main())
