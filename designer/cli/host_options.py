"""The options with which `check` and `shot` change the host's settings."""

from typing import Annotated, Any

import typer


def _host_option(name: str, text: str, **more: Any) -> Any:
    return typer.Option(name, help=text, rich_help_panel="Host", show_default=False, **more)


Locale = Annotated[str, _host_option("--locale", "The reader's locale, such as de-DE.", metavar="TAG")]
TimeZone = Annotated[
    str, _host_option("--time-zone", "The reader's time zone, such as Asia/Tokyo.", metavar="NAME")
]
DisplayMode = Annotated[str, _host_option("--display-mode", "inline, fullscreen or pip.", metavar="MODE")]
Device = Annotated[
    str,
    _host_option("--device", "desktop, or phone: touch, safe-area insets and less height.", metavar="NAME"),
]
AllowNetwork = Annotated[
    bool, _host_option("--allow-network", "Let apps reach the domains that their resources declare.")
]
