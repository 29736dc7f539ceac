"""Work that may take long, and every process that is started for it."""
