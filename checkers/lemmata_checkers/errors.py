"""The three ways in which a job ends without the answer that was asked for."""


class BadInput(ValueError):
    """The input is malformed, or over a stated limit. The message names the cause in one line."""


class Rejected(Exception):
    """Well-formed evidence does not establish what it says."""


class Undecided(Exception):
    """Time or memory ran out before the question was settled."""
