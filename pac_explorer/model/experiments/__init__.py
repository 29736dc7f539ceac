"""Running a learner: fitting, stepping, trials, sweeps and guarantees."""
