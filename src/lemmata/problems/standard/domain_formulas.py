"""Formulas: plain, planar and rectilinear. Their size is their variables and clauses together."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations, product
from math import comb
from random import Random
from typing import Any

from lemmata.domains.base import domain_for
from lemmata.problems.standard.base import StandardDomain, shorter, with_item, without
from lemmata.problems.standard.embedding import embedded, rectilinear
from lemmata.problems.standard.formula_aim import FormulaAim
from lemmata.problems.standard.renaming import Block, Blocks, estimated_classes
from lemmata.problems.standard.unsatisfiable import minimal_covers
from lemmata_checkers.problems import formulas, planar_formulas
from lemmata_checkers.problems.formulas import Cnf
from lemmata_checkers.problems.planar_formulas import PlanarCnf, RectilinearCnf
from lemmata_spec.domain import Level

CRITICAL = "with no witness and no clause to spare"
# The largest size that is listed; and for those with no witness, the most variables and the most
# possible clauses.
LARGEST, MOST_VARIABLES, MOST_CLAUSES = 10, 5, 30
# A sample takes the widths of its clauses from one of these.
WIDTHS = ((3,), (2, 3), (2, 3, 3), (1, 2, 2, 3, 3, 3), (2,), (2, 3, 4, 5), (4, 5, 6), (1, 2, 4, 7))


@domain_for(Cnf, PlanarCnf, RectilinearCnf)
class Formulas(StandardDomain[Cnf]):
    own_aim = FormulaAim
    cost = 150.0

    @cached_property
    def widths(self) -> range:
        if formulas.exactly_three in self.demands:
            return range(3, 4)
        return range(1, 4 if formulas.up_to_three in self.demands or self.shape is not Cnf else 99)

    def signs(self, width: int) -> list[Block]:
        if formulas.positive in self.demands:
            return [(1,) * width]
        if planar_formulas.monotone in self.demands:
            return [(1,) * width, (-1,) * width]
        return list(product((1, -1), repeat=width))

    def made(self, variables: int, clauses: Any, rng: Random | None = None) -> Any:
        """A formula of this domain's type, or None. With `rng`, its drawing is chosen by chance."""
        formula = Cnf(variables, clauses)
        if self.shape is Cnf:
            return formula
        if self.shape is PlanarCnf:
            drawn = embedded(formula)
            if rng and rng.random() < 0.5:
                mirrored: Any = [[row[::-1] for row in x] for x in (drawn.clauses, drawn.around)]
                drawn = PlanarCnf(variables, *mirrored)
            return None if planar_formulas.drawn_in_plane(drawn) else drawn
        tries: list[Any] = [None]
        if rng and planar_formulas.monotone not in self.demands:
            tries.insert(0, [rng.random() < 0.5 for _ in formula.clauses])
        drawings = (rectilinear(formula, above) for above in tries)
        return next((x for x in drawings if not planar_formulas.nested(x)), None)

    def compact(self, clauses: Sequence[Sequence[int]]) -> Any:
        """The formula of these clauses, with no unused variable."""
        used = sorted({abs(x) for clause in clauses for x in clause})
        names = {sign * x: sign * i for i, x in enumerate(used, 1) for sign in (1, -1)}
        return self.made(max(len(used), 1), [[names[x] for x in clause] for clause in clauses])

    def blocks(self, variables: int) -> Blocks:
        clauses = (
            tuple(sign * x for sign, x in zip(signs, chosen, strict=True))
            for width in self.widths[:variables]
            for chosen in combinations(range(1, variables + 1), width)
            for signs in self.signs(width)
        )
        return Blocks(clauses, renamed=self.shape is not RectilinearCnf)

    def possible(self, variables: int) -> int:
        """How many different clauses there are."""
        return sum(comb(variables, w) * len(self.signs(w)) for w in self.widths[:variables])

    @property
    def listed_as(self) -> str:
        """The words of a bound that say which formulas stand for the others, or are left out."""
        renamed = "order" if self.shape is RectilinearCnf else "renaming and order"
        clauses = ", with no empty clause and no variable twice in one" * (not self.demands)
        drawn = ", each in one drawing" * (self.shape is not Cnf)
        narrow = " of up to three literals" * (self.shape is not Cnf and not self.demands)
        return f"{narrow}{clauses}, up to {renamed}{drawn}"

    def levels(self) -> Iterator[Level]:
        def of_size(size: int) -> list[Cnf]:
            made = (
                self.made(n, clauses)
                for n in range(1, size + 1)
                for clauses in (self.blocks(n).lists(size - n) if n < size else [()])
            )
            return sorted(self.kept(made), key=self.size)

        for size in range(1, LARGEST + 1):
            names = range(size + 1) if self.shape is not RectilinearCnf else [0] * (size + 1)
            count = sum(
                estimated_classes(self.possible(n), size - n, names[n]) for n in range(1, size)
            )
            bound = f"whose variables and clauses number at most {size}{self.listed_as}"
            yield Level(bound, partial(of_size, size), count + 1)

    def listings(self) -> dict[str, Iterator[Level]]:
        """A formula with no witness is large for its variables, so few are in the first listing."""

        def critical(variables: int) -> list[Cnf]:
            covers = minimal_covers(variables, self.blocks(variables), self.problem.allowed)
            made = (self.made(variables, clauses) for clauses in covers)
            return sorted(self.kept(made), key=self.size)

        levels = (
            Level(
                f"of up to {n} variable{'s' * (n > 1)}{self.listed_as}", partial(critical, n), 5**n
            )
            for n in range(self.widths[0], MOST_VARIABLES + 1)
            if self.possible(n) <= MOST_CLAUSES
        )
        return {"": self.levels()} | ({CRITICAL: levels} if self.problem else {})

    def clause(self, rng: Random, variables: int, widths: Sequence[int]) -> Block:
        fitting = [w for w in widths if w in self.widths and w <= variables]
        width = rng.choice(fitting or [w for w in self.widths[:3] if w <= variables])
        # A clause of a drawing can seldom reach far.
        reach = variables if self.shape is Cnf else rng.randint(width, variables)
        first = rng.randint(1, variables - reach + 1)
        chosen = rng.sample(range(first, first + reach), width)
        return tuple(s * x for s, x in zip(rng.choice(self.signs(width)), chosen, strict=True))

    def sample(self, rng: Random, size: int) -> Any:
        n = self.scaled(size, max(self.widths[0], 2), 7, 9, 14)
        widths = rng.choice(WIDTHS if len(self.widths) > 3 else WIDTHS[:5])
        clauses = [self.clause(rng, n, widths) for _ in range(rng.randint(1, 2 * n))]
        while (formula := self.made(n, clauses, rng)) is None or not any(self.kept([formula])):
            del clauses[len(clauses) * 3 // 4 :]
        return formula

    def smaller(self, value: Cnf) -> Iterator[Cnf]:
        return self.kept(self._smaller(value.variables, value.clauses))

    def _smaller(self, n: int, clauses: Sequence[Block]) -> Iterator[Any]:
        def renamed(names: dict[int, int]) -> list[list[int]]:
            both = names | {-x: -y for x, y in names.items()}
            return [list(dict.fromkeys(both.get(x, x) for x in clause)) for clause in clauses]

        def less(x: int, rest: Sequence[Sequence[int]]) -> Any:
            rest = [c for c in rest if c and not any(-y in c for y in c)]
            return self.made(n - 1, [[y - (y > x) + (y < -x) for y in c] for c in rest])

        yield self.compact(clauses)
        yield from (self.made(n, rest) for rest in shorter(clauses))
        for x in reversed(range(1, n + 1) if n > 1 else ()):
            for true in x, -x:
                yield less(x, [[y for y in c if y != -true] for c in clauses if true not in c])
            yield from (less(x, renamed({x: y})) for y in range(1 - x, x) if y)
        for j, clause in enumerate(clauses):
            for at in range(len(clause) if len(clause) > self.widths[0] else 0):
                yield self.made(n, with_item(clauses, j, without(clause, at)))
        yield from (self.made(n, renamed({x: -x})) for x in range(1, n + 1))
        for j, clause in enumerate(clauses):
            for at in (at for at, x in enumerate(clause) if x < 0):
                yield self.made(n, with_item(clauses, j, with_item(clause, at, -clause[at])))
        tidy = [sorted(clause, key=abs) for clause in clauses]
        yield from (self.made(n, x) for x in (sorted(tidy, key=_order), tidy))
        yield from (self.made(n, renamed({x: x + 1, x + 1: x})) for x in range(1, n))

    def size(self, value: Cnf) -> tuple[int, ...]:
        literals = [x for clause in value.clauses for x in clause]
        counts = value.variables + len(value.clauses), len(literals), sum(x < 0 for x in literals)
        return *counts, *(n for clause in value.clauses for n in _order(clause))


def _order(clause: Sequence[int]) -> list[int]:
    return [len(clause), *(2 * abs(x) + (x < 0) for x in clause)]
