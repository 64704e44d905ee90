"""Random conditions of a description, built from every sort of quantity."""

from lemmata import Side, quantities as q
from lemmata_checkers.quantities import PIECES


def is_x(square):
    return square.ground == "x"


def random_quantity(rng, depth):
    side = rng.choice(list(Side))
    if depth == 0:
        some = q.Shows(frozenset(rng.sample(PIECES, 3)))
        shown = rng.choice([some, q.VISITED, q.UNVISITED, q.TURNS, q.leaves(side), q.ALWAYS])
        return rng.choice([shown, shown, shown.where(is_x), q.Arm(side), q.Stretch(), q.Inside()])
    a, b = (random_quantity(rng, rng.randrange(depth)) for _ in range(2))
    offset = rng.randint(-2, 2), rng.randint(-2, 2)
    sums = [a + b, a + 1, q.At(offset, a), q.Along(side, a), q.InRegion(a)]
    return rng.choice([*sums, random_condition(rng, depth - 1)])


def random_condition(rng, depth):
    a, b = random_quantity(rng, depth), random_quantity(rng, rng.randint(0, depth))
    n = rng.choice([0, 1, 1, 2, 2, 3, 4, 7, 40])
    return rng.choice([a >= n, a <= n, a.equals(n), a >= b, a > b, ~a.equals(b), (a < n) | (b > n)])
