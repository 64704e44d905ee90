"""Trusted code: what a claim and a reduction are, and the three papers restated as claims.

Everything here uses the standard library alone.
"""
