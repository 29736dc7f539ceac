"""Online learning: the learners that suit any class, a run of rounds, an adversary, and a race."""
