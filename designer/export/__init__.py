"""The folder that is handed to an engineer."""
