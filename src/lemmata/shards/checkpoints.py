"""Finished shards on disk, one file each, named by the hash of all that determines the result."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from lemmata import userfiles
from lemmata.files import write_text
from lemmata.shards.work import Done, Shard, code_hash
from lemmata.userfiles import data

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
        match saved:
            case {"result": result, "data": dict(read), **header} if header == HEADER:
                return Done(result=result, whole=True, data=read) if data.unchanged(read) else None
        return None

    def save(self, shard: Shard, done: Done) -> None:
        if done["whole"] and shard.resumable:
            saved = HEADER | {"result": done["result"], "data": done["data"]}
            write_text(self._path(shard), json.dumps(saved))

    def discard(self, shard: Shard) -> None:
        self._path(shard).unlink(missing_ok=True)

    def _path(self, shard: Shard) -> Path:
        key = json.dumps([code_hash(), self.files, shard.name, shard.arguments], sort_keys=True)
        return self.folder / f"shard-{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"
