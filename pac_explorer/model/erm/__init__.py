"""Empirical risk minimisation: the learner `fewest-errors`, and the searches behind it."""
