"""Trusted code: what a claim and a reduction are, and the three papers restated as claims.

Everything here uses the standard library alone.

To read a paper's claims, open its package (`slant`, `tmetacell` or `icewalk`), and take its
`claims` files in the order of `CLAIMS` in its `__init__.py`. A claim is a function. Its docstring
is the statement, and it returns whether that holds in one case. The types of its parameters say
what it ranges over, and `assume` states a hypothesis. `weight`, `Sizes`, `draw` and `brief` only
steer the search and the report, so they can be skipped.
"""
