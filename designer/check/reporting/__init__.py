"""A report as text, JSON, HTML or JUnit XML."""
