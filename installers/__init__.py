"""Builds the application that needs no Python, and its installers. `scripts/bundle` runs it."""

from pathlib import Path

NAME = "MCP App Designer"
COMMAND = "mcp-designer"
FOLDER = Path(__file__).resolve().parent
CHECKOUT = FOLDER.parent
BUILD = CHECKOUT / "build"
DIST = CHECKOUT / "dist"
ICONS = BUILD / "icons"
