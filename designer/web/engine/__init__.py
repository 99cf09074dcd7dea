"""Starts QtWebEngine, serves its pages and keeps it off the network."""
