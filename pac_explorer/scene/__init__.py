"""The scene as a value, its edits, and their undo list."""
