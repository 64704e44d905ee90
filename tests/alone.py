"""Runs one engine by itself on one claim."""

from lemmata.library import job
from lemmata.search.results import EngineRun, Status
from lemmata.search.shard import Task, run_task

# The default budget of each: work, samples and paths.
ENGINES = {"exhaustive": 3e6, "hypothesis": 400, "crosshair": 200}


def searched(engine, claim, budget=None, **more):
    """The claim as a subject, and the engine's run on it."""
    budget = budget or ENGINES[engine]
    if engine == "hypothesis":
        budget, more = budget * 50_000, {"examples": budget, "seed": "0"} | more
    with job() as library:
        arguments = [library.reference("claim", claim), "standard"]
        task = Task("lemmata.auditing.subject:Counterexamples", arguments, engine, budget, 5e6)
        return task.load_subject(), EngineRun.from_json(run_task(vars(task) | more)[0])


def alone(engine, claim, budget=None, **more):
    return searched(engine, claim, budget, **more)[1]


def refutation(engine, claim, budget=None):
    """The engine's counterexample, shrunk and replayed; None if it finds none."""
    subject, run = searched(engine, claim, budget)
    assert run.status is not Status.FAILED, run.detail
    if run.status is not Status.FOUND:
        return None
    return dict(zip(claim.parameters, subject.loaded(run.shown["case"]), strict=True))
