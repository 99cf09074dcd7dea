"""How a host shows an app: the reader's preferences, and what the designer has agreed to."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from designer.base.errors import DesignerError
from designer.host.device import DEVICES
from designer.project.model import PROJECT_FILE, Project
from designer.project.settings_file import SettingsFile

DISPLAY_MODES = ("inline", "fullscreen", "pip")
EVERY_ORIGIN = "*"
# BCP 47, as far as `Intl` takes it: language, script, region, variants and Unicode extensions.
_LOCALE = re.compile(
    r"[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?(-[a-z\d]{5,8})?(-u(-[a-z]{2}-[a-z\d]{3,8})+)?",
    re.ASCII | re.IGNORECASE,
)


@dataclass(frozen=True)
class Setting:
    """Empty values leave the matter to the project, then to the host."""

    locale: str = ""
    time_zone: str = ""
    display_mode: str = ""
    max_width: int = 0
    max_height: int = 0
    reduced_motion: bool = False
    right_to_left: bool = False
    text_scale: float = 1
    # The declared domains that the user lets the app reach. No file can set this or the next.
    network: frozenset[str] = frozenset()
    # A real server for a standalone page, in place of its scripted conversation.
    chat_server: str = ""
    # A key of DEVICES; a desktop where empty.
    device: str = ""

    def allows(self, domain: str) -> bool:
        return bool(self.network & {domain, EVERY_ORIGIN})


@cache
def time_zones() -> list[str]:
    from zoneinfo import available_timezones

    return sorted(available_timezones() - {"localtime", "Factory", "posixrules"})


def setting_fault(key: str, value: str) -> str | None:
    """A value that `Intl` refuses would make every app throw."""
    if not value:
        return None
    if key == "locale" and not _LOCALE.fullmatch(value):
        return f"{value!r} is no locale. Write a language tag, such as en-GB or de"
    if key == "time_zone" and value != "UTC" and value not in time_zones():
        return f"{value!r} is no time zone. Write its IANA name, such as Europe/Paris"
    if key == "display_mode" and value not in DISPLAY_MODES:
        return f"{value!r} is no display mode. The modes are: {', '.join(DISPLAY_MODES)}"
    if key == "device" and value not in DEVICES:
        return f"{value!r} is no device. The devices are: {', '.join(DEVICES)}"
    return None


def checked(setting: Setting) -> Setting:
    for key in ("locale", "time_zone", "display_mode", "device"):
        if fault := setting_fault(key, getattr(setting, key)):
            raise DesignerError(fault)
    return setting


def project_setting(project: Project) -> Setting:
    """The `[preview]` table of designer.toml."""
    if project.plain:
        return Setting()
    file = SettingsFile(project.root / PROJECT_FILE, project.root)
    table: dict[str, Any] = file.get("preview", {})
    texts = {key: file.get(key, "", table) for key in ("locale", "time_zone", "display_mode")}
    for key, value in texts.items():
        if fault := setting_fault(key, value):
            raise file.error(key, fault)
    return Setting(
        texts["locale"],
        texts["time_zone"],
        texts["display_mode"],
        max(file.get("max_width", 0, table), 0),
        max(file.get("max_height", 0, table), 0),
    )


def laid_over(chosen: Setting, standing: Setting) -> Setting:
    keys = ("locale", "time_zone", "display_mode", "max_width", "max_height")
    return replace(chosen, **{key: getattr(chosen, key) or getattr(standing, key) for key in keys})
