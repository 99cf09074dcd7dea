import pytest

from designer import api
from designer.base.errors import DesignerError
from designer.project.load import load_project
from designer.project.recipes import find_recipe, shipped_recipes
from designer.project.scaffold import create_project
from designer.project.templates import template_names


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Photo Carousel", "photo-carousel"),
        ("product_card", "product-card"),
        ("carusel", "photo-carousel"),
        ("places on a map", "map"),
        ("invoices", "invoice"),
    ],
)
def test_a_name_is_understood_however_it_is_spelt(typed, name):
    assert find_recipe(typed).name == name


@pytest.mark.parametrize("typed", ["", "weather", "../grid"])
def test_a_miss_lists_the_recipes(typed):
    with pytest.raises(DesignerError, match="The recipes are: photo-carousel, product-card"):
        find_recipe(typed)


def test_each_is_found_by_its_own_name_which_no_template_has():
    for recipe in shipped_recipes():
        assert find_recipe(recipe.name) == recipe
        assert recipe.name not in template_names()


def test_one_recipe_makes_two_apps_with_tools_of_their_own(tmp_path):
    create_project(tmp_path, empty=True)
    for name in ("cart", "gift-basket"):
        added = api.add_app(tmp_path, name, recipe="cart")
        assert (added.template, added.fixtures) == ("layout", ("default",))
        assert (added.path / "fixtures/mug.svg").exists()
    assert [app.tool for app in load_project(tmp_path).apps] == ["show-cart", "show-gift-basket"]
    with pytest.raises(DesignerError, match="no template or data"):
        api.add_app(tmp_path, "third", recipe="cart", template="grid")


def test_each_is_within_the_size_limit(tmp_path):
    create_project(tmp_path, empty=True, recipes=True)
    for recipe in shipped_recipes():
        assert len(api.build(tmp_path, recipe.name).encode()) <= 50 * 1024, recipe.name
