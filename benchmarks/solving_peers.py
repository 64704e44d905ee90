"""The peers of benchmarks/solving.py. Each model is written for its puzzle alone.

Each function returns the number of solutions up to two.
"""

from collections import defaultdict

import clingo
from ortools.sat.python import cp_model

from lemmata_checkers.grid import Side, components, edge

# There is no cycle just when every point is joined to the border. That is linear to ground.
SLANT = """
{ falls(R,C) } :- R=0..rows-1, C=0..cols-1.
line(R,C,R+1,C+1) :- falls(R,C).
line(R,C+1,R+1,C) :- not falls(R,C), R=0..rows-1, C=0..cols-1.
:- clue(R,C,K), not K { line(R,C,R+1,C-1); line(R,C,R+1,C+1);
                        line(R-1,C-1,R,C); line(R-1,C+1,R,C) } K.
joined(R,(0;cols)) :- R=0..rows.
joined((0;rows),C) :- C=0..cols.
joined(A,B) :- joined(R,C), line(R,C,A,B).
joined(R,C) :- joined(A,B), line(R,C,A,B).
:- not joined(R,C), R=1..rows-1, C=1..cols-1.
#show falls/2.
"""


def with_clingo(board):
    sizes = ["-c", f"rows={board.rows}", "-c", f"cols={board.cols}"]
    control = clingo.Control(["--models=2", "--warn=none", *sizes])
    facts = "".join(f"clue({r},{c},{k})." for (r, c), k in board.clues.items() if k >= 0)
    control.add("base", [], SLANT + facts)
    control.ground([("base", [])])
    found = []
    control.solve(on_model=lambda model: found.append(model.symbols(shown=True)))
    return len(found)


def with_cpsat(board):
    circuit = Circuit(board)
    RULES[board.name](circuit)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # Measured on these boards: each of these features costs more than it saves.
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.linearization_level = 0
    solver.parameters.symmetry_level = 0
    for found in range(2):
        if solver.solve(circuit.model) == cp_model.INFEASIBLE:
            return found
        taken = [pair for pair, x in circuit.arcs.items() if solver.boolean_value(x)]
        circuit.model.add_bool_or([~circuit.arcs[a, b] for a, b in taken])
        circuit.model.add_bool_or([~circuit.arcs[b, a] for a, b in taken])
    return 2


class Circuit:
    """A circuit through the cells. Ice is slid over, and water far from any land is left out."""

    def __init__(self, board):
        self.board, self.model = board, cp_model.CpModel()
        inside = set(board.cells)
        self.cells = [cell for cell in board.cells if self._may_stop_at(cell)]
        number = {cell: i for i, cell in enumerate(self.cells)}
        self.arcs = {}
        for cell in self.cells:
            for side in Side:
                end = cell.step(side)
                while board.name == "icewalk" and end in inside and end not in number:
                    end = end.step(side)
                if end in number:
                    self.arcs[cell, end] = self.model.new_bool_var("")
        must_visit = board.kind.description.must_visit
        optional = [cell for cell in self.cells if not (board.full or must_visit(board[cell]))]
        self.skipped = {cell: self.model.new_bool_var("") for cell in optional}
        loops = [(number[cell], number[cell], x) for cell, x in self.skipped.items()]
        self.model.add_circuit(
            [(number[a], number[b], x) for (a, b), x in self.arcs.items()] + loops
        )
        for (a, b), x in self.arcs.items():
            if a < b:
                self.model.add_implication(x, ~self.arcs[b, a])
        if len(optional) == len(self.cells):
            self.model.add_bool_or(self.arcs.values())

    def _may_stop_at(self, cell):
        board = self.board
        if board.name == "waterwalk" and board[cell].ground == "~":
            return any(board[other].ground == "." for other in board.neighbours(cell))
        return board[cell].ground == "."


def walk(circuit):
    """Each dry cell knows its place in its section, and the section's length."""
    board, model = circuit.board, circuit.model
    dry = {cell for cell in circuit.cells if board[cell].ground == "."}
    place, length = {}, {}
    for patch in components(sorted(dry), lambda cell: dry.intersection(board.neighbours(cell))):
        clues = {cell: board.clues[cell] for cell in patch if board.clues.get(cell, 0) > 0}
        for cell in sorted(patch) if clues else ():
            longest = clues.get(cell, len(patch))
            place[cell] = model.new_int_var(1, longest, "")
            length[cell] = model.new_int_var(clues.get(cell, 1), longest, "")
    swims = defaultdict(list)
    for (a, b), x in circuit.arcs.items():
        if a in place and b in place and b in board.neighbours(a):
            model.add(place[b] == place[a] + 1).only_enforce_if(x)
            model.add(length[b] == length[a]).only_enforce_if(x)
            continue
        if a in place:
            model.add(place[a] == length[a]).only_enforce_if(x)
        if b in place:
            model.add(place[b] == 1).only_enforce_if(x)
        if a not in dry and b not in dry:
            swims[a].append(x)
            swims[b].append(x)
    for arcs in swims.values():
        model.add_at_most_one(arcs)


def nothing(circuit):
    board, model = circuit.board, circuit.model
    unused = {region: circuit.skipped[min(region)] for region in board.regions}
    for cell, region in board.region_of.items():
        model.add(circuit.skipped[cell] == unused[region])
    ways, touching = defaultdict(list), {}
    for (a, b), x in circuit.arcs.items():
        if edge(a, b) in board.walls:
            here, there = board.region_of[a], board.region_of[b]
            ways[here, "out"].append(x)
            ways[there, "in"].append(x)
            touching[here, there] = here is not there
    for arcs in ways.values():
        model.add_at_most_one(arcs)
    for (here, there), distinct in touching.items():
        if distinct:
            model.add_bool_or([~unused[here], ~unused[there]])


def remlen(circuit):
    """Each cell knows how many cells of its visit are still due, unless the visit is free."""
    board, model = circuit.board, circuit.model
    clue = {cell: board.reads(cell).clue for cell in circuit.cells}
    most = defaultdict(lambda: 1)
    for a, b in circuit.arcs:
        if edge(a, b) in board.walls:
            most[board.region_of[b]] = max(most[board.region_of[b]], clue[a] or 1)
    bound = {cell: min(most[region], len(region)) for cell, region in board.region_of.items()}
    due = {cell: model.new_int_var(1, bound[cell], "") for cell in circuit.cells}
    free = {cell: model.new_bool_var("") for cell in circuit.cells}
    for cell in circuit.cells:
        model.add(due[cell] == 1).only_enforce_if(free[cell])
    for (a, b), x in circuit.arcs.items():
        if edge(a, b) in board.walls:
            model.add(due[a] == 1).only_enforce_if(x)
            model.add_implication(x, free[b] if clue[a] is None else ~free[b])
            if clue[a] is not None:
                model.add(due[b] == clue[a]).only_enforce_if(x)
        else:
            model.add(free[a] == free[b]).only_enforce_if(x)
            model.add(due[b] == due[a] - 1).only_enforce_if([x, ~free[a]])


RULES = {"icewalk": walk, "waterwalk": walk, "nothing": nothing, "remlen": remlen}
