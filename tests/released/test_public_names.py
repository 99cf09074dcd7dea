"""Programs written against a release keep working."""

import inspect
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest

from designer._moved import MEMBERS

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")
RELEASED = Path(__file__).with_name("public_names.txt").read_text(encoding="utf-8").splitlines()


def lacks(module, entry):
    path, _, parameters = entry.removesuffix(")").partition("(")
    name, _, member = path.partition(".")
    if not hasattr(module, name):
        return True
    found = getattr(module, name)
    if getattr(found, "_is_protocol", False):
        return False
    renamed = MEMBERS.get(f"{found.__module__.removeprefix('designer.')}:{found.__name__}", {})
    if member := renamed.get(member, member):
        if not hasattr(found, member):
            return not any(member in inspect.get_annotations(base) for base in found.__mro__)
        found = getattr(found, member)
    wanted = [renamed.get(one, one) for one in parameters.split(",") if one and one != "cls"]
    return bool(wanted) and not set(wanted) <= set(inspect.signature(found).parameters)


def test_every_released_name_and_parameter_is_still_there(qapp):
    lost = [
        f"{module}.{entry}"
        for module, *entries in map(str.split, RELEASED)
        for entry in entries
        if lacks(import_module(module), entry)
    ]
    assert not lost, "\n".join(lost)


def test_an_old_path_gives_the_new_object_and_a_warning_at_the_importing_line():
    code = (
        "from designer.check.workers import Crew\n"
        "from designer.check.running.workers import WorkerPool\n"
        "from designer.host.events import Wish, ConsentRequest\n"
        "assert Crew is WorkerPool and Wish is ConsentRequest"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert (
        "<string>:1: DeprecationWarning: designer.check.workers is now designer.check.running" in done.stderr
    )
    assert "<string>:3: DeprecationWarning: designer.host.events.Wish is now" in done.stderr


def test_a_renamed_field_is_read_and_given_by_its_old_name():
    from designer.host.events import Call, NeedsConsent, OpenLink

    first, second = OpenLink("https://a.example"), OpenLink("https://b.example")
    with pytest.warns(DeprecationWarning, match="request"):
        asked = NeedsConsent(Call("ui/open-link", {}), wish=first)
    assert (asked.wish, asked.request, replace(asked, wish=second).request) == (first, first, second)
