"""MCP App Designer: preview, check and export MCP apps."""

from designer import _old_names

__version__ = "0.1.0"

_old_names.install()
