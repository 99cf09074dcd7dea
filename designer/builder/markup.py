"""Renders an app's markup in Jinja's sandbox."""

import re
import traceback
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import FunctionLoader, StrictUndefined, TemplateNotFound, TemplateSyntaxError, nodes
from jinja2.bccache import Bucket, BytecodeCache

from designer.base import bundled
from designer.base.cache import cache_folder
from designer.base.errors import DesignerError
from designer.base.files import read_bytes, read_text, write_atomically
from designer.builder.markup_limits import LimitedEnvironment, metered
from designer.builder.script_cache import builder_hash
from designer.project.model import MARKUP_FILE

_DEFINITIONS = (nodes.Block, nodes.Macro, nodes.AssignBlock)


def _load(name: str) -> Any:
    path = bundled.TEMPLATES / name
    try:
        source = read_text(path, bundled.TEMPLATES)
    except DesignerError:
        return None
    # Compared by content: an edit can keep both the size and the modification time.
    return source, str(path), lambda: path.is_file() and read_text(path) == source


class _CompiledTemplates(BytecodeCache):
    """Only shipped templates come through the loader, and so only they are kept between runs."""

    def _file(self, bucket: Bucket) -> Path:
        return cache_folder("markup") / f"{builder_hash()[:16]}-{bucket.key}"

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(DesignerError):
            bucket.bytecode_from_string(read_bytes(self._file(bucket)))

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(DesignerError):
            write_atomically(self._file(bucket), bucket.bytecode_to_string())


_ENVIRONMENT = LimitedEnvironment(
    bytecode_cache=_CompiledTemplates(),
    loader=FunctionLoader(_load),
    undefined=StrictUndefined,
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
)


def _extending(source: str, template: str) -> str:
    """Lets a user's file be just blocks, or just markup. Its line numbers do not move."""
    if re.search(r"\{%[-+]?\s*extends\b|<!doctype|<html", source, re.IGNORECASE):
        return source
    if not re.search(r"\{%[-+]?\s*block\b", source):
        source = f"{{% block footer %}}{source}{{% endblock %}}"
    return f'{{% extends "{template}/{MARKUP_FILE}" %}}{source}'


def _is_loose(node: nodes.Node) -> bool:
    """Whether it writes markup and is no block, macro or assignment."""
    if isinstance(node, _DEFINITIONS) or node.find(nodes.Block):
        return False
    if isinstance(node, nodes.Output):
        return not all(isinstance(part, nodes.TemplateData) and part.data.isspace() for part in node.nodes)
    return isinstance(node, nodes.Include | nodes.CallBlock) or any(map(_is_loose, node.iter_child_nodes()))


def _gather_in_footer(tree: nodes.Template) -> None:
    """Jinja drops without a word what a file that extends another has outside its blocks."""
    if not tree.find(nodes.Extends) or not (loose := list(filter(_is_loose, tree.body))):
        return
    tree.body = [node for node in tree.body if not _is_loose(node)]
    footer = next((block for block in tree.find_all(nodes.Block) if block.name == "footer"), None)
    if footer is None:
        tree.body.append(footer := nodes.Block("footer", [], False, False, lineno=1))
    footer.body += loose


@lru_cache(maxsize=32)
def _compile(source: str, file: Path) -> Any:
    _gather_in_footer(tree := _ENVIRONMENT.parse(source, file.name, str(file)))
    code = _ENVIRONMENT.compile(_ENVIRONMENT.with_meters(tree), file.name, str(file))
    return _ENVIRONMENT.template_class.from_code(_ENVIRONMENT, code, _ENVIRONMENT.make_globals(None))


def render_markup(template: str, own_file: Path, own_source: str, context: Mapping[str, Any]) -> str:
    try:
        with metered(len(own_source) + len(context["styles"]) + len(context["scripts"])):
            if own_source.strip():
                page = _compile(_extending(own_source, template), own_file)
            else:
                page = _ENVIRONMENT.get_template(f"{template}/{MARKUP_FILE}")
            html = str(page.render(context)) + "\n"
            # Half of a surrogate pair, which an escape can make, cannot be saved.
            html.encode()
            return html
    except TemplateSyntaxError as error:
        raise DesignerError(str(error.message), Path(error.filename or own_file), error.lineno) from error
    except Exception as error:  # A template's expressions can raise anything.
        frames = [
            frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".j2")
        ]
        place = (Path(frames[-1].filename), frames[-1].lineno) if frames else (own_file, None)
        cause = f"there is no template file {error}" if isinstance(error, TemplateNotFound) else str(error)
        raise DesignerError(cause or type(error).__name__, *place) from error
