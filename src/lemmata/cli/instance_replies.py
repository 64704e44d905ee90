"""What `check`, `solve` and `count` say about an instance of a problem that is no puzzle."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from textwrap import shorten
from typing import Any

from lemmata.cli.replies import (
    LISTED_SOLUTIONS,
    Answer,
    Question,
    Reply,
    any_number_of_digits,
    as_reply,
    certified,
    checked,
    counted,
)
from lemmata.counting.witnesses import count_witnesses
from lemmata.deadlines import OUT_OF_TIME
from lemmata.exits import Exit
from lemmata.formats import instances, sources
from lemmata.library import library
from lemmata.problems.showing import ShownInstance
from lemmata.reductions import users_code
from lemmata.solving import witnesses
from lemmata.solving.agreement import compare_statements
from lemmata.solving.evidence import certify_witnesses
from lemmata_checkers.errors import BadInput, Rejected, Undecided
from lemmata_checkers.grid import Violation
from lemmata_checkers.problem import Problem
from lemmata_checkers.witness import is_networkx_graph


def reply_on_instance(asked: Question, deadline: float | None) -> Reply:
    problem = library().find("problem", asked["problem"] or "")
    with users_code(OUT_OF_TIME):
        instance, drawn = _read(asked, problem)
        with any_number_of_digits():
            if asked["command"] == "check":
                answer = _check(asked, problem, instance, drawn)
            else:
                work = _solve if asked["command"] == "solve" else _count
                answer = work(asked, problem, instance, deadline)
            lines, more = [f"{sources.short_name(asked['name'])}: {problem.title}"], {}
            if (names := _file_names(instance)) and asked["command"] != "count":
                numbering = ", ".join(f"{name} is {v}" for v, name in enumerate(names))
                lines.append(shorten(f"The file's vertices are renumbered: {numbering}", 500))
                more = {"names": names}
            return as_reply(asked, answer, lines + answer.lines, problem=problem.name, **more)


def _read(asked: Question, problem: Problem) -> tuple[Any, Any]:
    """The instance; and the witness beside it, if the text is what `solve --json` printed."""
    text, drawn = asked["text"], None
    with suppress(BadInput):
        if isinstance(data := sources.parsed(text), dict) and {"instance", "witness"} <= {*data}:
            text, drawn = json.dumps(data["instance"]), data["witness"]
    return instances.admitted(problem, instances.read_instance(text, problem, asked["k"])), drawn


def _file_names(instance: Any) -> tuple[str, ...]:
    """What the file calls the vertices of a networkx graph, if they had to be renumbered."""
    attributes = instance.graph if is_networkx_graph(instance) else {}
    return tuple(attributes.get(instances.FILE_NAMES, ()))


def _shown(asked: Question, problem: Problem, instance: Any, witness: Any) -> list[str]:
    if asked["as_json"]:
        return []
    shown = ShownInstance(problem, instance, witness)
    return [shown.caption, shown.body]


def _check(asked: Question, problem: Problem, instance: Any, data: Any) -> Answer:
    if asked["witness"] is not None:
        # Nothing says which parts of a user's own witness are vertices, so none can be translated.
        if any(name.isdigit() for name in _file_names(instance)):
            raise BadInput(
                f"{problem.title} numbers the vertices from 0 and the file does not, so the "
                "witness could mean either; number them from 0 in the file"
            )
        data = _witness_data(asked["witness"])
        # A lone word is a list of one, unless the problem's candidates are single values.
        example = next(iter(problem.candidates(instance) or ()), ())
        lone = isinstance(example, int | str) and isinstance(data, list) and len(data) == 1
        data = data[0] if lone else data
    elif data is None:
        raise BadInput("there is nothing to judge; give --witness")
    try:
        witness = instances.witness_from(problem, instance, data)
        faults = problem.violations(instance, witness)
    except Rejected as error:
        # The message may be worded for a certificate, which has a list of witnesses.
        witness, faults = None, [Violation("invalid", re.sub("^a listed", "the", str(error)))]
    answer = checked(faults)
    return replace(answer, lines=[*_shown(asked, problem, instance, witness), *answer.lines])


def _witness_data(text: str) -> Any:
    """JSON; or words, such as the lines that a SAT solver prints, which begin with `v`."""
    if re.fullmatch(r"\S+\.(txt|json)", text):
        raise BadInput(f"{text}: no such file")
    if text.lstrip().startswith("[") or re.match(r'\s*\{\s*"', text):
        data = sources.parsed(text)
        return data["witness"] if isinstance(data, dict) and "witness" in data else data
    if model := re.findall(r"^v((?:[ \t]+-?\d+)*)\s*$", text, re.M):
        text = re.sub(r"\s0\s*$", "", " ".join(model))
    words = re.sub(r"[,{}]|\s(-|->|→)\s", " ", text).split()
    return [int(word) if re.fullmatch(r"-?[0-9]{1,99}", word) else word for word in words]


def _solve(asked: Question, problem: Problem, instance: Any, deadline: float | None) -> Answer:
    found: list[Any] = []
    try:
        found.extend(witnesses(problem, instance, 2, deadline))
        complete = len(found) < 2
        trusted = compare_statements(problem, instance, len(found), deadline) if complete else []
    except Undecided as error:
        known = f"it has one, but perhaps more; {error}"
        raise Undecided(known if found else str(error)) from None
    first, noun = found[0] if found else None, problem.witness_noun
    data = {
        "solutions": ("none", "one", "many")[len(found)],
        "witness": instances.witness_to_json(problem, instance, first),
        "instance": instances.instance_to_json(instance, problem),
        "rests_on": trusted,
    }
    verdict = f"{('no', 'one', 'more than one')[len(found)]} {noun}"
    lines = [*_shown(asked, problem, instance, first), verdict, *trusted]
    answer = Answer(Exit.OK, data, lines)
    evidence = partial(certify_witnesses, problem, instance, found, complete, deadline)
    return certified(answer, evidence) if asked["certify"] else answer


def _count(asked: Question, problem: Problem, instance: Any, deadline: float | None) -> Answer:
    total, certify = count_witnesses(problem, instance, deadline), asked["certify"]
    trusted = compare_statements(problem, instance, total, deadline)
    answer = counted(total, problem.witness_noun, trusted, LISTED_SOLUTIONS, certify)
    if not certify or total > LISTED_SOLUTIONS:
        return answer
    listed = list(witnesses(problem, instance, total + 1, deadline))
    if len(listed) != total:
        raise Undecided(f"the counter found {total}, but {len(listed)} were listed")
    return certified(answer, partial(certify_witnesses, problem, instance, listed, True, deadline))
