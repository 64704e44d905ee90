"""A dependency graph laid out as commits are: a row for each claim, and a lane for each premise.

It stays narrow however many claims there are, so it fits a phone and breaks across printed pages.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

import networkx


class Row(NamedTuple):
    id: str
    lane: int
    above: Mapping[int, str]  # the premise in each lane that comes down into this row
    below: Mapping[int, str]  # and in each that goes on to the next
    joined: Sequence[int]  # the lanes of this claim's own premises


def diagrams(uses: Mapping[str, Sequence[str]]) -> list[list[Row]]:
    """A diagram for each connected part. A claim comes just after the premises that are new."""
    graph = networkx.DiGraph()
    graph.add_nodes_from(uses)
    graph.add_edges_from((id, x) for id, premises in uses.items() for x in premises if x in uses)
    order = list(networkx.dfs_postorder_nodes(graph))
    parts = [part for part in networkx.weakly_connected_components(graph) if len(part) > 1]
    return [_rows(graph, [id for id in order if id in part]) for part in parts]


def _rows(graph: networkx.DiGraph, order: Sequence[str]) -> list[Row]:
    last_user = {premise: id for id in order for premise in graph.successors(id)}
    rows: list[Row] = []
    above: dict[int, str] = {}
    for id in order:
        joined = sorted(lane for lane, premise in above.items() if graph.has_edge(id, premise))
        below = {lane: premise for lane, premise in above.items() if last_user[premise] != id}
        lane = next(lane for lane in count() if lane not in below)
        if id in last_user:
            below[lane] = id
        rows.append(Row(id, lane, above, below, joined))
        above = below
    return rows
