"""Reads expressions into the choices of menus, and writes them back. What a menu cannot show stays as it was."""
