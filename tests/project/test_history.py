import errno
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.base.errors import DesignerError
from designer.project.edits import encode_like
from designer.project.history import History, OutsideChangeError
from tests.support.apps import snapshot

NAMES = ["a.css", "deep/er/b.json", "empty/c.txt"]
steps = st.lists(
    st.tuples(
        st.sampled_from(["write", "type", "delete", "save", "undo", "redo", "discard"]),
        st.sampled_from(NAMES),
        st.sampled_from(["", "one\n", "one\ntwo\n"]),
    ),
    max_size=12,
)


@given(steps)
def test_undoing_everything_gives_back_every_byte(tmp_path_factory, actions):
    root = tmp_path_factory.mktemp("history")
    (root / "a.css").write_bytes(b"\xef\xbb\xbfone\r\nold\n")
    (root / "empty").mkdir()
    before, history = snapshot(root), History(root)
    for action, name, text in actions:
        if action in ("write", "type", "delete"):
            history.apply("Edit", {root / name: None if action == "delete" else text}, typed=action == "type")
        elif {"undo": history.done, "redo": history.undone}.get(action, history.drafts):
            getattr(history, action)()
    while history.done:
        history.undo()
    assert (snapshot(root), history.drafts) == (before, {})


def test_a_file_keeps_its_mark_and_each_of_its_line_ends():
    old = b"\xef\xbb\xbfa\r\nb\nc\r\nd\r\n"
    assert encode_like(old, "a\nb\nC\nnew\nd\n") == b"\xef\xbb\xbfa\r\nb\nC\r\nnew\r\nd\r\n"


def test_undo_never_overwrites_an_outside_change(tmp_path):
    history, file = History(tmp_path), tmp_path / "a.css"
    history.apply("Edit", {file: "mine"})
    file.write_text("theirs")
    with pytest.raises(OutsideChangeError):
        history.undo()
    assert file.read_text() == "theirs"


@pytest.mark.parametrize("keep_mine", [True, False])
def test_both_versions_outlive_a_conflict(tmp_path, keep_mine):
    history, file = History(tmp_path), tmp_path / "a.css"
    history.apply("Type", {file: "mine"}, typed=True)
    file.write_text("theirs")
    with pytest.raises(OutsideChangeError):
        history.save()
    other = history.resolve(file, keep_mine=keep_mine)
    assert [file.read_text(), other.read_text()] == ["theirs", "mine"][:: -1 if keep_mine else 1]


def test_on_a_full_disk_nothing_is_half_written_and_the_edit_is_kept(tmp_path, monkeypatch):
    history, calls = History(tmp_path), []

    def fill_up(_descriptor):
        calls.append(None)
        if len(calls) == 2:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fill_up)
    with pytest.raises(DesignerError, match="No space left"):
        history.apply("Edit", {tmp_path / "a": "1", tmp_path / "b": "2"})
    assert snapshot(tmp_path) == {}
    history.save()
    assert snapshot(tmp_path) == {"a": b"1", "b": b"2"}


def test_nothing_is_written_through_a_link_that_leads_outside(tmp_path):
    for name in ("project", "outside"):
        (tmp_path / name).mkdir()
    (tmp_path / "project/apps").symlink_to(tmp_path / "outside")
    with pytest.raises(DesignerError, match="outside"):
        History(tmp_path / "project").apply("Edit", {tmp_path / "project/apps/a": "1"})
    assert snapshot(tmp_path / "outside") == {}
