"""Finished shards on disk, one file each, named by the hash of all that determines the result."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from lemmata import userfiles
from lemmata.files import write_text
from lemmata.shards.work import Done, Shard, code_hash

HEADER = {"format": "lemmata-checkpoint", "version": 1}


@dataclass(frozen=True)
class Checkpoints:
    folder: Path
    files: userfiles.Sources

    def find(self, shard: Shard) -> Done | None:
        try:
            saved = json.loads(self._path(shard).read_bytes())
        except (FileNotFoundError, ValueError):
            return None
        if not isinstance(saved, dict) or saved != HEADER | {"result": saved.get("result")}:
            return None
        return Done(result=saved["result"], whole=True)

    def save(self, shard: Shard, done: Done) -> None:
        if done["whole"] and shard.resumable:
            write_text(self._path(shard), json.dumps(HEADER | {"result": done["result"]}))

    def discard(self, shard: Shard) -> None:
        self._path(shard).unlink(missing_ok=True)

    def _path(self, shard: Shard) -> Path:
        key = json.dumps([code_hash(), self.files, shard.name, shard.arguments], sort_keys=True)
        return self.folder / f"shard-{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"
