"""Widgets and dialogs that several panels use."""
