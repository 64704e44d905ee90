"""For each paper: which Coq statement is which claim, and the cases on which they are compared."""
