"""Applying a reduction to one instance, with any mistake in its code named."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lemmata.formats.instances import outside
from lemmata.kinds import check_board
from lemmata.library import library
from lemmata_checkers.errors import BadInput, Undecided
from lemmata_checkers.puzzle import Puzzle
from lemmata_spec.claims import Irrelevant
from lemmata_spec.reduction import Reduction
from lemmata_spec.userfiles import explain


def reduce(reduction: Reduction | str, instance: Any) -> Any:
    """The instance's image. An instance outside the reduction's source is refused."""
    chosen = library().find("reduction", reduction) if isinstance(reduction, str) else reduction
    with users_code():
        if not chosen.takes(instance):
            why = outside(chosen.source, instance)
            raise BadInput(f"{chosen.name} takes {chosen.source.title}, but {why}")
        built = chosen.on(instance).built
        if isinstance(built, Puzzle):
            check_board(built)
        if chosen.target and not chosen.gives(built):
            why = outside(chosen.target, built)
            raise BadInput(f"{chosen.name} built no instance of {chosen.target.title}: {why}")
        return built


@contextmanager
def users_code(late: str = "time ran out in the reduction") -> Iterator[None]:
    """Whatever goes wrong within is the user's mistake. The job's time limit holds here too."""
    try:
        with library().files.in_time(late):
            yield
    except (BadInput, Undecided, MemoryError):
        raise
    except (Exception, SystemExit, Irrelevant) as error:
        raise BadInput(explain(error)) from None
