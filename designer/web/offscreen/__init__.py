"""The board with no screen, for `check`, `shot` and `export`."""
