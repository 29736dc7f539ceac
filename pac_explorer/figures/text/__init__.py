"""Blocks laid out by Qt's text engine, for the window, the slides and PDF."""
