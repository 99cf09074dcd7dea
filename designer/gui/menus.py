"""The menu bar."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from designer import __version__
from designer.gui.actions import Actions
from designer.gui.commands import Commands
from designer.gui.controls import dialogs
from designer.gui.model.preferences import Preferences


def fill(menu: QMenu, *sections: Iterable[QAction]) -> QMenu:
    for section in sections:
        menu.addActions(list(section))
        menu.addSeparator()
    return menu


def build_menus(
    window: QMainWindow,
    actions: Actions,
    commands: Commands,
    preferences: Preferences,
    panels: Sequence[QAction],
    extra: Mapping[str, Sequence[Sequence[QAction]]],
) -> None:
    """`extra` holds the sections that panels add, by menu."""
    bar, choices = window.menuBar(), actions.choices

    def submenu(title: str, *sections: Iterable[QAction]) -> QAction:
        return fill(QMenu(title, window), *sections).menuAction()

    recent = QMenu("Open &recent", window)
    recent.aboutToShow.connect(partial(_list_recent, recent, commands, preferences))
    fill(
        bar.addMenu("&File"),
        [
            actions.new_project,
            actions.open_folder,
            actions.open_file,
            recent.menuAction(),
            actions.open_starter,
        ],
        [actions.save_copy, actions.export],
        *extra["File"],
        [actions.quit],
    )
    fill(bar.addMenu("&Edit"), *extra["Edit"])
    fill(
        bar.addMenu("&View"),
        choices["state"].values(),
        choices["mode"].values(),
        [
            actions.switch_scheme,
            submenu("&Zoom", [actions.zoom_in, actions.zoom_out], choices["zoom"].values()),
        ],
        *extra["View"],
        [submenu("&Panels", panels), submenu("Window &appearance", actions.appearances.values())],
    )
    fill(
        bar.addMenu("&App"),
        [actions.add_app, actions.add_fixture],
        actions.steps,
        [actions.reload, actions.show_folder],
        *extra["App"],
    )
    fill(bar.addMenu("&Theme"), *extra["Theme"])
    fill(bar.addMenu("H&ost"), [submenu("&Imitate", choices["host"].values())], *extra["Host"])
    fill(bar.addMenu("&Check"), [actions.check_all, actions.cancel_check], *extra["Check"])
    about = f"Version {__version__}. Preview, check and export MCP apps at every width and state."
    fill(
        bar.addMenu("&Help"),
        [
            actions.make("&Keyboard shortcuts", partial(_show_shortcuts, window, panels), "F1"),
            actions.make("&About", partial(dialogs.tell, window, "MCP App Designer", about)),
        ],
    )


def _list_recent(menu: QMenu, commands: Commands, preferences: Preferences) -> None:
    menu.clear()
    for path in preferences.recent:
        entry = menu.addAction(f"{path.name}  –  {path.parent}".replace("&", "&&"))
        entry.setEnabled(path.exists())
        entry.triggered.connect(lambda _=False, path=path: commands.open(path))


def _show_shortcuts(window: QMainWindow, panels: Sequence[QAction]) -> None:
    native = QKeySequence.SequenceFormat.NativeText
    keyed = [action for action in window.actions() if not action.shortcut().isEmpty()]
    # Data is a state as well as a tab.
    names = [action.iconText().rstrip("…") + " panel" * (action in panels) for action in keyed]
    keys = [action.shortcut().toString(native) for action in keyed]
    dialogs.list_shortcuts(window, dict(zip(names, keys, strict=True)))
