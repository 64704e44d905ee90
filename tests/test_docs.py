"""The manual's examples run.

In a `console` block, each line that starts with `$ ` must exit 0, or N if it ends in `# exit N`.
It must print the lines below it, in which `...` stands for any text and a number for any other.
A page's `python` blocks run in order in one namespace. A `python` block whose first line is
`# NAME.py` is saved under that name instead.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def loosely(text):
    """Counts of cases may differ between machines, and lines may break elsewhere."""
    return " ".join(re.sub(r"\d[\d,]*", "0", text).split())


@pytest.mark.ci
@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "(?:console|python)")], ids=lambda page: page.name
)
def test_the_examples_of_a_page_run(page, tmp_path):
    for folder in ("examples", "docs", "checkers", "spec"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def shell(command, status=0):
        ran = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
            stdin=subprocess.DEVNULL,
        )
        assert ran.returncode == status, f"{command}\n{ran.stdout}\n{ran.stderr}"
        return ran.stdout + ran.stderr

    script = []
    for code in blocks(page, "python"):
        if name := re.match(r"# (\w+\.py)\n", code):
            (tmp_path / name[1]).write_text(code, "utf-8")
        else:
            script.append(code)
    for session in blocks(page, "console"):
        for part in re.split(r"^\$ ", session.replace("\\\n", ""), flags=re.M)[1:]:
            command, _, shown = part.partition("\n")
            status = re.search(r"# exit (\d)$", command)
            printed = loosely(shell(command, int(status[1]) if status else 0))
            pieces = map(loosely, re.split(r"\n|\.\.\.", shown))
            assert [piece for piece in pieces if piece not in printed] == [], command
    if script:
        (tmp_path / "page.py").write_text("\n".join(script), "utf-8")
        shell("python page.py")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.S)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []
