"""Chooses the language that the canvas shows, and adds one to the project."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from designer.base.files import exists
from designer.builder.words import words_of
from designer.gui.controls.dialogs import ask_text, or_tell
from designer.gui.controls.widgets import dropdown
from designer.gui.model.languages import shown_language, tags_of
from designer.gui.shell import Shell
from designer.languages.edits import language_files, listing_files
from designer.languages.tags import ENGLISH, PSEUDO, catalog_file, name_of, tag_for


class LanguageSwitch(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window)
        self._shell, self._workspace = shell, shell.workspace
        self.menu = QMenu(shell.window)
        self.menu.aboutToShow.connect(self._fill)
        self.button = dropdown("Language", self.menu)
        self._workspace.content_changed.connect(self._follow)
        self._workspace.view_changed.connect(self._follow)
        self._follow()

    @property
    def tags(self) -> tuple[str, ...]:
        return tags_of(self._workspace.content)

    @property
    def shown(self) -> str:
        return shown_language(self._workspace.content)

    def show(self, tag: str) -> None:
        is_usual = tag == ENGLISH and "locale" not in self._workspace.content.project.settings.get(
            "preview", {}
        )
        if tag != self.shown:
            self._workspace.set_view(
                setting=replace(self._workspace.view.setting, locale="" if is_usual else tag)
            )

    def ask_for_language(self) -> None:
        ask_text(
            self._shell.window,
            "Add a language",
            "Its name or its tag, such as German or pt-BR.",
            "Add",
            "",
            self.add,
        )

    def add(self, name: str) -> None:
        content, tag = self._workspace.content, tag_for(name)
        project = content.project
        if content.app and not exists(catalog_file(project.root, tag)):
            files = language_files(project, tag, words_of(project, content.app))
        else:
            files = listing_files(project, tag)
        if not files or self._workspace.edits.apply(f"Add {name_of(tag)}", files):
            self.show(tag)
            self._edit_words()

    def _edit_words(self) -> None:
        self._shell.show_page("Words").setFocus()

    def update_files(self) -> None:
        project = self._workspace.content.project
        with or_tell(self._shell.window, root=project.root):
            words = [word for app in project.apps for word in words_of(project, app)]
            files = {
                file: text
                for tag in self.tags[1:]
                for file, text in language_files(project, tag, words).items()
            }
            if self._workspace.edits.apply("Update files for translators", files):
                self._shell.notify(
                    "The files in the project’s locales folder now hold the words of every app."
                )

    def _follow(self) -> None:
        self.button.setText("[Åå]" if self.shown == PSEUDO else self.shown.upper())
        self.button.setEnabled(not self._workspace.content.project.plain)

    def _fill(self) -> None:
        self.menu.clear()
        for tag in dict.fromkeys((*self.tags, PSEUDO)):
            action = self.menu.addAction(name_of(tag), partial(self.show, tag))
            action.setCheckable(True)
            action.setChecked(tag == self.shown)
        self.menu.addSeparator()
        self.menu.addAction("Add a language…", self.ask_for_language)
        self.menu.addAction("Edit the words", self._edit_words)
