"""The scene, what is derived from it, and its history."""
