"""The switch for checking the current app after each edit."""

from designer.gui.shell import Shell

_KEY = "check/background"


def install(shell: Shell) -> None:
    checks = shell.workspace.checks

    def switch() -> None:
        checks.in_background = action.isChecked()
        shell.preferences.set(_KEY, "on" if checks.in_background else "off")
        checks.changed.emit()

    action = shell.actions.make(
        "Check in the &background", switch, tip="Check the current app after each edit"
    )
    action.setCheckable(True)
    checks.in_background = shell.preferences.text(_KEY) != "off"
    action.setChecked(checks.in_background)
    shell.add_actions("Check", action)
