"""What the pages share. Templates escape every value; only a drawn picture passes as markup."""

import os
import shlex
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from lemmata.report.folder import ReportFolder


def write_page(
    folder: ReportFolder, template: str, files: Iterable[str] = (), **values: Any
) -> Path:
    environment = Environment(
        loader=PackageLoader("lemmata.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["thousands"] = "{:,}".format
    options = [word for file in files for word in ("--file", os.path.relpath(file, folder.folder))]
    values |= {
        "version": version("lemmata"),
        "certified": folder.has_certificates,
        "kept": folder.kept,
        "replay": shlex.join(["lemmata", "verify", *folder.to_verify, *options]),
    }
    page = environment.get_template(template).render(values)
    # A file name that is not UTF-8 reaches Python with lone surrogates, which no file can hold.
    return folder.write(page.encode(errors="replace").decode())
