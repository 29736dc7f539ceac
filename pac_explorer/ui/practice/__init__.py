"""The place Practice: its topics, a problem, past mistakes and the mock exam."""
