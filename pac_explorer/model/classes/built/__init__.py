"""Classes that a user builds from others, or lists. `building.py` makes one from its text."""
