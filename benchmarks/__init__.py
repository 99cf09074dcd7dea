"""Measures the designer and its baselines in one run, on the same apps."""
