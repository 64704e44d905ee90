"""`lemmata gadget check --record` and `--save`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from lemmata.cli.common import complain
from lemmata.cli.gadget_files import write_new
from lemmata.exits import VERDICTS, Exit
from lemmata.files import read_text, write_text
from lemmata.fragments.checking import FragmentResult, difference
from lemmata.fragments.running import PortResult
from lemmata.gadgets import Checked
from lemmata.gadgets.recording import with_table
from lemmata_checkers.errors import BadInput
from lemmata_spec.fragments.writing import with_record, write_fragment
from lemmata_spec.gadget_file import write_gadget


@dataclass(frozen=True)
class TableFiles:
    """Writes the files that were asked for, and gives the status that then holds."""

    name: str
    text: str | None  # of the gadget file, as it was checked
    record: bool
    save: Path | None

    def write_paths(self, checked: Checked) -> Exit:
        if checked.result.verdict != "proved":
            return self._declined("the tiles are not proved", checked.exit)
        if self.save:
            write_new(self.save, write_gadget(checked.tabled))
        stale = checked.change is None or bool(checked.change) or checked.unconfirmed
        return self._recorded(stale, lambda text: with_table(text, checked.tabled), checked.exit)

    def write_states(self, result: PortResult) -> Exit:
        status = VERDICTS[result.verdict]
        if not isinstance(result, FragmentResult):
            return status
        new = result.recorded
        # What a person wrote down as the gadget's purpose is never recorded over.
        if result.verdict == "unknown" or difference(new, result.table, result.border):
            return self._declined("it is undecided, or breaks `expect:` or `unique:`", status)
        if self.save:
            named = replace(new.fragment, name=new.name or self.save.stem)
            write_new(self.save, write_fragment(replace(new, fragment=named)))
        return self._recorded(new != result.gadget, lambda text: with_record(text, new), status)

    def _declined(self, cause: str, status: Exit) -> Exit:
        if self.record or self.save:
            complain(f"{self.name}: {cause}, so no table was written")
        return status

    def _recorded(self, stale: bool, updated: Callable[[str], str], status: Exit) -> Exit:
        if not self.record:
            return status
        if stale:
            if read_text(path := Path(self.name)) != self.text:
                raise BadInput("the file was edited during the check, so no table was written")
            write_text(path, updated(path.read_bytes().decode()))
            complain(f"recorded the table in {self.name}")
        return Exit.OK
