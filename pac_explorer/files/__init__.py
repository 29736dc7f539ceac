"""Reading and writing: data files, scenes, lessons."""
