"""The gallery of false statements: Lemmata at default effort, beside plain Hypothesis.

    python benchmarks/false_statements.py [SEEDS [ID...]]

Hypothesis gets the strategy that a user would write for each type. It draws
until it has a counterexample or has had LIMIT seconds. Both times are processor time, and
include shrinking.
"""

import os
import sys
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from statistics import median

import hypothesis
import networkx as nx
from hypothesis import strategies as st

from lemmata import GridGraph, InducedGraph, all_cells, all_edges, audit
from lemmata.auditing.subject import Counterexamples
from lemmata.library import job
from lemmata.search.meter import Meter, Stuck
from lemmata.search.shard import users_environment
from lemmata.shards.isolation import isolated
from lemmata_checkers.errors import Undecided

GALLERY = str(Path(__file__).parents[1] / "examples" / "false_statements.py")
LIMIT = 30


def subsets(items):
    return st.frozensets(st.sampled_from(items)) if items else st.just(frozenset())


@st.composite
def graphs(draw):
    graph = nx.empty_graph(draw(st.integers(1, 18)))
    graph.add_edges_from(draw(subsets(list(combinations(graph, 2)))))
    return graph


@st.composite
def grids(draw, shape, parts):
    rows, cols = draw(st.integers(1, 6)), draw(st.integers(1, 6))
    return shape(rows, cols, draw(subsets(parts(rows, cols))))


def strategies(purchase):
    """By the claim's name. With no upper bound, a predicate would not return on most draws."""
    whole, small = st.integers(1, 10**6), st.integers(1, 100)
    return dict.fromkeys(["pseudoprime", "de-polignac", "goldbach"], whole) | {
        "euler": st.integers(0, 10**6),
        "fermat": st.integers(0, 5),
        "greedy-change": st.builds(purchase, st.frozensets(small), small),
        "differencing": st.lists(small),
        "dominoes": grids(InducedGraph, all_cells),
        "tour": grids(GridGraph, all_edges),
        "lights-out": st.integers(3, 30),
        "subtraction": st.frozensets(st.integers(1, 30)),
    }


def seconds():
    return sum(os.times()[:4])


def plain(subject, purchase, seed):
    """The size of the counterexample that Hypothesis ends with, or None."""
    claim, start, found = subject.claim, seconds(), []
    each = strategies(purchase).get(claim.id.split("/")[1], graphs())
    meter = Meter(None, False)
    meter.seconds = 2

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=10**7,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        phases=["generate", "shrink"],
    )
    @hypothesis.given(st.tuples(*[each] * len(claim.parameters)))
    def test(case):
        if seconds() - start > LIMIT:
            raise KeyboardInterrupt
        # An irrelevant case counts as a pass, or Hypothesis would give up after a few hundred.
        with suppress(Stuck):
            if meter.call(subject.test_symbolic, case) is False:
                found.append(subject.domain.size(case))
                raise AssertionError

    with users_environment("", 2**31), suppress(AssertionError, KeyboardInterrupt):
        test()
    return min(found, default=None)


def main():
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 3)
    print("| Statement | Lemmata | Hypothesis | As small |\n|---|--:|--:|--:|")
    with job() as library:
        purchase = library.files.load(GALLERY).Purchase
        for claim in (c for c in library.own("claim") if c.id in (sys.argv[2:] or [c.id])):
            word, ours, theirs = f"{GALLERY}:{claim.id}", [], []
            subject = Counterexamples(word, "standard")
            for seed in seeds:
                start = seconds()
                found = audit(word, seed=seed, jobs=1).findings[0].found
                ours.append((found and list(found.order[0]), seconds() - start))
                start, size = seconds(), None
                with suppress(Undecided):
                    size = isolated(lambda s=subject, n=seed: plain(s, purchase, n))
                theirs.append((size, seconds() - start))
            least = min(size for size, _ in ours + theirs if size)
            small = [sum(bool(s) and s[0] == least[0] for s, _ in runs) for runs in (ours, theirs)]
            cells = claim.id, cell(ours), cell(theirs), f"{small[0]} and {small[1]}"
            print(f"| {' | '.join(cells)} |", flush=True)


def cell(runs):
    times = [time for size, time in runs if size]
    return f"{len(times)} of {len(runs)}" + (f", {median(times):.1f} s" if times else "")


if __name__ == "__main__":
    main()
