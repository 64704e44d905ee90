"""The claims can be read beside their papers."""

import re

import pytest

from lemmata_spec.papers import CLAIMS, PAPERS


@pytest.mark.parametrize("id", [id for id, claim in CLAIMS.items() if claim.erratum])
def test_an_erratum_quotes_words_that_the_paper_prints(shared, id):
    paper = (shared / "papers" / f"{id.partition('/')[0]}.txt").read_text("utf-8")
    printed = paper.replace("$", "").lower()
    quoted = re.findall(r'"(.*?)"', CLAIMS[id].erratum.lower())
    assert quoted and [words for words in quoted if words not in printed] == []


@pytest.mark.parametrize("paper", PAPERS)
def test_the_numbered_results_stand_in_the_papers_order(paper):
    places = (claim.place for id, claim in CLAIMS.items() if id.startswith(f"{paper}/"))
    numbered = (re.fullmatch(r"(?:Lemma|Theorem|Corollary) (\d)\.(\d)", place) for place in places)
    numbers = [found.groups() for found in numbered if found]
    assert len(numbers) >= 3 and numbers == sorted(numbers)
