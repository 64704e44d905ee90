"""How the counterexamples to the T-metacell claims are shown. No claim rests on this file."""

from lemmata_checkers.graphs import DirectedGraph, Graph, GridGraph
from lemmata_checkers.grid import Cell
from lemmata_checkers.puzzles import solves
from lemmata_spec.domain import View
from lemmata_spec.small_loops import all_loops
from lemmata_spec.tiles.orientation import VertexType, complement, spare_exits
from lemmata_spec.tmetacell.regions import RegionLoop, encloser
from lemmata_spec.tmetacell.shading import full_grid, has_hamiltonian_path, shaded_board


def low_degrees(g: GridGraph) -> View:
    return View(g, None, [v for v in g.vertices if g.degree(v) < 2], "Marked: degree below 2")


def complements(g: GridGraph) -> list[View]:
    h, corner = complement(g), g.vertices[0]
    apart = [v for v in g.vertices if v != corner and not g.leads(corner, v)]
    isolated = [v for v in h.vertices if not h.degree(v)]
    return [
        View(g, None, apart, f"G. In H, the top left corner is joined to the {len(apart)} marked"),
        View(h, None, isolated, "H within the grid. Marked: degree 0"),
    ]


def outward_exits(g: GridGraph) -> View:
    outward = {v: side for v, side in spare_exits(g).items() if v.step(side) not in g.vertices}
    exits = ", ".join(f"{side.name} at {v}" for v, side in outward.items())
    return View(g, None, list(outward), f"Marked: spare exits that face the border ({exits})")


def enclosed_cells(case: RegionLoop) -> View:
    enclosed = [cell for region in case.visited if encloser(case.board, region) for cell in region]
    caption = "A solution, through the enclosed cell that is marked"
    return View(case.board, case.loop, enclosed, caption)


def graph_and_board(g: Graph) -> list[View]:
    caption = f"It has {'a' if has_hamiltonian_path(g) else 'no'} Hamiltonian path"
    return [View(g, caption=caption), _board(g)]


def required_edges(required: GridGraph) -> list[View]:
    grid = full_grid(required)
    return [View(grid, required.edges, caption="Thick: required, and in no cycle"), _board(grid)]


def loop_through_shading(g: Graph) -> list[View]:
    through = (x for x in all_loops(g.rows, g.cols) if set(g.vertices) <= set(sum(x, ())))
    return [
        View(g, caption="It has no Hamiltonian path"),
        View(shaded_board(g), next(through), caption="A loop through every unshaded cell"),
    ]


def directed_vertex(vertex: VertexType) -> View:
    middle = Cell(1, 1)
    arcs = {(middle.step(side), middle) for side in vertex.ins}
    arcs |= {(middle, middle.step(side)) for side in vertex.outs}
    caption = "No rotation of a tile fits the marked vertex"
    return View(DirectedGraph(3, 3, frozenset(arcs)), None, [middle], caption)


def _board(g: Graph) -> View:
    board = shaded_board(g)
    loop = next((loop for loop in all_loops(g.rows, g.cols) if solves(board, loop)), None)
    return View(board, loop, caption=f"Its board has {'a' if loop else 'no'} solution")
