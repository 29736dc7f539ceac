"""Lessons, their pages and tasks, and the document that holds one beside the user's own scene."""
