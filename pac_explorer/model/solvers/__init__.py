"""Searches and decisions that know no class."""
