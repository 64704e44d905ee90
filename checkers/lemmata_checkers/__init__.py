"""Trusted code: grids, the puzzles' rules, and the checkers that decide what counts as evidence.

Everything here uses the standard library alone.
"""
