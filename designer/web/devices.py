"""Reads the engine's own requests for a device."""

from collections.abc import Callable

from PySide6.QtWebEngineCore import QWebEnginePermission

_Type = QWebEnginePermission.PermissionType
# Each with the permissions that the resource must have declared.
_DEVICES = {
    _Type.MediaVideoCapture: ("the camera", {"camera"}),
    _Type.MediaAudioCapture: ("the microphone", {"microphone"}),
    _Type.MediaAudioVideoCapture: ("the camera and the microphone", {"camera", "microphone"}),
    _Type.Geolocation: ("your location", {"geolocation"}),
    _Type.ClipboardReadWrite: ("the clipboard", {"clipboardWrite"}),
}


def device_wanted(permission: QWebEnginePermission, declared: set[str]) -> str | None:
    what, needed = _DEVICES.get(permission.permissionType(), ("", set()))
    return what if what and needed <= declared else None


def decider(permission: QWebEnginePermission) -> Callable[[bool], None]:
    # The signal's own object is gone by the time that the user answers.
    kept = QWebEnginePermission(permission)
    return lambda agreed: kept.grant() if agreed else kept.deny()
