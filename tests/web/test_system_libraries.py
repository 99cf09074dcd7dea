import sys

import pytest

from designer.base.errors import DesignerError
from designer.web.engine import system_libraries


def test_a_missing_library_is_named_with_the_line_that_installs_it(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only Linux leaves these libraries to the user")
    monkeypatch.setitem(system_libraries._WINDOW, "libnot-here.so.9", "libnot-here9")
    system_libraries.require_libraries(window=False)
    with pytest.raises(DesignerError, match=r"sudo apt-get install .*libnot-here9"):
        system_libraries.require_libraries(window=True)


def test_a_machine_with_no_font_is_told_of_one_for_the_window_too(monkeypatch):
    monkeypatch.setattr(system_libraries, "_has_font", lambda: False)
    expected = ["fonts-dejavu-core", "fonts-liberation"] if sys.platform == "linux" else []
    assert system_libraries.missing_packages(window=False) == expected
