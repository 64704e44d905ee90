"""A result of fuzzing as text."""

import json
from textwrap import indent

from lemmata.fuzzing.results import FuzzResult


def describe(result: FuzzResult) -> str:
    reduction, body = result.reduction, [" ".join(result.reason.split())]
    if result.found and (failure := result.failure):
        body += [failure["detail"], "", indent(failure["views"], "  "), ""]
        body += filter(None, [failure["url"]])
        if failure["obligation"] == "count":
            body += ["If only solvability is claimed, fuzz it with --promise solvability."]
        if not result.found.minimal:
            body += ["Shrinking stopped early, so a smaller instance may fail too."]
    if stopped := result.stopped:
        body += [f"That refutes nothing. It happened on this {reduction.source.instance_noun}:", ""]
        body += [indent(stopped["text"], "  "), "", f"As JSON: {json.dumps(stopped['instance'])}"]
    if body[-1]:
        body.append("")
    to = f" to {', '.join(result.targets)}" if result.targets else ""
    run = f"effort {result.effort}, seed {result.seed}"
    body += [f"Promise: {reduction.promise}, from {reduction.source.title}{to} ({run})."]
    body += [*result.coverage, *result.rests_on]
    if result.mix_rows:
        body += ["", f"{'instances decided':28}{'listed':>8}{'sampled':>9}"]
        body += [f"{sort:28}{listed:8,}{sampled:9,}" for sort, listed, sampled in result.mix_rows]
    return f"{result.name}: {result.verdict}\n" + indent("\n".join(body), "  ")
