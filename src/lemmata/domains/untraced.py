"""For a domain that builds plain data in the middle of a symbolic run."""

import sys
from contextlib import AbstractContextManager, nullcontext
from typing import Any


def untraced() -> AbstractContextManager[Any]:
    """Within the block CrossHair, if it is running, lets the code run at full speed."""
    tracers = sys.modules.get("crosshair.tracers")
    return tracers.NoTracing() if tracers and tracers.is_tracing() else nullcontext()
