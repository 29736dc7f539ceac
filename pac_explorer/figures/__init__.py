"""Painting with QPainter, on the screen or on a page."""
