"""The result of a build."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from designer.languages.words import Word
    from designer.layout.model import Layout

# For code, and unless the project sets another, for embedded pictures, fonts and translations.
SIZE_BUDGET = 50 * 1024
ASSET_BUDGET = 100 * 1024
POLLING_ROUTE = "/api/app-data"

Origin = tuple[Path, int]


class AppKind(Enum):
    # Built by us, from a template or a layout.
    DESIGNED = auto()
    # A page of its own, such as the chat: it speaks neither host protocol and is no MCP resource.
    DESIGNED_PAGE = auto()
    # Somebody's HTML, as an app or as a page of its own.
    FILE = auto()
    FILE_PAGE = auto()
    DEV_SERVER = auto()


@dataclass(frozen=True)
class Provenance:
    """Where an app comes from."""

    kind: AppKind = AppKind.DESIGNED
    # The script that is not our runtime, whose habits we cannot vouch for.
    script: str = ""
    # The page's address, on a development server.
    url: str = ""

    @property
    def is_foreign(self) -> bool:
        return self.kind not in (AppKind.DESIGNED, AppKind.DESIGNED_PAGE)

    @property
    def is_page(self) -> bool:
        return self.kind in (AppKind.DESIGNED_PAGE, AppKind.FILE_PAGE)

    def with_flags(self, plain: bool | None, standalone: bool | None, script: str | None) -> "Provenance":
        foreign = self.is_foreign if plain is None else plain
        page = self.is_page if standalone is None else standalone
        kinds = (AppKind.FILE, AppKind.FILE_PAGE) if foreign else (AppKind.DESIGNED, AppKind.DESIGNED_PAGE)
        kind = self.kind if (foreign, page) == (self.is_foreign, self.is_page) else kinds[page]
        return Provenance(kind, self.script if script is None else script, self.url)


@dataclass(frozen=True, init=False)
class BuiltApp:
    """One HTML file: the same bytes are previewed, checked and exported."""

    name: str
    html: str
    # The HTML file itself, or the app's folder.
    source: Path
    provenance: Provenance
    tool: str | None
    polling_route: str
    origins: Mapping[int, Origin] = field(compare=False, repr=False)
    layout: "Layout | None" = field(compare=False, repr=False)
    # The bytes of what is embedded, by "pictures", "fonts" and "translations".
    embedded: Mapping[str, int]
    asset_budget: int
    # Gathered only where the project has languages.
    words: "tuple[Word, ...]" = field(compare=False, repr=False)

    def __init__(
        self,
        name: str,
        html: str,
        source: Path,
        plain: bool | None = None,
        tool: str | None = None,
        polling_route: str = POLLING_ROUTE,
        foreign_script: str | None = None,
        origins: Mapping[int, Origin] | None = None,
        standalone: bool | None = None,
        layout: "Layout | None" = None,
        provenance: Provenance | None = None,
        embedded: Mapping[str, int] | None = None,
        asset_budget: int = ASSET_BUDGET,
        words: "tuple[Word, ...]" = (),
    ) -> None:
        """`plain`, `foreign_script` and `standalone` are the released way to give the provenance."""
        vars(self).update(
            name=name,
            html=html,
            source=source,
            provenance=(provenance or Provenance()).with_flags(plain, standalone, foreign_script),
            tool=tool,
            polling_route=polling_route,
            origins=origins or {},
            layout=layout,
            embedded=embedded or {},
            asset_budget=asset_budget,
            words=words,
        )

    # These three are released names. Our own code reads `provenance`.
    @property
    def plain(self) -> bool:
        return self.provenance.is_foreign

    @property
    def standalone(self) -> bool:
        return self.provenance.is_page

    @property
    def foreign_script(self) -> str:
        return self.provenance.script

    @property
    def dev_origin(self) -> str:
        """Empty unless the app is on a development server."""
        return "/".join(self.provenance.url.split("/")[:3])

    @property
    def asset_size(self) -> int:
        return sum(self.embedded.values())

    @property
    def code_size(self) -> int:
        return self.size - self.asset_size

    @property
    def size(self) -> int:
        return len(self.html.encode())

    def origin_of(self, line: int) -> Origin | None:
        """The source file and line behind a line of the HTML."""
        return (self.source, line) if self.provenance.is_foreign else self.origins.get(line)


def budget_text(app: BuiltApp) -> str:
    code = f"{size_text(app.code_size)} of {SIZE_BUDGET // 1024} KB"
    assets = f"{size_text(app.asset_size)} of {app.asset_budget // 1024} KB"
    return f"Code {code}, assets {assets}" if app.asset_size else code


def size_text(size: int) -> str:
    return f"{size / 1024:.1f} KB" if size < 1024 * 1024 else f"{size / 1024 / 1024:.1f} MB"
