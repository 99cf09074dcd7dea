"""Rows, menus and boxes for values that can be bound to data."""
