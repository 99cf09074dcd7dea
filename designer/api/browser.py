"""One browser for several calls."""

from contextlib import AbstractContextManager


def keep_browser() -> AbstractContextManager[None]:
    """Within this, the browser stays open between calls, so each picture or check after the first starts sooner."""
    from designer.web.offscreen.lazy_browser import kept_open

    return kept_open()
