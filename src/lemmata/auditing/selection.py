"""From the words on the command line to claims, and the claims that those need."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from lemmata import userfiles
from lemmata_checkers.errors import BadInput
from lemmata_spec.claims import Claim, Form
from lemmata_spec.papers import CLAIMS, PAPERS

What = str | Path | Claim


@dataclass(frozen=True)
class Entry:
    claim: Claim
    file: str = ""  # the user's file that states it
    line: str = ""  # "FILE, line N"

    @property
    def shipped(self) -> bool:
        return CLAIMS.get(self.claim.id) is self.claim

    def blame(self, cause: object) -> str:
        return ": ".join(filter(None, (self.line, self.claim.id, str(cause))))


@dataclass(frozen=True)
class Selection:
    asked: Sequence[str]
    known: Mapping[str, Entry]

    def premises(self, claim: Claim) -> list[str]:
        """What a derived claim rests on, with repairs in place of errata."""
        repairs = (self.known[id].claim.repair for id in claim.uses)
        return [r if r in self.known else id for id, r in zip(claim.uses, repairs, strict=True)]

    def needed(self) -> list[Entry]:
        """The claims asked for, their repairs, and the premises of derived ones, premises first."""
        before: dict[str, list[str]] = {}
        waiting = list(self.asked)
        for id in waiting:
            if id not in before:
                claim = self.known[id].claim
                before[id] = self.premises(claim) if claim.form is Form.DERIVED else []
                waiting += before[id] + [claim.repair] * (claim.repair in self.known)
        try:
            return [self.known[id] for id in TopologicalSorter(before).static_order()]
        except CycleError as error:
            cycle = error.args[1]
            cause = f"it is derived from itself: {' -> '.join(cycle)}"
            raise BadInput(self.known[cycle[0]].blame(cause)) from None

    def resting_on(self, id: str) -> tuple[str, ...]:
        """The claims whose printed proofs use this one, or its repair, directly or not."""
        start = {id, self.known[id].claim.repair}
        reached = set(start)
        claims = [entry.claim for entry in self.known.values()]
        while more := {c.id for c in claims if not reached.isdisjoint(c.uses)} - reached:
            reached |= more
        return tuple(claim.id for claim in claims if claim.id in reached - start)


def select(what: Iterable[What]) -> Selection:
    known = {id: Entry(claim) for id, claim in CLAIMS.items()}
    asked: list[str] = []
    for item in list(what) or list(PAPERS):
        entries, wanted = _entries(item)
        for entry in entries:
            first = known.setdefault(entry.claim.id, entry)
            if first.claim is not entry.claim:
                taken = "by a shipped paper" if first.shipped else first.line
                raise BadInput(entry.blame(f"duplicate id, already taken ({taken or 'twice'})"))
        asked += wanted
    for entry in known.values():
        for id in entry.claim.uses:
            if id not in known:
                raise BadInput(entry.blame(f"it uses {id}, which is no claim{_hint(id, known)}"))
    return Selection(list(dict.fromkeys(asked)), known)


def _entries(item: What) -> tuple[list[Entry], list[str]]:
    """The claims that a word brings in, and the ids that it asks for."""
    if isinstance(item, Claim):
        return [Entry(item)], [item.id]
    word = str(item).strip()
    path, _, only = word.partition(".py:")
    if only or word.lower().endswith(".py"):
        path += ".py" if only else ""
        entries = [Entry(claim, path, line) for claim, line in userfiles.claims(path).items()]
        ids = [entry.claim.id for entry in entries]
        if not ids:
            raise BadInput(f'{path} states no claim; mark a predicate with @claim("an/id")')
        if only and only not in ids:
            raise BadInput(f"{path} has no claim {only}{_hint(only, ids)}")
        return entries, [only] if only else ids
    word = word.lower().rstrip("/")
    if word in PAPERS:
        return [], [claim.id for claim in PAPERS[word].CLAIMS]
    if word in CLAIMS:
        return [], [word]
    choices = f"a paper ({', '.join(PAPERS)}), a claim id or a FILE.py"
    raise BadInput(f"{str(item)!r} is not {choices}{_hint(word, [*PAPERS, *CLAIMS])}")


def _hint(word: str, choices: Iterable[str]) -> str:
    choices = list(choices)
    near = [c for c in choices if c.endswith(f"/{word}")] or get_close_matches(word, choices, 1)
    return f"; did you mean {' or '.join(near)}?" if near else ""
