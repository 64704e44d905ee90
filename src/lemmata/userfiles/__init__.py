"""Python files that the user names on the command line: papers, reductions and puzzle kinds."""

from lemmata.userfiles.folders import OURS
from lemmata.userfiles.loading import Sources, claims, explain, load, named, receive, sources

__all__ = ["OURS", "Sources", "claims", "explain", "load", "named", "receive", "sources"]
