"""Reads an app that somebody else has built: an HTML file, or the page of a development server."""

import re
from urllib.parse import quote, urljoin, urlsplit

from designer.base.errors import DesignerError
from designer.base.files import read_text
from designer.base.limits import MAX_FILE_BYTES
from designer.builder.built import AppKind, BuiltApp, Provenance
from designer.project.model import App, Project

_SECONDS, _MAX_REDIRECTS = 15, 5
_SCRIPT = re.compile(r"""<script\b[^>]*\bsrc=["']?(?!\w+:|//)([^"'\s>?]+)""", re.IGNORECASE)
_COMPILED = (".jsx", ".tsx", ".ts", ".vue", ".svelte")
# No browser can import a package by its name, or a component or style sheet as a module.
_BUNDLER_IMPORT = re.compile(
    r"""^import\b[^"'(;]*["'](?:[\w@][^"':]*|[^"']*\.(?:css|vue|svelte))["'](?!\s*with)""", re.MULTILINE
)


def read_foreign(project: Project, app: App) -> BuiltApp:
    if app.url:
        url, html = _fetch_page(app.url)
        return BuiltApp(app.name, html, app.path, provenance=Provenance(AppKind.DEV_SERVER, html, url))
    html = read_text(app.path, project.root)
    if not html.strip():
        raise DesignerError("the file is empty", app.path)
    if _is_source(app, html):
        built = (
            "the dist folder beside it"
            if (app.path.parent / "dist").is_dir()
            else "the folder that it writes"
        )
        raise DesignerError(
            "this page is blank until a bundler has run. Start its development server (npm run dev) and open the "
            f"address, such as http://localhost:5173. Or build it (npm run build) and open {built}",
            app.path,
        )
    return BuiltApp(app.name, html, app.path, provenance=Provenance(AppKind.FILE, html))


def _is_source(app: App, html: str) -> bool:
    if "%PUBLIC_URL%" in html:
        return True
    folder = app.path.parent
    for address in _SCRIPT.findall(html):
        if address.endswith(_COMPILED):
            return True
        try:
            if "importmap" not in html and _BUNDLER_IMPORT.search(
                read_text(folder / address.lstrip("/"), folder)
            ):
                return True
        except DesignerError:
            continue
    return False


def _fetch_page(url: str) -> tuple[str, str]:
    """The address that redirects end at, and its HTML. The user has agreed to this origin alone."""
    import http.client

    origin = urlsplit(url)
    connect = http.client.HTTPSConnection if origin.scheme == "https" else http.client.HTTPConnection
    for _ in range(_MAX_REDIRECTS):
        connection = connect(origin.netloc, timeout=_SECONDS)
        try:
            path = urlsplit(url)._replace(scheme="", netloc="", fragment="").geturl()
            connection.request(
                "GET", quote(path, safe="%/:=&?~+!$,;'@()*[]"), headers={"Accept": "text/html"}
            )
            reply = connection.getresponse()
            content = reply.read(MAX_FILE_BYTES + 1)
        except (OSError, http.client.HTTPException) as error:
            cause = getattr(error, "strerror", None) or error
            raise DesignerError(
                f"{url} does not answer ({cause}). Is its development server running?"
            ) from error
        finally:
            connection.close()
        if reply.status // 100 == 3 and (onward := reply.getheader("location")):
            if urlsplit(url := urljoin(url, onward))[:2] != origin[:2]:
                raise DesignerError(
                    f"the server redirects to another origin. To allow that, open {url} itself"
                )
        elif reply.status != 200:
            raise DesignerError(f"{url} answers with status {reply.status}, and not with a page")
        elif (kind := reply.headers.get_content_type()) != "text/html":
            raise DesignerError(f"{url} is {kind}, and not an HTML page")
        elif len(content) > MAX_FILE_BYTES:
            raise DesignerError(f"{url} is larger than {MAX_FILE_BYTES // 2**20} MB")
        else:
            return url, content.decode(errors="replace")
    raise DesignerError(f"{url} keeps redirecting")
