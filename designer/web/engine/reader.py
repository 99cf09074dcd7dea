"""The computer's locale and time zone, which a real host passes on to an app."""

import os
from functools import cache
from zoneinfo import ZoneInfo

from PySide6.QtCore import QLocale, QTimeZone

from designer.host.setting import setting_fault


def reader_context() -> dict[str, str]:
    locale = QLocale.system().name().replace("_", "-")
    zone = os.environ.get("TZ") or QTimeZone.systemTimeZoneId().toStdString()
    return {"locale": "en-US" if setting_fault("locale", locale) else locale, "timeZone": _known(zone)}


@cache
def _known(zone: str) -> str:
    try:
        return ZoneInfo(zone).key
    except (LookupError, ValueError, OSError):
        return "UTC"
