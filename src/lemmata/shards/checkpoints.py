"""Finished shards on disk, one file each, named by the hash of all that determines the result."""

import hashlib
import json
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lemmata import inputs
from lemmata.files import write_text
from lemmata.shards.worker import Shard, ShardResult, code_hash, installed

HEADER = {"format": "lemmata-checkpoint", "version": 1}


@dataclass(frozen=True)
class Checkpoints:
    folder: Path
    files: Mapping[str, Any]  # the texts of the user's files

    def find(self, shard: Shard) -> ShardResult | None:
        try:
            saved = json.loads(self.path(shard).read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        match saved:
            case {"result": result, "data": dict(read), **header} if header == HEADER:
                if inputs.unchanged(read):
                    return ShardResult(result=result, whole=True, data=read)
        return None

    def save(self, shard: Shard, done: ShardResult) -> None:
        if done["whole"] and shard.resumable:
            saved = HEADER | {"result": done["result"], "data": done["data"]}
            write_text(self.path(shard), json.dumps(saved))

    def path(self, shard: Shard) -> Path:
        code = code_hash(), installed(), sys.version, self.files
        key = json.dumps([code, shard.name, shard.arguments], sort_keys=True)
        return self.folder / f"shard-{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"
