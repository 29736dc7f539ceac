"""What everything else is made of: samples, concepts, learners, distributions, bounds, budgets and notation."""
