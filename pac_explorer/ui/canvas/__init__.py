"""The plane on screen, with its tools."""
