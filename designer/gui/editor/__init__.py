"""The text editor of the Code and Data tabs."""
