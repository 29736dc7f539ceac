"""Practice on generated problems: what a student has done, the problem on show, and problem sheets."""
