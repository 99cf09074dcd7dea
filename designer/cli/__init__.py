"""The command line: one file a command. Qt is imported only by those that need it."""
