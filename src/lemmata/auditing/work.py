"""The shards of an audit. Each names its claim, and returns plain data."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from lemmata import shards, userfiles
from lemmata.auditing.results import EngineRun
from lemmata.effort import Effort
from lemmata.engines import exhaustive, random_cases
from lemmata.engines.cases import Cases
from lemmata.engines.hunt import CASE_SECONDS, Ending, Hunt, Stuck, timed, watchdog
from lemmata.engines.status import Status
from lemmata_checkers.errors import Undecided
from lemmata_proofs import Attempt, prove
from lemmata_spec.claims import Claim
from lemmata_spec.papers import CLAIMS

# Claims that were passed to `audit` as objects. They have no file, so they run in this process.
GIVEN: dict[str, Claim] = {}


def search(
    file: str, id: str, effort: str, seed: int, engine: str, budget: int, part: int, parts: int
) -> dict[str, Any]:
    hunt = Hunt(Cases(_claim(file, id), Effort(effort)), shards.deadline())
    stored = None
    try:
        with watchdog():
            if engine != "exhaustive" and not hunt.space.domains:
                ending = Ending(Status.NOT_RUN, "with no parameter there is only one case")
            elif engine == "exhaustive":
                ending = exhaustive.run(hunt, budget, part, parts)
            elif engine == "hypothesis":
                ending = random_cases.run(hunt, -(-budget // parts), f"{seed} {id} {part}")
            else:
                from lemmata.engines import symbolic  # it takes a second to import

                ending = symbolic.run(hunt, budget)
            if ending.case is not None:
                stored = hunt.minimal(ending.case)
    except Undecided as reason:
        ending = Ending(Status.CUT_SHORT, str(reason))
    except Stuck:
        cause = f"one case ran for over {CASE_SECONDS} s{_on(hunt)}"
        ending = Ending(Status.CUT_SHORT, cause)
    except (Exception, SystemExit) as error:
        ending = Ending(Status.FAILED, userfiles.explain(error) + _on(hunt))
    run = EngineRun(engine, ending.status, hunt.cases, hunt.relevant, ending.detail, stored)
    return asdict(run)


def proofs(names: Sequence[tuple[str, str]]) -> list[list[dict[str, Any]]]:
    """For each claim, what each prover made of it."""

    def runs(claim: Claim) -> list[EngineRun]:
        return [
            EngineRun(
                attempt.engine,
                Status.PROVED if attempt.proved else Status.NOT_CONFIRMED,
                cases=attempt.cases,
                relevant=attempt.cases,
                detail=attempt.note,
                certificate=attempt.certificate,
            )
            for attempt in attempts(claim)
        ]

    def attempts(claim: Claim) -> list[Attempt]:
        if CLAIMS.get(claim.id) is claim:
            return prove(claim)
        # A prover may run a user's predicate. If that never returns, the searches say so.
        with suppress(Stuck), watchdog(), timed():
            return prove(claim)
        return []

    return [[vars(run) for run in runs(_claim(file, id))] for file, id in names]


def _claim(file: str, id: str) -> Claim:
    if file:
        return next(claim for claim in userfiles.claims(file) if claim.id == id)
    return GIVEN.get(id) or CLAIMS[id]


def _on(hunt: Hunt) -> str:
    if not hunt.current:
        return ""
    shown = ", ".join(f"{name}={value}" for name, value in hunt.space.dump(hunt.current).items())
    return f" (on {shown[:200]}{'...' if len(shown) > 200 else ''})"
