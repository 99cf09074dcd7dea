"""Edits to a layout. Each takes layout.json's text and changes as little of it as it can."""
