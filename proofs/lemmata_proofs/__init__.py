"""Arguments for all sizes: Coq proofs tied to the spec, and polynomial and gadget certificates."""

from lemmata_proofs.arithmetic import is_arithmetic, prove_arithmetic
from lemmata_proofs.attempt import Attempt
from lemmata_proofs.gadget_proofs import has_gadget_proof, prove_gadget
from lemmata_proofs.inductive import has_theorem, prove_in_coq
from lemmata_spec.claims import Claim

__all__ = ["Attempt", "prove", "prove_arithmetic"]


def prove(claim: Claim) -> list[Attempt]:
    """One attempt by each prover that applies. The claim is proved if any of them is."""
    provers = (
        (is_arithmetic, prove_arithmetic),
        (has_theorem, prove_in_coq),
        (has_gadget_proof, prove_gadget),
    )
    return [prover(claim) for applies, prover in provers if applies(claim)]
