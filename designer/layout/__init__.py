"""Layouts: the catalogue of components, and layout.json checked and compiled for the runtime."""
