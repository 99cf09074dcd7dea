"""The shipped recipes: layouts to start from, each a folder with its own sample data and pictures."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from designer.base import bundled
from designer.base.errors import DesignerError
from designer.base.files import read_text

_MANIFEST = "recipe.toml"
_LIKENESS = 0.8


@dataclass(frozen=True)
class Recipe:
    name: str
    folder: Path
    title: str
    description: str
    # Other names that people try.
    also: list[str]
    order: int
    # What goes into app.toml.
    app: Mapping[str, Any]

    def files(self) -> dict[Path, str]:
        """By their paths within an app's folder."""
        found = (*self.folder.glob("*.json"), *self.folder.glob("fixtures/[!.]*"))
        return {file.relative_to(self.folder): read_text(file) for file in sorted(found)}


def shipped_recipes() -> list[Recipe]:
    found = (
        Recipe(file.parent.name, file.parent, **tomllib.loads(read_text(file)))
        for file in (bundled.TEMPLATES / "recipes").glob(f"*/{_MANIFEST}")
    )
    return sorted(found, key=lambda recipe: (recipe.order, recipe.name))


def find_recipe(name: str) -> Recipe:
    """Case, spaces and a slip of spelling make no difference."""
    shipped = shipped_recipes()
    known = {_letters(each): one for one in shipped for each in (one.name, one.title, *one.also)}
    if nearest := get_close_matches(_letters(name), known, 1, _LIKENESS):
        return known[nearest[0]]
    names = ", ".join(recipe.name for recipe in shipped)
    raise DesignerError(f"there is no recipe named {name!r}. The recipes are: {names}")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())
