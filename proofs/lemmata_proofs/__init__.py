"""Arguments for all sizes: Coq proofs tied to the spec, and polynomial and gadget certificates."""

from collections.abc import Callable, Collection
from functools import partial

from lemmata_proofs.arithmetic import is_arithmetic, prove_arithmetic
from lemmata_proofs.attempt import Attempt
from lemmata_proofs.coq_proofs import has_theorem, prepare, prove_in_coq
from lemmata_proofs.gadget_proofs import has_gadget_proof, prove_gadget
from lemmata_spec.claims import Claim

__all__ = ["Attempt", "prepare", "prove", "prove_arithmetic"]


def prove(
    claim: Claim, *, deep: bool = False, only: Collection[str] | None = None
) -> list[Attempt]:
    """One attempt by each prover that applies. The claim is proved if any of them is.

    A Coq proof that takes minutes is checked only with `deep`.
    """
    provers: dict[str, tuple[Callable[[Claim], bool], Callable[[Claim], Attempt]]] = {
        "sympy": (is_arithmetic, prove_arithmetic),
        "coq": (has_theorem, partial(prove_in_coq, deep=deep)),
        "gadget": (has_gadget_proof, prove_gadget),
    }
    chosen = (provers[name] for name in provers if only is None or name in only)
    return [prover(claim) for applies, prover in chosen if applies(claim)]
