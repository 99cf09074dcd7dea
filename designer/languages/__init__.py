"""An app's fixed words, and their translations in gettext files."""
