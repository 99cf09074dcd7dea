"""Turns an app, its template and the theme into one HTML file."""
