"""Lessons, their pages and goals, and the document that holds one beside the user's own scene."""
