"""Joins tokens with only the spaces and semicolons that they need. Each statement keeps a line."""

import re
from functools import cache

from tree_sitter import Node

# Stands on both sides of what only the whole bundle can shorten.
MARK = "\0"
# After these a line break means nothing to the parser.
_CONTINUING = {"{", "(", ",", "=>", ";", "?", ":"}
_SEPARATORS = {*"()[]{},;:=", "=>"}
_CAN_THROW = re.compile(r"[\w)\]\0][(\[]|\0\.|\?\.|\.\.\.|throw|[}\]]=|for")
# Two tokens that would be read as another, or as the start of a comment or of an HTML tag.
_MERGING = {"++", "--", "//", "<!", "</"}


@cache
def _is_word(character: str) -> bool:
    return character.isalnum() or character in ("_", "$", "\\", MARK) or not character.isascii()


class Writer:
    def __init__(self, first_row: int) -> None:
        self._out = [""]
        # The source line behind each line of the output.
        self.lines = [first_row + 1]
        self.starts_statement = False
        self._row = first_row
        self._line_start = 0
        self._last_kind = ""
        # Whether the last token is a comma or semicolon that a closing bracket makes needless.
        self._optional = False
        self._ended_statement = False
        # The length of the output when a `let` last ended, which the next one can join.
        self._let_end = -1

    @property
    def text(self) -> str:
        return "".join(self._out)

    def token(self, node: Node, text: str) -> None:
        last = self._out[-1]
        if text in ("}", ")", "]"):
            if self._optional and (last == "," or text == "}"):
                self._out.pop()
        elif self.starts_statement and node.start_point[0] > self._row:
            self._break_line(node, text)
        elif last not in _SEPARATORS and text not in _SEPARATORS and self._would_merge(last, text):
            self._out.append(" ")
        self.starts_statement = self._ended_statement = False
        self._out.append(text)
        self._row = node.start_point[0]
        if "\n" in text:
            self._count_lines(text)
        self._last_kind = node.type
        # A comma that marks a hole in an array has to stay.
        self._optional = text == "," and last not in ("[", ",")

    def verbatim(self, node: Node, text: str) -> None:
        self.punctuation(text)
        self._row = node.start_point[0]
        self._count_lines(text)

    def _count_lines(self, text: str) -> None:
        breaks = text.count("\n")
        self.lines += range(self._row + 2, self._row + 2 + breaks)
        self._row += breaks

    def punctuation(self, text: str) -> None:
        """Text that needs no space before it, and that is never left out."""
        self._out.append(text)
        self._last_kind = ""
        self._optional = self._ended_statement = False

    def end_statement(self, *, by_line_break: bool = True) -> None:
        self.punctuation(";")
        self._optional, self._ended_statement = True, by_line_break

    def end_let(self) -> None:
        self._let_end = len(self._out)

    def continues_let(self) -> bool:
        """Joins a declaration to the `let` just before it, if there is one."""
        if joins := self._let_end == len(self._out) and self._out[-1] == ";":
            self._out.pop()
            self.punctuation(",")
        return joins

    def _would_merge(self, last: str, text: str) -> bool:
        if text.startswith((".", MARK + ".", MARK + "?.")):
            return self._last_kind == "number"
        if _is_word(text[0]):
            return self._last_kind in ("number", "regex") or _is_word(last[-1:])
        return last[-1:] + text[0] in _MERGING

    def _break_line(self, node: Node, text: str) -> None:
        """A line in which nothing can throw needs no number."""
        line = node.start_point[0] + 1
        if self._out[-1] in _CONTINUING and not _CAN_THROW.search("".join(self._out[self._line_start :])):
            self.lines[-1] = line
        else:
            # A line break before a word ends a statement as well as a semicolon does.
            if self._ended_statement and _is_word(text[0]):
                self._out.pop()
            self._out.append("\n")
            self.lines.append(line)
            self._line_start = len(self._out)
