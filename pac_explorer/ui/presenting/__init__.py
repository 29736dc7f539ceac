"""Giving a lecture: where the stage is, its controls, and what the teacher alone sees."""
