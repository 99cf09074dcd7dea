"""Tries a project's tools on a model: a turn of conversation, cases, scores and better descriptions."""
