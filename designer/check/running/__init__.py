"""Plans a check, shares it between processes and caches its results."""
