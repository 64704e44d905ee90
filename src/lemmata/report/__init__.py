"""A result as one page that needs no network, beside a folder of its certificates."""

from lemmata.report.folder import claim_folder

__all__ = ["claim_folder"]
