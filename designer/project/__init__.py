"""The user's folder as frozen values, and the edits and watching that concern it."""
