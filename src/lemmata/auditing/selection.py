"""From the words on the command line to claims, and the claims that those need."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from lemmata.library import library
from lemmata_checkers.errors import BadInput
from lemmata_checkers.problem import Problem
from lemmata_spec.claims import Claim, Form, Paper, assumed
from lemmata_spec.gadget_file import SUFFIX
from lemmata_spec.library import hint, split
from lemmata_spec.reduction import Reduction

What = str | Path | Claim


def paper_name(id: str) -> str:
    return id.partition("/")[0] if "/" in id else ""


@dataclass
class Selected:
    claim: Claim
    word: str  # by which the library finds it
    uses: list[str] = field(default_factory=list)

    @property
    def shipped(self) -> bool:
        return library().shipped("claim").get(self.claim.id) is self.claim

    def blame(self, cause: object) -> str:
        line = "" if self.shipped else str(self.claim.origin)
        return ": ".join(filter(None, (line, self.claim.id, str(cause))))


class Selection:
    """The claims that were asked for, among all that are known by id."""

    def __init__(self, what: Iterable[What]) -> None:
        self.known = {id: Selected(claim, id) for id, claim in library().shipped("claim").items()}
        items = list(what) or list(library().shipped("paper"))
        self.asked = list(dict.fromkeys(id for item in items for id in self._ids(item)))
        entries = list(self.known.values())
        for entry in entries:
            for used in entry.claim.uses:
                if isinstance(used, Claim) and used.id not in self.known:
                    entries.append(self._add(used))
        for entry in entries:
            entry.uses = [self._premise(entry, used) for used in entry.claim.uses]
            repair = entry.claim.repair
            if repair and repair not in (*self.known, f"{entry.claim.id}-repaired"):
                raise BadInput(
                    entry.blame(f"its repair {repair} is no claim{hint(repair, self.known)}")
                )
        self._check_papers()

    def _check_papers(self) -> None:
        """A paper with no claim, beside claims with no paper, is a mistyped name."""
        names = {paper_name(id) for id, entry in self.known.items() if entry.word}
        unclaimed = [name for name in self.papers if name not in names]
        orphans = [id for id in self.asked if paper_name(id) not in self.papers]
        if unclaimed and orphans:
            cause = f"no id begins with {unclaimed[0]}/, and {orphans[0]} belongs to no paper"
            raise BadInput(f"the paper {unclaimed[0]} has no claim: {cause}")

    @property
    def papers(self) -> dict[str, Paper]:
        return dict(library().named("paper"))

    def premises(self, entry: Selected) -> dict[str, str]:
        """What a derived claim uses, each with what stands in for it: a repair, or itself."""
        stand_ins = {id: self.known[id].claim for id in entry.uses}
        return {
            id: c.repair if c.erratum and c.repair in self.known else id
            for id, c in stand_ins.items()
        }

    def needed(self) -> list[Selected]:
        """The claims asked for, their repairs, premises and the errata beneath; premises first."""
        before: dict[str, list[str]] = {}
        waiting = list(self.asked)
        for id in waiting:
            if id not in before:
                entry = self.known[id]
                derived = entry.claim.form is Form.DERIVED
                before[id] = list(self.premises(entry).values()) if derived else []
                waiting += before[id]
                waiting += [x for x in entry.uses if self.known[x].claim.form is Form.CONSTRUCTION]
                if entry.claim.repair in self.known:
                    waiting.append(entry.claim.repair)
                if derived:
                    waiting += [x for x in self.beneath(id) if self.known[x].claim.erratum]
        try:
            return [self.known[id] for id in TopologicalSorter(before).static_order()]
        except CycleError as error:
            cycle = error.args[1]
            cause = f"it is derived from itself: {' -> '.join(cycle)}"
            raise BadInput(self.known[cycle[0]].blame(cause)) from None

    def besides(self, ids: Collection[str]) -> tuple[Claim, ...]:
        """The other claims that were stated. Those made for a gadget or a problem are not."""
        claims = (entry.claim for entry in self.known.values() if entry.word)
        return tuple(claim for claim in claims if claim.id not in ids)

    def beneath(self, id: str) -> list[str]:
        """The claims that this one's derivation or printed proof uses, directly or not."""
        reached = list(self.known[id].uses)
        for used in reached:
            reached += [x for x in self.known[used].uses if x not in reached]
        return reached

    def above(self, id: str) -> tuple[str, ...]:
        """The claims whose derivations or printed proofs use this one, or its repair."""
        start = {id, self.known[id].claim.repair}
        start |= {x for x, entry in self.known.items() if entry.claim.repair == id}
        return tuple(
            x for x in self.known if x not in start and not start.isdisjoint(self.beneath(x))
        )

    def _ids(self, item: What) -> list[str]:
        """Bring in the claims that a word names, and give the ids that it asks for."""
        if isinstance(item, Claim):
            return [self._add(item).claim.id]
        if not isinstance(item, str | Path):
            raise BadInput(f"{item!r:.60} is no claim; mark a predicate with @claim")
        path, name = split(str(item))
        if path:
            return self._of_file(path, name)
        word, papers = name.lower().rstrip("/"), library().shipped("paper")
        if word in papers:
            return [id for id in library().shipped("claim") if id.startswith(f"{word}/")]
        if word in library().shipped("claim"):
            return [word]
        choices = f"a paper ({', '.join(papers)}), a claim id or a FILE.py"
        raise BadInput(f"{str(item)!r} is not {choices}{hint(word, [*papers, *self.known])}")

    def _of_file(self, path: str, only: str) -> list[str]:
        files = library().files
        home = files.load(path).__file__
        run = files.runs[path]
        # An earlier file of this job may already have run this one, or one that it imports.
        reached = {home, *(module.__file__ for module in run.modules.values())}
        claims = [x for x in files.stated if isinstance(x, Claim)]
        own = [x for x in claims if x in run.stated or x.origin.file in reached]
        for claim in claims:
            self._add(claim, f"{files.file_of(claim)}:{claim.id}")
        ids = [claim.id for claim in own]
        if not ids:
            raise BadInput(f'{path} states no claim; mark a predicate with @claim("an/id")')
        if only and only not in ids:
            raise BadInput(f"{path} has no claim {only}{hint(only, ids)}")
        return [only] if only else ids

    def _add(self, claim: Claim, word: str = "") -> Selected:
        if claim.id not in self.known:
            self.known[claim.id] = Selected(claim, word or library().reference("claim", claim))
        first = self.known[claim.id]
        if first.claim is not claim:
            taken = "by a shipped paper" if first.shipped else first.claim.origin
            raise BadInput(Selected(claim, "").blame(f"duplicate id, already taken ({taken})"))
        return first

    def _premise(self, entry: Selected, used: Any) -> str:
        """The id of what is used. A gadget, a reduction or a problem gets a claim of its own."""
        if isinstance(used, Claim):
            return self._add(used).claim.id
        if isinstance(used, str) and used in self.known:
            return used
        from lemmata.gadgets.judging import gadget_in, gadget_name, gadget_statement

        if isinstance(used, str | Path) and str(used).lower().endswith(SUFFIX):
            beside = Path(entry.claim.origin.file).parent / used
            used = gadget_in(beside if beside.exists() else Path(used))
        for sort in ("gadget", "reduction", "problem") if isinstance(used, str) else ():
            if (found := library().named(sort).get(used)) is not None:
                return self._premise(entry, found)
        if isinstance(used, Problem):
            statement = used.known or f"{used.title} is hard. No source for that is recorded."
            claim = assumed(f"problem/{used.name}", statement)
        elif isinstance(used, Reduction):
            statement = f"The reduction {used.name} keeps its promise, which is {used.promise}."
            claim = Claim(f"reduction/{used.name}", statement, Form.CONSTRUCTION, subject=used)
        elif name := gadget_name(used):
            statement = gadget_statement(used)
            claim = Claim(f"gadget/{name}", statement, Form.CONSTRUCTION, subject=used)
        else:
            cause = f"it uses {used!s:.60}, which is no claim, gadget, reduction or problem"
            raise BadInput(entry.blame(cause + hint(str(used), self.known)))
        first = self.known.setdefault(claim.id, Selected(claim, ""))
        if first.claim.subject != claim.subject:
            raise BadInput(entry.blame(f"two different things go by the name {claim.id}"))
        return claim.id
