"""The only code that touches QtWebEngine."""
