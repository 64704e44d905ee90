"""The terminal, the JSON and the page say the same of one audit, and mislead nowhere."""

import html
import re
from collections import Counter

import pytest

from lemmata import BadInput, audit, report
from lemmata.auditing import terminal

PAPER = '''
import time
from lemmata import *

Paper("mine", "Squares are Large", "An Author", "a preprint")

def square(n):
    return n * n

@claim("mine/lemma-1", place="Lemma 1", erratum="It fails at 0.")
def positive(n: Natural) -> bool:
    """A square is positive."""
    return square(n) > 0

@claim("mine/lemma-1-repaired")
def repaired(n: Natural) -> bool:
    """A square is not too small."""
    return square(n) >= {least}

@claim("mine/lemma-2", place="Lemma 2", uses=["mine/lemma-1"])
def halves(n: Natural) -> bool:
    """Half is no more than the whole."""
    time.sleep({pause})
    return n // 2 <= n

assumed("mine/cited", "Somebody showed it.")
derived("mine/theorem", "Squares are large.", main=True, place="Theorem 3",
        uses=["mine/lemma-1", "mine/lemma-2", "mine/cited"])
'''


def views(folder, word="", least=0, pause=0, paper=PAPER, **options):
    (path := folder / "paper.py").write_text(paper.format(least=least, pause=pause))
    result = audit(f"{path}{word}", effort="quick", **{"engines": "exhaustive"} | options)
    page = report.write_audit(folder / "out", result).read_text("utf-8").partition("</style>")[2]
    text = " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())
    return result, " ".join(terminal.report(result).split()), text


@pytest.mark.parametrize("options", [{}, {"pause": 1e6, "timeout": 3}], ids=["whole", "time-out"])
def test_the_counts_agree(tmp_path, options):
    result, printed, page = views(tmp_path, **options)
    counts = Counter(finding.to_json()["verdict"] for finding in result.findings)
    assert (counts["unknown"] >= 2, sum(counts.values())) == (bool(options), 5)
    closing = printed.rpartition("(effort")[0][-90:]
    tally = page.partition(" claims, at effort")[0][-110:]
    for text, pattern in (closing, r"(\d+) ([a-z]+)"), (tally, r"(\d+) \S ([a-z]+)"):
        said = {word: int(n) for n, word in re.findall(pattern, text) if word in counts}
        assert said == counts
    assert ("cut short" in printed, "cut short" in page) == (bool(options),) * 2
    undecided = page.partition(" Undecided, ")[2].partition(" Claims ")[0]
    assert undecided.count("? unknown") == counts["unknown"]


def test_both_open_with_the_users_paper_and_its_theorem(tmp_path):
    _, printed, page = views(tmp_path)
    assert printed.startswith("Squares are Large (An Author) Stands, conditionally")
    assert page.startswith("Lemmata audit Squares are Large An Author Its main result stands")
    assert "A square is positive. Lemma 1 A slip; the theorem survives." in page
    assert "def square(n)" in page and "It repairs mine/lemma-1" in page


def test_the_page_of_one_theorem_shows_the_errata_beneath_it(tmp_path):
    _, printed, page = views(tmp_path, ":mine/theorem")
    assert "It fails at 0." in printed and "It fails at 0." in page
    assert "No counterexample was found" not in page


def test_a_refuted_repair_names_the_theorem_that_it_leaves_open(tmp_path):
    result, _, page = views(tmp_path, least=1)
    assert "mine/theorem" in result["mine/lemma-1-repaired"].touches
    assert "Its main result is not established" in page and "1 slip, NOT repaired" in page
    assert "No other claim" not in page


def test_a_refuted_main_result_is_called_false(tmp_path):
    marked = PAPER.replace('"mine/lemma-1-repaired")', '"mine/lemma-1-repaired", main=True)')
    _, printed, page = views(tmp_path, least=1, paper=marked)
    assert "FALSE: A square is not too small." in printed
    assert "Of its 2 main results, 1 is false and 1 is not established." in page


def test_a_refuted_reduction_among_the_premises_is_drawn(tmp_path):
    paper = """
from lemmata import *
DROP = Reduction("drop", THREE_SAT, lambda f: Cnf(f.variables, f.clauses[1:]), "solvability",
                 target=THREE_SAT)
derived("mine/theorem", "It is hard.", uses=[DROP])
"""
    _, printed, page = views(tmp_path, paper=paper)
    finding = (tmp_path / "out/index.html").read_text("utf-8").partition('id="finding-1"')[2]
    assert finding.partition("As plain text")[0].count("<svg") == 2
    assert "has no satisfying assignment, and its image has" in page.partition("As plain text")[0]
    assert "found a counterexample" in printed and "found a witness" not in printed


def test_an_assumed_repair_is_what_is_listed_as_assumed(tmp_path):
    paper = PAPER.replace('@claim("mine/lemma-1-repaired")', "")
    paper += 'assumed("mine/lemma-1-repaired", "A square is seldom small.")'
    result, printed, page = views(tmp_path, paper=paper)
    assert result["mine/theorem"].assumptions == ("mine/lemma-1-repaired", "mine/cited")
    assert "Assumed: A square is seldom small; Somebody showed it." in printed
    assert "a repair is only assumed" in printed
    assert "the theorem survives if the repair, which is only assumed, is true" in page


def test_a_main_result_that_is_an_erratum_is_not_said_to_survive(tmp_path):
    paper = PAPER.replace('place="Lemma 1"', "main=True")
    _, printed, page = views(tmp_path, paper=paper)
    assert "FALSE as printed: A square is positive." in printed
    assert "As repaired: A square is not too small." in page
    for text in printed, page:
        assert "itself false as printed" in text and "no theorem falls" not in text


def test_an_erratum_that_is_not_refuted_is_in_the_summary(tmp_path):
    _, printed, page = views(tmp_path, paper=PAPER.replace("square(n) > 0", "square(n) > -1"))
    assert "Said to be false, but NOT refuted: mine/lemma-1." in printed
    assert "1 claim is said to be false, but not refuted." in page


def test_an_audit_of_part_of_a_paper_does_not_speak_for_the_rest(tmp_path):
    paper = PAPER + 'derived("mine/other", "So is this.", uses=["mine/lemma-1"], main=True)'
    _, printed, page = views(tmp_path, ":mine/theorem", paper=paper)
    assert "The main result audited here stands" in page and "Its main result " not in page
    for text in printed, page:
        assert "leaves out 1 claim of the paper, and with them 1 main result" in text
    page = views(tmp_path, ":mine/lemma-1", paper=paper)[2]
    assert "a theorem that depends on this was not audited" in page


def test_a_paper_whose_name_is_mistyped_is_refused(tmp_path):
    with pytest.raises(BadInput, match="the paper Mine has no claim"):
        views(tmp_path, paper=PAPER.replace('Paper("mine"', 'Paper("Mine"'))


def test_the_summary_names_what_the_check_of_a_tile_takes_on_trust(tmp_path):
    paper = 'from lemmata import *\nderived("mine/t", "It is hard.", uses="waterwalk", main=True)'
    result, printed, page = views(tmp_path, paper=paper)
    [trusted] = result["gadget/waterwalk"].rests_on
    assert trusted in printed.partition("mine/t:")[0] and trusted in page.partition("checked 2")[0]
