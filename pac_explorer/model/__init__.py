"""The learning theory: no Qt, no files."""
