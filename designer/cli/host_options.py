"""The options with which `check` and `shot` change the host's settings."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from designer.host.setting import Setting


def _host_option(name: str, text: str, **more: Any) -> Any:
    return typer.Option(name, help=text, rich_help_panel="Host", show_default=False, **more)


Locale = Annotated[str, _host_option("--locale", "The reader's locale, such as de-DE.", metavar="TAG")]
TimeZone = Annotated[
    str, _host_option("--time-zone", "The reader's time zone, such as Asia/Tokyo.", metavar="NAME")
]
DisplayMode = Annotated[str, _host_option("--display-mode", "inline, fullscreen or pip.", metavar="MODE")]
AllowNetwork = Annotated[
    bool, _host_option("--allow-network", "Let apps reach the domains that their resources declare.")
]


def host_setting(
    locale: str = "", time_zone: str = "", display_mode: str = "", allow_network: bool = False
) -> "Setting":
    from designer.host.setting import EVERY_ORIGIN, Setting, checked

    network = frozenset({EVERY_ORIGIN} if allow_network else ())
    return checked(Setting(locale, time_zone, display_mode, network=network))
