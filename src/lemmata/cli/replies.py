"""What `check`, `solve` and `count` say about any input. It is JSON data, to pass between jobs."""

import gc
import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypedDict

from lemmata.exits import Exit
from lemmata.formats.puzzles import puzzle_text, split_puzzles
from lemmata.formats.sources import named, short_name, text_of
from lemmata.memory import memory_reserved
from lemmata.pictures.scene import Place
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.grid import Violation
from lemmata_checkers.puzzles import KINDS, Drawing

# What a terminal is spared. JSON has all of it.
SHOWN_FAULTS, SHOWN_PLACES = 12, 6
# A certificate lists every solution, so it is made only up to this many.
LISTED_SOLUTIONS = 5_000
# Each command's own keys, as they stand when it has no answer.
NO_ANSWER: dict[str, dict[str, Any]] = {
    "check": {"valid": None, "violations": []},
    "solve": {"solutions": "unknown", "certified": False, "rests_on": []},
    "count": {"count": None, "certified": False, "rests_on": []},
}


class Question(TypedDict):
    command: str
    name: str
    text: str
    error: str  # why there is no text
    kind: str | None
    problem: str | None  # if it is no puzzle; the next two go with that
    k: int | None
    witness: str | None
    as_json: bool
    certify: bool


class Reply(TypedDict):
    status: int
    output: str
    complaint: list[str]  # one line, and any drawings under it
    certificate: dict[str, Any] | None


@dataclass(frozen=True)
class Answer:
    status: Exit
    data: dict[str, Any]
    lines: list[str]
    drawings: tuple[Drawing, ...] = ()
    marks: tuple[Place, ...] = ()
    certificate: dict[str, Any] | None = None


def questions(asked: Question) -> list[Question]:
    """One for each input that it names. Among several puzzles, each is named by its line.

    The files are read here, since a worker has no standard input.
    """
    name, witness = asked["name"], asked["witness"]
    try:
        if asked["problem"]:
            text = text_of(name)
            if witness and (witness == "-" or os.path.isfile(witness)):
                witness = text_of(witness)
            return [asked | {"text": text, "witness": witness}]
        found = named(name, split_puzzles, text := puzzle_text(name))
    except BadInput as refusal:
        return [asked | {"error": str(refusal)}]
    if len(found) == 1:
        return [asked | {"text": text}]
    return [asked | {"name": f"{name}:{line}", "text": text} for line, text in found]


def reply(asked: Question, deadline: float | None = None) -> Reply:
    if asked["error"]:
        return _refusal(asked, asked["error"])
    try:
        if asked["problem"]:
            from lemmata.cli.instance_replies import reply_on_instance

            return reply_on_instance(asked, deadline)
        from lemmata.cli.puzzle_replies import reply_on_puzzle

        with any_number_of_digits(), memory_reserved():
            return reply_on_puzzle(asked, deadline)
    except MemoryError:
        pass
    except Undecided as error:
        return cut_short(asked, str(error))
    except BadInput as error:
        notes = getattr(error, "__notes__", ())
        return _refusal(asked, f"{short_name(asked['name'])}: {error}", *notes)
    except Exception as error:
        if asked["kind"] is None or asked["kind"] in KINDS:
            raise
        from lemmata_spec.userfiles import explain

        return _refusal(asked, f"{short_name(asked['name'])}: {explain(error)}")
    gc.collect()
    return cut_short(asked, "memory ran out")


def reply_in_shard(asked: Question) -> Reply:
    from lemmata.shards import deadline

    return reply(asked, deadline())


def cut_short(asked: Question, reason: str) -> Reply:
    answer = Answer(Exit.UNDECIDED, {"reason": reason}, [f"undecided: {reason}"])
    return as_reply(asked, answer, [short_name(asked["name"]), *answer.lines])


def as_reply(asked: Question, answer: Answer, lines: list[str], **more: Any) -> Reply:
    """The lines are for a terminal, and `more` is for JSON."""
    output = _json(asked, **answer.data, **more) if asked["as_json"] else "\n".join(lines)
    return Reply(status=answer.status, output=output, complaint=[], certificate=answer.certificate)


def _refusal(asked: Question, cause: str, *notes: str) -> Reply:
    output = _json(asked, error=cause)
    return Reply(status=Exit.BAD_INPUT, output=output, complaint=[cause, *notes], certificate=None)


def _json(asked: Question, **data: Any) -> str:
    blank = {"input": asked["name"], **NO_ANSWER[asked["command"]]}
    if asked["command"] == "solve":
        blank["witness" if asked["problem"] else "answer"] = None
    return json.dumps(blank | data)


def checked(faults: Sequence[Violation]) -> Answer:
    lines = ["invalid" if faults else "valid", *map(_fault, faults[:SHOWN_FAULTS])]
    if len(faults) > SHOWN_FAULTS:
        lines.append(f"  and {len(faults) - SHOWN_FAULTS:,} more")
    data = {"valid": not faults, "violations": [fault._asdict() for fault in faults]}
    return Answer(Exit.FAILED if faults else Exit.OK, data, lines)


def _fault(fault: Violation) -> str:
    places = [*map(str, fault.places[:SHOWN_PLACES]), *["..."] * (len(fault.places) > SHOWN_PLACES)]
    return f"  {fault.rule}{' at ' if places else ''}{' '.join(places)}: {fault.message}"


def counted(total: int, noun: str, trusted: list[str], most: int, certify: bool) -> Answer:
    """A count of up to `most` can be certified, which is left to the caller."""
    from lemmata_spec.verify.wording import some

    lines = [f"{total} {noun if total == 1 else some(2, noun)[2:]}", *trusted]
    if total > most:
        lines.append("uncertified: a certificate would list them all, and they are too many")
    elif not certify:
        lines.append("uncertified; --certificate FILE writes evidence for `lemmata verify`")
    return Answer(Exit.OK, {"count": total, "rests_on": trusted}, lines)


def certified(answer: Answer, evidence: Callable[[], dict[str, Any]]) -> Answer:
    try:
        certificate = evidence()
    except Undecided as error:
        data, lines = answer.data | {"reason": str(error)}, [*answer.lines, f"uncertified: {error}"]
        return Answer(Exit.UNDECIDED, data, lines, answer.drawings)
    data, lines = answer.data | {"certified": True}, [*answer.lines, "certified"]
    return Answer(Exit.OK, data, lines, answer.drawings, certificate=certificate)


@contextmanager
def any_number_of_digits() -> Iterator[None]:
    """Python will not print an integer of over 4,300 digits, and a count may have more."""
    before = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(before)
