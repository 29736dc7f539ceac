"""Concepts, learners and distributions on real vectors."""
