"""The board, its panes, and each load of an app in one."""
