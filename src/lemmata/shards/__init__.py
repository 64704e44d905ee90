"""Long runs as deterministic shards, behind one executor: local processes or a Dask cluster."""

from lemmata.shards.runner import Runner, runner_for
from lemmata.shards.worker import Shard, deadline

__all__ = ["Runner", "Shard", "deadline", "runner_for"]
