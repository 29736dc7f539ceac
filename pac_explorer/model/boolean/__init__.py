"""Concepts, learners and distributions on rows of bits."""
