"""MCP App Designer: preview, check and export MCP apps."""

__version__ = "0.1.0"
