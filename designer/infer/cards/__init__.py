"""Turns an Adaptive Card, or its template, into a layout."""

from designer.infer.cards.card_app import card_app_files

__all__ = ["card_app_files"]
