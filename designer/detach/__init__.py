"""Turns a template's app into a layout that shows the same.

A template's own part is the module of its name here, with `parts(source) -> Parts`.
"""

from designer.detach.edit import Detached, detach_app

__all__ = ["Detached", "detach_app"]
