"""A user's text as TeX."""

ESCAPES = {mark: "\\" + mark for mark in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    # These would join their neighbours in a ligature.
    "-": "-{}",
    "`": "{}`{}",
    "'": "'{}",
}
PUNCTUATION = {"–": "--{}", "—": "---{}", "‘": "{}`{}", "’": "'{}", "“": "{}``{}", "”": "''{}"}
# Each of these signs and letters, with its command in mathematics. None needs a package.
MATHEMATICS = (
    "¬neg ∧wedge ∨vee ⊕oplus ∀forall ∃exists ∈in ∉notin ⊂subset ⊆subseteq ∪cup ∩cap ∅emptyset "
    "≤leq ≥geq ≠neq ≡equiv ≈approx ×times ·cdot ±pm ∞infty …ldots →to ←gets ↔leftrightarrow "
    "⇒Rightarrow ⇔Leftrightarrow αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota "
    "κkappa λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon φvarphi χchi ψpsi ωomega ΓGamma "
    "ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega"
)
ESCAPES |= PUNCTUATION | {entry[0]: f"$\\{entry[1:]}$" for entry in MATHEMATICS.split()}
# The letters beyond ASCII that pdflatex sets with no package. Any other would stop it.
ACCENTED = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿČčŁłŐőŘřŠšŽž"


def escape(text: str) -> str:
    """TeX that shows this text and does nothing else."""
    return "".join(
        ESCAPES.get(c) or (c if " " <= c <= "~" or c in ACCENTED else f"[U+{ord(c):04X}]")
        for c in text
    )
