"""Lessons as one web page: a recording of the stage."""
