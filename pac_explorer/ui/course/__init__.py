"""A lesson as a student takes it: the page, its question or task, and the progress that is kept."""
