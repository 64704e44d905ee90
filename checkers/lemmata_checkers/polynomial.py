"""Claims about integers, for all values, in exact arithmetic.

The predicate itself is run on polynomials, once for each way its comparisons can go. A run that
ends in False must be impossible: some sum of products of what it took to be non-negative comes
to a negative constant. A run counts only if it cannot have told a symbol from an integer, and if
the small integers that fit it execute the very same instructions.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce
from math import prod
from random import Random
from typing import Any, NamedTuple, NoReturn

from lemmata_checkers.errors import Rejected
from lemmata_checkers.traces import Trace, traced

MAX_RUNS, MAX_FACTS, MAX_DEGREE, MAX_TERMS = 500, 60, 24, 20_000
# So many tuples of small integers are run beside the symbols.
POINTS = 100

# Each monomial lists its variables by position, in order, a power as a repeat.
Polynomial = Mapping[tuple[int, ...], int]
Evaluate = Callable[[Mapping[str, Any]], bool | None]


class Product(NamedTuple):
    """weight * root * root * the facts at these positions."""

    weight: int
    root: Polynomial
    facts: tuple[int, ...]


Refutations = tuple[tuple[Product, ...], ...]


class Branch(NamedTuple):
    """One way through the predicate: its outcome, and the polynomials that it took to be >= 0."""

    outcome: bool | None
    facts: list[Polynomial]
    trace: Trace

    def fits(self, point: Sequence[int]) -> bool:
        values = (sum(k * prod(point[i] for i in m) for m, k in p.items()) for p in self.facts)
        return all(value >= 0 for value in values)


def check_polynomial(evaluate: Evaluate, names: Sequence[str], refutations: Refutations) -> str:
    """Each way to False has its refutation. `evaluate` gives None where the hypothesis fails."""
    ways, rng = list(runs(evaluate, names)), Random(0)
    for reach in range(POINTS):
        low = rng.choice((0, 1, -reach // 8))
        check_point(evaluate, names, ways, [rng.randint(low, 1 + reach // 8) for _ in names])
    failing = [way.facts for way in ways if way.outcome is False]
    if len(failing) != len(refutations):
        raise Rejected(f"the predicate has {len(failing)} ways to fail, not {len(refutations)}")
    for facts, products in zip(failing, refutations, strict=True):
        total = add(*(expand(product, facts) for product in products))
        if total.keys() != {()} or total[()] >= 0:
            raise Rejected("a sum of products is not a negative constant")
    return f"The claim holds for all integers {', '.join(names)} that meet its hypothesis."


def check_point(
    evaluate: Evaluate, names: Sequence[str], ways: Sequence[Branch], point: Sequence[int]
) -> None:
    """These plain integers take the way that they fit."""
    case = dict(zip(names, point, strict=True))
    taken = traced(partial(evaluate, case), __name__)[:2]
    if [(way.outcome, way.trace) for way in ways if way.fits(point)] != [taken]:
        raise Rejected(f"the predicate takes another way on symbols than on {case}")


def expand(product: Product, facts: Sequence[Polynomial]) -> Polynomial:
    weight, root, chosen = product
    if weight < 0 or len(chosen) > MAX_DEGREE or not all(0 <= i < len(facts) for i in chosen):
        raise Rejected("a product has a negative weight, or cites facts that it may not")
    return reduce(times, [root, root, *(facts[i] for i in chosen)], {(): weight})


def add(*polynomials: Polynomial) -> Polynomial:
    total: Counter[tuple[int, ...]] = Counter()
    for polynomial in polynomials:
        total.update(polynomial)
    return {monomial: k for monomial, k in total.items() if k}


def times(p: Polynomial, q: Polynomial) -> Polynomial:
    if len(p) * len(q) > MAX_TERMS or any(len(m + n) > MAX_DEGREE for m in p for n in q):
        raise Rejected(f"a product is over degree {MAX_DEGREE} or {MAX_TERMS:,} terms")
    return add(*({tuple(sorted(m + n)): a * b} for m, a in p.items() for n, b in q.items()))


def runs(evaluate: Evaluate, names: Sequence[str]) -> Iterator[Branch]:
    """Every way through the predicate, depth first."""
    waiting: list[list[bool]] = [[]]
    for _ in range(MAX_RUNS):
        run = _Run(waiting)
        symbols = {name: _Symbol({(i,): 1}, run) for i, name in enumerate(names)}
        try:
            outcome, trace, doubt = traced(partial(evaluate, symbols), __name__)
        except Exception as error:
            raise Rejected(f"the predicate does not run on symbols: {error}") from None
        if run.refused:  # the predicate caught the refusal, and so did what no integer makes it do
            run.refuse()
        if doubt:
            raise Rejected(f"the predicate may tell a symbol from an integer, by {doubt}")
        yield Branch(outcome, run.facts, trace)
        if not waiting:
            return
    raise Rejected(f"the predicate has over {MAX_RUNS} ways through")


class _Run:
    """It answers comparisons as the last list in `waiting` says, and any further ones with True.

    For each of those it adds to `waiting` the answers of the run that says False there.
    """

    def __init__(self, waiting: list[list[bool]]) -> None:
        self.waiting, self.answers, self.refused = waiting, waiting.pop(), False
        self.facts: list[Polynomial] = []

    def non_negative(self, p: Polynomial) -> bool:
        if p.keys() <= {()}:
            return p.get((), 0) >= 0
        if len(self.facts) == MAX_FACTS:
            self.refuse()
        if len(self.facts) == len(self.answers):
            self.waiting.append([*self.answers, False])
            self.answers.append(True)
        answer = self.answers[len(self.facts)]
        # Among integers, p < 0 is -p - 1 >= 0.
        self.facts.append(p if answer else add(times(p, {(): -1}), {(): -1}))
        return answer

    def refuse(self) -> NoReturn:
        self.refused = True
        raise Rejected(f"only +, -, *, small fixed powers and {MAX_FACTS} comparisons are allowed")


class _Symbol:
    """An unknown integer. What it cannot do just as an integer would, it refuses."""

    __class__ = int  # type: ignore[assignment]  # so that `isinstance` answers as for an integer

    def __init__(self, terms: Polynomial, run: _Run) -> None:
        self.terms, self.run = terms, run

    def _combine(
        self, how: Callable[[Polynomial, Polynomial], Polynomial], other: Any
    ) -> "_Symbol":
        if type(other) not in (_Symbol, int, bool):
            self.run.refuse()
        terms: Polynomial = other.terms if type(other) is _Symbol else {(): other}
        try:
            return _Symbol(how(self.terms, terms), self.run)
        except Rejected:
            self.run.refuse()

    def __add__(self, other: Any) -> "_Symbol":
        return self._combine(add, other)

    def __mul__(self, other: Any) -> "_Symbol":
        return self._combine(times, other)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "_Symbol":
        return self * -1

    def __rsub__(self, other: Any) -> "_Symbol":
        return (-self)._combine(add, other)

    def __sub__(self, other: Any) -> "_Symbol":
        return -self.__rsub__(other)

    def __pow__(self, k: Any, modulus: Any = None) -> Any:
        if type(k) is not int or not 0 <= k <= MAX_DEGREE or modulus is not None:
            self.run.refuse()
        factors: list[Any] = [self] * k
        return prod(factors)

    def __abs__(self) -> "_Symbol":
        return self if self >= 0 else -self

    def __ge__(self, other: Any) -> bool:
        return self.run.non_negative((self - other).terms)

    def __le__(self, other: Any) -> bool:
        return self.run.non_negative(self.__rsub__(other).terms)

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __lt__(self, other: Any) -> bool:
        return not self >= other

    def __eq__(self, other: Any) -> bool:
        return bool(self >= other and self <= other)

    def __bool__(self) -> bool:
        return self != 0


# Whatever else an integer can do is refused, rather than left to the defaults of `object`.
for _name in (
    *("getattr", "hash", "repr", "format", "index", "pos", "invert", "round", "trunc", "rpow"),
    *("truediv", "rtruediv", "floordiv", "rfloordiv", "mod", "rmod", "divmod", "rdivmod"),
    *("and", "rand", "or", "ror", "xor", "rxor", "lshift", "rlshift", "rshift", "rrshift"),
):
    setattr(_Symbol, f"__{_name}__", lambda symbol, *_: symbol.run.refuse())
