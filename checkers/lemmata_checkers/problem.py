"""A search problem: its instances, and what counts as a witness of one.

The source of a reduction and the puzzle that it builds are both problems.
"""

from collections.abc import Callable, Iterable, Iterator
from copy import copy, deepcopy
from dataclasses import is_dataclass
from functools import cached_property, partial
from itertools import islice, product
from math import prod
from typing import Any

from lemmata_checkers.constraints.forms import shaped_like, values_in
from lemmata_checkers.constraints.system import SHAPE, System, SystemEncoding
from lemmata_checkers.encoding.formula import Encoding, check_time
from lemmata_checkers.errors import BadInput
from lemmata_checkers.grid import Violation
from lemmata_checkers.overrides import guard_overrides
from lemmata_checkers.truth import truth
from lemmata_checkers.witness import key, unshared

# Where a problem is stated both ways, the two are compared on so many candidates of each instance.
COMPARED = 1024


class Problem:
    """State it by `constraints`, or by `candidates` and `valid`, or both, to have them compared.

    `constraints(x)` yields `Variables` and constraints on them, and a witness maps each variable to
    its value. `candidates(x)` lists everything that might be a witness; `valid(x, w)` judges one.

    A subclass may instead override `violations`, and `candidates`, `constraints` or `encode`. With
    `constraints` and a witness type of its own, it also overrides `values_of` and `witness_of`.
    """

    name: str
    title: str
    instance: Any = object  # the type of its instances
    witness: Any = None  # the type of its witnesses; with None, they are found among the candidates
    # What messages call an instance and a witness.
    instance_noun, witness_noun = "instance", "witness"
    _candidates: Callable[[Any], Iterable[Any]] | None = None
    _valid: Callable[[Any, Any], bool] | None = None
    _constraints: Callable[[Any], Iterable[Any]] | None = None
    # Whether its candidates or its formula were written apart from its rules, and could miss a
    # witness that the rules accept.
    stated_twice = True
    # What is known of its hardness, and who showed it. A theorem that uses it assumes this.
    known = ""
    # A wider problem that has all these instances, and the same witnesses for them.
    within: "Problem | None" = None
    promise: Callable[[Any], bool] | None = None  # the user's own narrowing, from `where`
    _size: Callable[[Any], int] | None = None

    def __init__(
        self,
        name: str,
        instance: Any,
        *,
        candidates: Callable[[Any], Iterable[Any]] | None = None,
        valid: Callable[[Any, Any], bool] | None = None,
        constraints: Callable[[Any], Iterable[Any]] | None = None,
        title: str = "",
        known: str = "",
        size: Callable[[Any], int] | None = None,
    ) -> None:
        if not isinstance(name, str) or not name:
            raise TypeError('a problem needs a name first, as in Problem("partition", ...)')
        if not isinstance(instance, type) and type(instance).__module__ not in ("typing", "types"):
            raise TypeError(f"a problem needs the type of its instances, not {instance!r:.40}")
        if not all(f is None or callable(f) for f in (candidates, valid, constraints, size)):
            raise TypeError("`candidates`, `valid`, `constraints` and `size` must be functions")
        if (candidates and not valid) or not (candidates or constraints):
            raise TypeError(
                "a problem needs `constraints`, or `candidates` and `valid`, or all three"
            )
        self.name, self.title, self.instance = name, title or name, instance
        self._candidates, self._valid, self._constraints = candidates, valid, constraints
        self.stated_twice, self.known, self._size = valid is not None, known, size

    def __init_subclass__(cls) -> None:
        guard_overrides(cls)

    def __repr__(self) -> str:
        return f"<{self.title}>"

    def admits(self, instance: Any) -> bool:
        """Whether a value of the instance type belongs to the problem's class."""
        return True

    def objection(self, instance: Any) -> str:
        """Why a value that it does not admit is outside the class."""
        return "this is not one"

    def where(self, promise: Callable[[Any], bool], name: str = "") -> "Problem":
        """This problem, on the instances that keep a promise of your own."""
        if not callable(promise):
            raise TypeError("`where` needs a function that says whether an instance is wanted")
        suffix = where_clause(promise)

        def admits(instance: Any) -> bool:
            if not self.admits(instance):
                return False
            return truth(promise(self.copied(instance)), "the promise of `where`")

        def objection(instance: Any) -> str:
            return "it breaks the promise" if self.admits(instance) else self.objection(instance)

        narrowed = copy(self)
        vars(narrowed).update(name=name or self.name + suffix, title=name or self.title + suffix)
        vars(narrowed).update(admits=admits, objection=objection, promise=promise)
        vars(narrowed).update(within=self, known="")
        return narrowed

    def copied(self, instance: Any) -> Any:
        """What a user's function is given, since it may well change its argument."""
        return deepcopy(instance) if self._is_mutable else instance

    @cached_property
    def _is_mutable(self) -> bool:
        from lemmata_checkers.annotations import is_mutable, types_in  # it imports this module

        if not is_mutable(self.instance):
            return False
        for part in islice(types_in(self.instance), 1, None):
            # A witness may hold such a part, which would then be missing from every copy.
            if is_dataclass(part.origin) and part.origin.__eq__ is object.__eq__:
                raise BadInput(f"{self.title} needs `==` on its parts; leave out eq=False")
        return True

    @property
    def has_formula(self) -> bool:
        """Whether the SAT solver finds its witnesses."""
        overridden = (
            type(self).constraints is not Problem.constraints
            or type(self).encode is not Problem.encode
        )
        return overridden or self._constraints is not None

    def violations(self, instance: Any, witness: Any) -> list[Violation]:
        """The rules that a would-be witness breaks. It is a witness if there are none."""
        if (system := self.system(instance)) is not None:
            return self._judged(instance, witness, system)
        if self._is_valid(instance, witness):
            return []
        return [Violation("invalid", f"it is not valid for {self.title}")]

    def candidates(self, instance: Any) -> Iterable[Any] | None:
        """Values among which every witness stands, or None if the problem has no such list."""
        if self._candidates is None:
            return None
        if not isinstance(listed := self._candidates(self.copied(instance)), Iterable):
            raise BadInput(f"`candidates` of {self.name} returned {listed!r:.40}, not a list")
        return listed

    def constraints(self, instance: Any) -> Iterable[Any] | None:
        """`Variables`, and constraints that the values of every witness meet; or None."""
        if self._constraints is None:
            return None
        if (statement := self._constraints(self.copied(instance))) is None:
            raise BadInput(f"`constraints` of {self.name} returned nothing; it should yield them")
        return statement

    def system(self, instance: Any) -> System | None:
        statement = self.constraints(instance)
        return None if statement is None else System.of(statement)

    def values_of(self, instance: Any, witness: Any) -> Any:
        """A mapping with the value of every variable. Different witnesses must differ in them."""
        return witness

    def witness_of(self, instance: Any, values: dict[Any, Any]) -> Any:
        """The inverse of `values_of`. If the problem has candidates, it takes their form."""
        if self._candidates is None:
            return values
        return shaped_like(next(iter(self._candidates(self.copied(instance))), {}), values)

    def encode(self, instance: Any, deadline: float | None = None) -> Encoding | None:
        """A formula of which every witness gives a model, or None if the problem has none."""
        if (system := self.system(instance)) is None:
            return None
        if self._valid is not None:
            self._compare(instance, system, deadline)
        values_of = partial(self._values, instance, system)
        return SystemEncoding(system, deadline, values_of, partial(self.witness_of, instance))

    def witnesses(self, instance: Any, deadline: float | None = None) -> Iterator[Any]:
        """Each witness once, by trying every candidate, or else by backtracking."""
        candidates, seen = self.candidates(instance), set()
        if candidates is None:
            if (system := self.system(instance)) is None:
                raise BadInput(f"{self.title} has no candidates to try")
            candidates = map(partial(self.witness_of, instance), system.solutions(deadline))
        for candidate in candidates:
            check_time(deadline)
            if not self.violations(instance, candidate) and (found := key(candidate)) not in seen:
                seen.add(found)
                yield unshared(candidate)

    def _is_valid(self, instance: Any, witness: Any) -> bool:
        if self._valid is None:
            raise NotImplementedError(f"{self.title} has neither rules nor constraints")
        answer = self._valid(self.copied(instance), unshared(witness))
        return truth(answer, f"`valid` of {self.name}")

    def _values(self, instance: Any, system: System, witness: Any) -> Any:
        """The values of a witness that may have the form of the candidates."""
        values = self.values_of(instance, witness)
        return values if self._candidates is None else values_in(values, system.ranges)

    def _judged(self, instance: Any, witness: Any, system: System) -> list[Violation]:
        """The constraints that a witness breaks. If `valid` says otherwise, that is BadInput."""
        faults = system.violations(self._values(instance, system, witness))
        # `valid` may take for granted that it is given the right shape.
        if self._valid is None or any(fault.rule == SHAPE for fault in faults):
            return faults
        if self._is_valid(instance, witness) == bool(faults):
            how = f"reject it ({faults[0].message})" if faults else "accept it"
            raise self._disagreement(instance, witness, f"only the constraints {how}")
        return faults

    def _compare(self, instance: Any, system: System, deadline: float | None) -> None:
        """Constraints that are too strict would otherwise lose witnesses without a sign."""
        every = (dict(zip(system.ranges, x, strict=True)) for x in product(*system.ranges.values()))
        given = self.candidates(instance)
        first = islice(every if given is None else given, COMPARED + 1)
        tried, valid = list(map(unshared, first)), set()
        for candidate in tried:
            check_time(deadline)
            if not (faults := self._judged(instance, candidate, system)):
                valid.add(key(self._values(instance, system, candidate)))
            elif faults[0].rule == SHAPE and self._is_valid(instance, candidate):
                raise self._disagreement(instance, candidate, faults[0].message)
        if len(tried) <= COMPARED and prod(map(len, system.ranges.values())) <= COMPARED**2:
            for values in system.solutions(deadline):
                if key(values) not in valid:
                    raise self._disagreement(instance, values, "it is not among the candidates")

    def _disagreement(self, instance: Any, witness: Any, how: str) -> BadInput:
        case = f"{witness!r:.100} for {instance!r:.100}"
        return BadInput(f"the two statements of {self.name} disagree on {case}: {how}")

    def as_witness(self, written: Any, /) -> Any:
        """What a map returned, in the form that `violations` takes. TypeError if it has none."""
        return written

    def in_normal_form(self, instance: Any, witness: Any) -> Any:
        """Constraints take several spellings of one witness. This is that of the candidates."""
        if self._candidates is None or (system := self.system(instance)) is None:
            return witness
        values = self._values(instance, system, witness)
        if any(fault.rule == SHAPE for fault in system.violations(values)):
            return witness
        return self.witness_of(instance, {name: values[name] for name in system.ranges})

    def size(self, instance: Any) -> int | None:
        """What a reduction's bound on size is compared with, if the problem has a measure."""
        return None if self._size is None else self._size(self.copied(instance))

    def describe(self, instance: Any) -> str:
        """The instance in a few words, as they follow "the"."""
        if self.promise is not None:  # its title may end in a clause
            return f"{self.instance_noun} of {self.title}"
        return f"{self.title} {self.instance_noun}"


def where_clause(promise: Callable[[Any], bool]) -> str:
    """What follows the name of a problem that the promise narrows."""
    called = getattr(promise, "__name__", "")
    return f" where {called if called.isidentifier() else 'a promise holds'}"
