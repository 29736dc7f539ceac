"""A lesson's or a proof's text on its way to the screen: numbered and typeset once, and filled from each run."""
