"""Colours, tokens, token files and the CSS variables made from them."""
