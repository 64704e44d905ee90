"""One engine's work on one subject. The user's code runs only in processes forked from here.

So a symbolic run cannot leak into a plain one, and what is found is replayed on code that has
never been called.
"""

import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import Any

from lemmata import shards
from lemmata.deadlines import OUT_OF_TIME
from lemmata.library import library
from lemmata.search import listing, meter
from lemmata.search.results import LISTING, SAMPLING, SYMBOLIC, EngineRun, Status
from lemmata.search.searcher import MISTAKES, Ending, OutOfTime, Searcher
from lemmata.search.shrinking import shrink
from lemmata.search.subject import Hang, Subject
from lemmata.shards.isolation import Died, isolated
from lemmata.solving import SolverFault
from lemmata_checkers.errors import BadInput, Rejected, Undecided
from lemmata_spec.memory_limit import memory_left, memory_limit
from lemmata_spec.purity import state
from lemmata_spec.userfiles import explain

MODULES = {SAMPLING: "lemmata.search.sampling", SYMBOLIC: "lemmata.search.symbolic"}
IMPURE = "it failed in the search but not on freshly loaded code, so it is not pure"
MOST_FRAMES = 4_000


@dataclass(frozen=True)
class Task:
    """It is plain data, and does not depend on the machine."""

    subject: str  # MODULE:CLASS
    arguments: list[Any]
    engine: str
    budget: float  # of work; for CrossHair, of paths
    shrinking: float  # the budget for that
    extra: float = 0  # further work for a listing, while few values meet the hypothesis
    examples: int = 0
    most_work: float = 0  # the most work for one sample; by default a tenth of the budget
    seed: str = ""
    part: int = 0
    parts: int = 1
    preliminary: bool = False  # whether it is a small search that a full one follows
    memory: int = 0  # the bytes that it may take, or 0 for no limit

    def load_subject(self) -> Subject:
        """This imports the engine too."""
        import_module(MODULES.get(self.engine, __name__))
        module, _, name = self.subject.partition(":")
        subject: Subject = getattr(import_module(module), name)(*self.arguments)
        subject.tally = Counter()
        return subject


def run_task(data: dict[str, Any]) -> list[dict[str, Any]]:
    """The engine's run and, if it listed the whole domain, a proof."""
    task = Task(**data)
    subject = task.load_subject()
    try:
        runs = _confirmed_runs(task, subject)
    except Undecided as reason:
        hung = isinstance(reason, Died) and reason.status == -signal.SIGPROF
        status = Status.NOT_RUN if task.engine == SYMBOLIC else Status.CUT_SHORT
        runs = [EngineRun(task.engine, status, detail=_hung() if hung else str(reason))]
    return [vars(run) for run in runs]


def _confirmed_runs(task: Task, subject: Subject) -> list[EngineRun]:
    search = partial(_search, task, subject, fork_each=False)
    try:
        data, keeps_state, proof = isolated(search)
    except Died as death:
        if death.status != -signal.SIGKILL:  # which may have come from outside
            raise
        data, keeps_state, proof = isolated(search)
    if keeps_state:
        data, _, proof = isolated(partial(search, fork_each=True))
    run = EngineRun.from_json(data)
    if run.status is Status.FOUND:
        if fault := isolated(partial(_confirm, subject, run.shown, run.certificate)):
            return [replace(run, status=Status.FAILED, detail=f"{IMPURE}: {fault}")]
    elif proof and not keeps_state and not isolated(partial(_confirm, subject, None, proof)):
        detail = "the trusted code tried every one of its finitely many cases"
        return [run, EngineRun("every-case", Status.PROVED, detail=detail, certificate=proof)]
    return [run]


def _search(task: Task, subject: Subject, fork_each: bool) -> tuple[dict[str, Any], bool, Any]:
    """The run, whether the user's code was seen to keep state, and any proof to try."""
    searcher = Searcher(subject, shards.deadline(), fork_each)
    with users_environment(subject.file, task.memory):
        before, more = state(subject.code), dict[str, Any]()
        try:
            ending = _engine(task, searcher)
            tally = dict(subject.tally)
            if ending.status is Status.FOUND:
                more = _evidence(task, searcher, ending)
        except OutOfTime:
            ending, tally = Ending(Status.CUT_SHORT, OUT_OF_TIME), dict(subject.tally)
        except (meter.Stuck, *MISTAKES) as error:
            tally = dict(subject.tally)
            ending, more = _stopped(task, searcher, error)
        passed = ending.status in (Status.COMPLETE, Status.SAMPLED)
        keeps_state = passed and not fork_each and state(subject.code) != before
        proof = subject.proof(searcher.cases) if ending.whole else None
    run = EngineRun(task.engine, ending.status, searcher.cases, searcher.relevant, ending.detail)
    return vars(replace(run, tally=tally, bounds=ending.bounds, **more)), keeps_state, proof


def _evidence(task: Task, searcher: Searcher, ending: Ending) -> dict[str, Any]:
    """Shrink what was found, and give the fields of the run that describe it."""

    def fails(candidate: Any) -> bool:
        return searcher.test(candidate) is False

    value, minimal = shrink(searcher, ending.value, fails, task.shrinking, ending.listed)
    searcher.current = value
    shown, certificate = searcher.subject.evidence(value)
    order = [searcher.subject.domain.size(value)]
    return {"shown": shown, "certificate": certificate, "minimal": minimal, "order": order}


def _engine(task: Task, searcher: Searcher) -> Ending:
    if task.engine == LISTING:
        return listing.run(searcher, task.budget, task.part, task.parts, task.extra)
    engine: Callable[..., Ending] = import_module(MODULES[task.engine]).run
    if task.engine == SAMPLING:
        return engine(searcher, task.budget, task.examples, task.seed, task.most_work)
    return engine(searcher, int(task.budget))


def _stopped(task: Task, searcher: Searcher, error: BaseException) -> tuple[Ending, dict[str, Any]]:
    """A mistake is shown on the smallest value that has one. A hang is not tried again."""
    value, more = searcher.current, {}
    mistake = not isinstance(error, meter.Stuck | Hang | SolverFault | Undecided | MemoryError)

    def raises(candidate: Any) -> bool:
        nonlocal error
        try:
            searcher.test(candidate)
        except MISTAKES as again:
            if type(again) is not type(error):
                raise
            errors[repr(searcher.subject.stored(candidate))] = again
            return True
        return False

    errors: dict[str, BaseException] = {}
    with suppress(*MISTAKES):
        if mistake and value is not None:
            value = shrink(searcher, value, raises, task.shrinking, task.engine == LISTING)[0]
            error = errors.get(repr(searcher.subject.stored(value)), error)
        if value is not None:
            more = {
                "shown": searcher.subject.show(value),
                "order": [searcher.subject.domain.size(value)],
            }
    if not mistake:
        cause = _hung() if isinstance(error, meter.Stuck) else str(error) or "memory ran out"
        return Ending(Status.CUT_SHORT, cause), more
    lines = [
        str(error) if isinstance(error, BadInput) else explain(error),
        *getattr(error, "__notes__", ()),
    ]
    return Ending(Status.FAILED, "\n".join(lines)), more


def _hung() -> str:
    return f"one call of its code gave no answer in {meter.CALL_SECONDS:g} s of work"


def _confirm(subject: Subject, shown: Any, certificate: Any) -> str:
    """Why the certificate establishes nothing, if it does not."""
    with users_environment(subject.file, 0):
        try:
            subject.confirm(shown, certificate)
        except (Rejected, BadInput) as error:
            return str(error)
    return ""


@contextmanager
def users_environment(file: str, memory: int) -> Iterator[None]:
    """For the user's code, in a process of its own."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), MOST_FRAMES))
    sys.set_int_max_str_digits(0)
    inside = library().files.inside(file) if file else nullcontext()
    with memory_limit(min(memory, memory_left())) if memory else nullcontext(), inside:
        yield
