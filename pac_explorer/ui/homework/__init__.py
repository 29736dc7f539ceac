"""Homework on its way: out to the students, back in, and marked."""
