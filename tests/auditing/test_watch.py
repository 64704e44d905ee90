"""`--watch` checks again on every save."""

import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from threading import Timer

from lemmata_spec.gadget_file import write_gadget
from lemmata_spec.tmetacell import GADGETS


@contextmanager
def watching(folder, *words):
    """Gives a function that reads what the next run prints."""
    command = [sys.executable, "-m", "lemmata", *words, "--watch"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    # A shell starts a background job with Ctrl-C ignored, and children inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=folder, preexec_fn=heed, **streams) as process:
        (timer := Timer(180, process.kill)).start()

        def next_run():
            said = ""
            while (line := process.stdout.readline()) and "watching" not in line:
                said += line
            return said

        try:
            yield next_run
            process.send_signal(signal.SIGINT)
            assert (process.stdout.read(), process.wait()) == ("", 130)
        finally:
            timer.cancel()
            process.kill()


def test_an_audit_follows_its_file_what_that_imports_and_what_a_predicate_reads(tmp_path):
    paper = "from lemmata import claim\nfrom helper import LOW\n"
    paper += "claim('a')(lambda: LOW < int(open('high.txt').read()))"
    files = {"paper.py": paper, "helper.py": "LOW = 1", "high.txt": "5"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with watching(tmp_path, "audit", "paper.py") as next_run:
        assert "a: proved" in next_run()
        for name, text, said in [
            ("helper.py", "LOW = 7", "a: refuted"),
            ("high.txt", "9", "a: proved"),
            ("paper.py", paper + "(", "SyntaxError"),
            ("paper.py", paper, "a: proved"),
        ]:
            (tmp_path / name).write_text(text)
            assert said in next_run()


def test_an_audit_goes_on_when_a_missing_gadget_file_is_put_back(tmp_path):
    paper = "from lemmata import derived\nderived('a', 'So.', uses=['t.gadget'])"
    (tmp_path / "paper.py").write_text(paper)
    (file := tmp_path / "t.gadget").write_text(text := write_gadget(GADGETS["waterwalk"]))
    with watching(tmp_path, "audit", "paper.py") as next_run:
        assert "a: conditional" in next_run()
        file.unlink()
        assert "no such gadget file" in next_run()
        file.write_text(text)
        assert "a: conditional" in next_run()


def test_a_gadget_check_follows_its_file(tmp_path):
    (file := tmp_path / "t.gadget").write_text(text := write_gadget(GADGETS["waterwalk"]))
    with watching(tmp_path, "gadget", "check", "t.gadget", "--out", "page") as next_run:
        assert "proved" in next_run()
        file.write_text(text.replace("~2..~", "~?..~"))
        assert "not locally unique" in next_run()


def test_with_no_file_there_is_nothing_to_watch(tmp_path):
    words = [sys.executable, "-m", "lemmata", "gadget", "check", "waterwalk", "--watch"]
    ran = subprocess.run(words, capture_output=True, text=True, timeout=120)
    assert (ran.returncode, "needs a file" in ran.stderr) == (2, True)
