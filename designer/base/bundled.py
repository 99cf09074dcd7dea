"""Finds the shipped data folders, in an installed package or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

TEMPLATES = ROOT / "app_templates"
THEMES = ROOT / "themes"
SAMPLE_DATA = ROOT / "sample_data"
