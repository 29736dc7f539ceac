"""The first pages of Learn and Teach."""
