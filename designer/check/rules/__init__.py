"""One rule a file. Each defines RULE; nothing else needs to know of it."""
