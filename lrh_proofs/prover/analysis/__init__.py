"""Proofs of inequalities with exp, ln, roots, powers and sums. Floating point only steers the search."""
