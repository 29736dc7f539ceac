"""One file or folder for each concept class, and the catalog of them all."""
