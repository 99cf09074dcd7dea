"""Errors, limits and file access that every layer shares."""
