"""Markdown as a tree of blocks, from which the window, the slides, PDF and the web page all follow."""
