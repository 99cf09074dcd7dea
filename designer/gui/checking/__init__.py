"""Checks in the window: the live review of the panes, and full checks in a child process."""
