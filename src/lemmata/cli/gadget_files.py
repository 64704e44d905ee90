"""The files that the gadget commands write. None replaces another, or a user's work."""

from pathlib import Path

from lemmata_checkers.errors import BadInput


def check_distinct(*targets: Path | None) -> None:
    """Refuse two options that name one file."""
    seen = set()
    for target in filter(None, targets):
        if target.resolve() in seen:
            raise BadInput(f"two options would write {target}")
        seen.add(target.resolve())


def check_new(target: Path | None) -> None:
    """A gadget is never overwritten, since it may have taken hours to find."""
    from lemmata.files import has_content

    if target and has_content(target):
        raise BadInput(f"{target} exists; remove it, or choose another name")


def write_new(target: Path, text: str) -> None:
    """Another run may have written the file since it was checked."""
    from lemmata.files import has_content, write_text

    if has_content(target):
        raise BadInput(f"{target} was made during this run, so the gadget was not saved")
    write_text(target, text)
