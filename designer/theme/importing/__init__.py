"""Reads other people's tokens, and maps them onto our roles: file → Variant → Choice → Plan → token files."""
