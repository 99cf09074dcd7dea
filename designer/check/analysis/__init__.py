"""Measurements and comparisons that the rules share."""
