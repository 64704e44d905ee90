"""Grid graphs: undirected, directed and induced."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from hypothesis import strategies as st

from lemmata.domains.base import (
    Domain,
    Fresh,
    Level,
    Shape,
    domain_for,
    shapes_by_area,
    unchecked,
)
from lemmata.domains.graph_families import graphs
from lemmata.domains.graph_listing import extent, graphs_on, how_many
from lemmata.domains.graph_shrinking import graph_size, smaller_graphs
from lemmata.effort import Effort
from lemmata.pictures.text import draw_graph
from lemmata_checkers.errors import BadInput
from lemmata_checkers.graphs import DirectedGraph, Graph, GridGraph, InducedGraph
from lemmata_checkers.grid import all_cells, all_edges
from lemmata_spec.reduction import Source

SYMBOLIC_SHAPES = ((2, 2), (2, 3), (3, 2), (3, 3), (3, 4))
# Only sparse classes get this far, and their larger graphs cost far more than their number says.
MOST_CELLS = 20


@domain_for(GridGraph, DirectedGraph, InducedGraph)
class Graphs(Domain[Graph]):
    def __init__(self, shape: type[Graph], marks: Sequence[object], effort: Effort) -> None:
        super().__init__(shape, marks, effort)
        self.source = self.mark(Source) or Source("graphs", shape)
        if self.source.shape is not shape:
            raise BadInput(f"{self.source.name} are of the type {self.source.shape.__name__}")
        self.largest = self.sizes.sampled or effort.pick((6, 6), (8, 8), (12, 12))
        self.shapes = (self.sizes.symbolic,) if self.sizes.symbolic else SYMBOLIC_SHAPES
        self.rounds = len(self.shapes)

    def levels(self) -> Iterator[Level]:
        for area, shapes in shapes_by_area():
            if area > MOST_CELLS:
                return
            count = sum(how_many(self.source, *shape) for shape in shapes)
            yield Level(extent(self.source, area), count, partial(self._on, shapes))

    def _on(self, shapes: list[Shape]) -> Iterator[Graph]:
        return (graph for shape in shapes for graph in graphs_on(self.source, *shape))

    def strategy(self) -> st.SearchStrategy[Graph]:
        if self.sizes.sampled:
            return graphs(self.source, self.largest)
        # Strides and indices go wrong on long thin grids, so a third of the samples may be those.
        long = 3 * self.largest[0]
        largest = st.sampled_from([self.largest] * 4 + [(3, long), (long, 3)])
        return largest.flatmap(partial(graphs, self.source))

    def symbolic(self, fresh: Fresh) -> tuple[Graph, str]:
        rows, cols = self.shapes[min(fresh.round, self.rounds - 1)]
        edges = all_edges(rows, cols)
        content: dict[str, object]
        if self.shape is InducedGraph:
            content = {"present": fresh.subset(all_cells(rows, cols))}
        elif self.shape is DirectedGraph:
            ways = [fresh.integer(-1, 1) for _ in edges]
            chosen = ((pair, way) for pair, way in zip(edges, ways, strict=True) if way != 0)
            content = {"arcs": frozenset((a, b) if way > 0 else (b, a) for (a, b), way in chosen)}
        else:
            content = {"edges": fresh.subset(edges)}
        return unchecked(self.shape, rows=rows, cols=cols, **content), f"every {rows}x{cols} graph"

    def smaller(self, value: Graph) -> Iterable[Graph]:
        return smaller_graphs(value)

    def size(self, value: Graph) -> tuple[int, ...]:
        return graph_size(value)

    def draw(self, value: Graph) -> str:
        return draw_graph(value)

    def picture(self, value: Graph) -> list[tuple[Any, Any]]:
        return [(value, None)]
