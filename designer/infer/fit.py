"""Whether a template shows a response whole, or would leave out something that matters."""

import json
from dataclasses import replace

from designer.base.files import read_text
from designer.infer.compose import Composition
from designer.infer.mappings import plan_for
from designer.infer.nodes import Listing
from designer.infer.plan import Plan
from designer.infer.shape import Shape, measures
from designer.infer.values import pick
from designer.project.templates import load_template

_TABLES = ("grid", "explorer")
_FEWEST_FIGURES = 2


def shows_whole(template: str, shape: Shape, *, native: bool) -> bool:
    """`native` says that the data is in the template's own shape."""
    if template in ("form", "chat"):
        return True
    parts = Composition(shape)
    if native:
        return _knows_keys(template, parts)
    if parts.totals or any(_needs_cards(template, listing, shape) for listing in parts.listings):
        return False
    if not shape.is_list and (parts.picture or pick(parts.values, "address")):
        return False
    plan = plan_for(template, shape)
    if template == "detail":
        tables = sum(entry["format"] == "table" for entry in plan.mapping.get("fields", []))
        return len(parts.listings) <= tables
    figures_shown = len(parts.metrics) < _FEWEST_FIGURES or len(plan.shown) >= len(parts.metrics)
    return figures_shown and all(_shows_list(plan, listing, parts) for listing in parts.listings)


def _knows_keys(template: str, parts: Composition) -> bool:
    """With further lists or loose figures, the likeness to a template's shape is only partial."""
    known = json.loads(read_text(load_template(template).folder / "schema.json")).get("properties", {})
    lists = [one.records.steps for one in parts.listings]
    figures = [one.leaf.steps for one in parts.metrics if one.leaf.steps[0] not in known]
    return all(steps and steps[0] in known for steps in lists) and len(figures) < _FEWEST_FIGURES


def _needs_cards(template: str, listing: Listing, shape: Shape) -> bool:
    """A board or an agenda matters more than the faces and logos in it."""
    if listing.picture and listing.picture.kind == "photo":
        return template != "pipeline"
    own_address = (
        one for one in listing.row_values if one.label in ("Address", "Location") and one.leaf.steps
    )
    is_table = template in _TABLES and listing.records is shape.records
    has_face = listing.picture is not None and listing.picture.kind == "avatar" and template == "grid"
    return is_table and bool(has_face or pick(own_address, "address"))


def _shows_list(plan: Plan, listing: Listing, parts: Composition) -> bool:
    shown = [fields for records, fields in plan.lists if records is listing.records]
    if not shown:
        # Beside a page of results, a short list is a facet or a lookup.
        main = max(len(records.rows) for records, _ in plan.lists) if plan.lists else 0
        return len(listing.records.rows) < 2 or (not parts.metrics and len(listing.records.rows) * 5 < main)
    figures = measures([replace(value.field, worth=value.worth) for value in listing.row_values])
    is_recent = plan.mapping.get("recent") == listing.records.path
    return not (is_recent and figures and plan.mapping.get("chart") != listing.records.path)
