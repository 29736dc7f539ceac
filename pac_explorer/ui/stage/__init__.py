"""A beat on screen, live."""
