"""A lesson as Markdown: reading it, writing it whole, and changing one part of it. docs/lessons.md has the format."""
