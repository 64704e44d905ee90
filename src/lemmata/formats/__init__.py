"""Puzzles and graphs as text. A reader gives what the text means, or refuses and names why."""

from lemmata.formats.graphs import (
    from_networkx,
    graph_to_json,
    load_graph,
    read_graph,
    to_networkx,
)
from lemmata.formats.puzzles import load_puzzle, read_puzzle
from lemmata.formats.pzprv3 import to_pzprv3
from lemmata.formats.tatham import to_game_id
from lemmata.formats.urls import link, to_url

__all__ = [
    "from_networkx",
    "graph_to_json",
    "link",
    "load_graph",
    "load_puzzle",
    "read_graph",
    "read_puzzle",
    "to_game_id",
    "to_networkx",
    "to_pzprv3",
    "to_url",
]
