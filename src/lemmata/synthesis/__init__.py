"""Finds gadgets from a puzzle's description alone. docs/finding-gadgets.md says how."""

from lemmata.synthesis.finding import Finding, find_gadget

__all__ = ["Finding", "find_gadget"]
