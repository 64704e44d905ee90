"""Several gadgets at once, each in a shard of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, get_type_hints

from lemmata import shards
from lemmata.effort import Effort
from lemmata.gadgets.checking import check_gadget
from lemmata.gadgets.comparing import compared
from lemmata.gadgets.inputs import kinds_with
from lemmata.gadgets.result import GadgetResult
from lemmata.kinds import any_kind_named
from lemmata.kinds.comparison import noted
from lemmata_checkers.codec import dump, load
from lemmata_checkers.errors import BadInput
from lemmata_checkers.puzzles import is_shipped
from lemmata_spec.gadget_file import read_gadget, write_gadget
from lemmata_spec.tiles.gadget import Gadget
from lemmata_spec.userfiles import explain

# The other fields of a result are JSON as they stand.
CODED = ("tiles", "routes", "table", "counterexample", "rests_on")


def check_all(
    gadgets: Sequence[Gadget], kind: str | None, effort: Effort, seed: int, runner: shards.Runner
) -> Iterator[GadgetResult | BadInput]:
    """A result or a refusal for each, in order. `kind` is a user's `FILE.py:NAME`."""
    work = [shards.Shard(check_in_shard, [write_gadget(g), kind, effort, seed]) for g in gadgets]
    types = get_type_hints(GadgetResult)
    for gadget, data in zip(gadgets, runner.run(work), strict=True):
        if data is None:
            yield GadgetResult(gadget.tiles, "unknown", f"{runner.why_lost.capitalize()}.")
        elif "error" in data:
            yield noted(BadInput(data["error"]), data.get("notes", ()))
        else:
            kinds = {gadget.tiles.kind.name: gadget.tiles.kind}
            coded = {name: load(types[name], data[name], kinds) for name in CODED}
            yield replace(GadgetResult(**data), **coded)


def check_in_shard(text: str, kind: str | None, effort: str, seed: int) -> dict[str, Any]:
    own = any_kind_named(kind) if kind else None
    try:
        gadget = read_gadget(text, kinds_with(own))
        result = check_gadget(gadget, effort=Effort(effort), seed=seed, deadline=shards.deadline())
        result = compared(result, shards.deadline(), thorough=True)
    except BadInput as error:
        return {"error": str(error), "notes": getattr(error, "__notes__", ())}
    except Exception as error:
        if own is None or is_shipped(own):
            raise
        return {"error": explain(error)}
    return vars(result) | {name: dump(getattr(result, name)) for name in CODED}
