"""A bound value with its format, as in `hotel.price | money(currency=hotel.currency)`."""

from dataclasses import dataclass, replace

from designer.layout.catalogue import filters
from designer.layout.menus.source import Call, piped, pipeline

_CASES = ("upper", "lower")


def formats() -> dict[str, str]:
    """The title of each."""
    return {name: each.title for name, each in filters().items() if each.format or name in _CASES}


@dataclass(frozen=True)
class Binding:
    value: str
    format: Call | None = None
    # What stands in for a missing value.
    fallback: Call | None = None

    def __str__(self) -> str:
        return piped(self.value, filter(None, (self.format, self.fallback)))

    def with_format(self, name: str) -> "Binding":
        """Keeps the options that the new format has too."""
        old = self.format.options if self.format else {}
        kept = {key: value for key, value in old.items() if name and key in filters()[name].keywords}
        return replace(self, format=Call(name, kept) if name else None)

    def with_option(self, key: str, source: str) -> "Binding":
        assert self.format
        options = {name: value for name, value in {**self.format.options, key: source}.items() if value}
        return replace(self, format=Call(self.format.name, options))


def read_binding(expression: str) -> Binding:
    value, calls = pipeline(expression)
    fallback = calls.pop() if calls and calls[-1].name == "default" else None
    format_ = calls.pop() if calls and calls[-1].name in formats() else None
    return Binding(piped(value, calls) if fallback or format_ else expression, format_, fallback)
