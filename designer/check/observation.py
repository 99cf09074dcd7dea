"""What a browser saw in one cell, and the browser that the checks need."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol

from designer.base.errors import Problem
from designer.host.preset import LOCALBOSSES
from designer.host.scene import Scene

if TYPE_CHECKING:
    from designer.check.context import Context
    from designer.check.pressing import Exploration

Stop = Literal["hang", "crash", "memory"]
# Among the refusals: the SDK has warned of a handler that was set after connecting.
LATE_HANDLER = "late-handler"


@dataclass(frozen=True)
class Request:
    """Something that the app asked for beyond its own file."""

    url: str
    # A `sibling` loaded from beside plain HTML, and a `missing` file was looked for there.
    # What is `declared` is in a domain that the app's resource names, and was not fetched.
    # A development server failed to send what is `unserved`.
    outcome: Literal["blocked", "sibling", "missing", "navigation", "declared", "unserved"]


@dataclass(frozen=True)
class Observation:
    scene: Scene
    protocol: str = ""
    connected: bool = False
    script_errors: tuple[Problem, ...] = ()
    requests: tuple[Request, ...] = ()
    # What the sandbox turned down: the cause is a key of check/sandboxed.py.
    refusals: tuple[Problem, ...] = ()
    handshake_fault: str | None = None
    tried_handshake: bool = False
    stopped: Stop | None = None
    # Whether its code shows any sign of listening to a host.
    reads_data: bool = False
    blank: bool = False
    black_on_dark: bool = False
    unchanged_since_load: bool = False
    ignored_updating: bool = False
    text: str = ""
    png: bytes = b""
    # The results of the probes that the rules need, by name. The window runs none.
    measured: Mapping[str, Any] = field(default_factory=dict)
    # Why the host refused messages that the SDK's schema, or this host, does not take.
    malformed: tuple[str, ...] = ()
    # Whether the app has reported no height to a host that needs one.
    lacks_height: bool = False
    # Whether its code uses `window.openai`, under a host that has none.
    lacks_openai: bool = False
    # For a cell with steps: the control if the last did nothing, and why it failed if it is a scenario's.
    dead_control: Mapping[str, Any] | None = None
    failed_step: Mapping[str, Any] | None = None

    @property
    def exists(self) -> bool:
        """An app that turns out to speak LocalBosses has no error cell."""
        return not (self.protocol == LOCALBOSSES and self.scene.cell.state == "error")


@dataclass(frozen=True)
class Spot:
    """An element to be pictured, with `hover` or `focus` put on it if need be."""

    selector: str
    state: str = ""


class Browser(Protocol):
    def observe(
        self,
        scenes: Sequence[Scene],
        *,
        pictures: bool = False,
        needs: Collection[str] = (),
        context: "Context | None" = None,
    ) -> Iterator[Observation]:
        """Runs scenes of one app. Those that are skipped because it keeps hanging give no observation."""
        ...

    def explore(
        self,
        scenes: Sequence[Scene],
        scenarios: Sequence[Scene],
        needs: Collection[str],
        context: "Context",
        pressed: Callable[[int], None],
    ) -> "Exploration":
        """Follows the steps of the `scenarios`, and presses the controls of the `scenes`.

        `pressed` is told the number of presses so far.
        """
        ...

    def close_ups(self, scene: Scene, spots: Sequence[Spot]) -> list[bytes | None]:
        """A PNG of each element, outlined among its neighbours. None for one that is not there."""
        ...
