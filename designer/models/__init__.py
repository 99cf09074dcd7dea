"""Asks a language model, through the official clients. Nothing here runs until the user names a model."""
