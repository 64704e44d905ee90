"""A result as one page that needs no network, beside a folder of its certificates."""

from lemmata.report.audits import write_audit
from lemmata.report.folder import reserve_folder
from lemmata.report.fuzzing import write_fuzz
from lemmata.report.gadgets import write_gadgets

__all__ = ["reserve_folder", "write_audit", "write_fuzz", "write_gadgets"]
