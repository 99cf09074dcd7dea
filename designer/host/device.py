"""The devices on which a host is imitated. No recording was made on a phone, so its figures are our own."""

from collections.abc import Mapping
from dataclasses import dataclass, field

_SIDES = ("top", "right", "bottom", "left")


@dataclass(frozen=True)
class Device:
    title: str
    touch: bool = False
    # Empty where the preset's own holds.
    platform: str = ""
    user_agent: str = ""
    # The screen in px; 0 where the window's size is the reader's choice.
    width: int = 0
    height: int = 0
    # The most that an inline app can show between the host's header and its composer.
    inline_height: int = 0
    # Top, right, bottom and left, by display mode.
    insets: Mapping[str, tuple[int, int, int, int]] = field(default_factory=dict)

    def safe_area(self, mode: str) -> dict[str, int]:
        return dict(zip(_SIDES, self.insets.get(mode, (0, 0, 0, 0)), strict=True))


DEVICES = {
    "desktop": Device("Desktop"),
    "phone": Device(
        "Phone",
        touch=True,
        platform="mobile",
        user_agent="Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 "
        "(KHTML, like Gecko) Mobile/15E148",
        width=375,
        height=812,
        inline_height=620,
        # Rounded corners; or the status bar above, and the composer and the home indicator below.
        insets={"inline": (4, 4, 4, 4), "fullscreen": (47, 0, 98, 0)},
    ),
}


def device_named(name: str) -> Device:
    return DEVICES[name or "desktop"]
