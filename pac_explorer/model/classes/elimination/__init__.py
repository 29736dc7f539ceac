"""Elimination, which conjunctions, disjunctions, k-CNF and k-DNF share."""
