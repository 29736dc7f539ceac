"""Where draws come from, and how two concepts are measured against each other."""
