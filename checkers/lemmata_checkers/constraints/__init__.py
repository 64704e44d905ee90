"""Constraints on variables with finite ranges. Nothing here knows of a grid.

Each constraint is written twice: `violations` judges values, and `clauses` tells a SAT solver.
One law ties them: values that break no constraint extend to a model of the clauses.
"""

from lemmata_checkers.constraints.base import Constraint as Constraint, Variables as Variables
from lemmata_checkers.constraints.conditions import All as All, Is as Is, Not as Not, Some as Some
from lemmata_checkers.constraints.graphs import Acyclic as Acyclic, Connected as Connected
from lemmata_checkers.constraints.local import (
    AnyOf as AnyOf,
    Count as Count,
    Sum as Sum,
    Table as Table,
)
from lemmata_checkers.constraints.system import System as System
