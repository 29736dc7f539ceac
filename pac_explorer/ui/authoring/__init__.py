"""Writing a lesson: its pages, its source and a live preview."""
