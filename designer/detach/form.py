"""The form template as the component that makes a form from data."""

from designer.detach.expressions import expression
from designer.detach.source import Parts, Source, fixed, node
from designer.infer.bindings import braced


def parts(source: Source) -> Parts:
    slots = {slot: source.mapping[slot] for slot in ("schema", "values") if source.mapping.get(slot)}
    mapped = {slot: braced(expression(path)) for slot, path in slots.items()}
    own = {
        key: f"{{{{ data.{key} }}}}"
        for key in ("title", "description", "fields", "steps", "schema", "values")
    }
    form = node(
        "wizard",
        source=own | mapped if mapped else "{{ data }}",
        **source.properties("wizard", "fields", "submit_label", "success_text"),
        on_submit=[{"tool": fixed(source.options["submit_tool"]), "args": "{{ values }}", "success": ""}],
        heading_in="heading",
    )
    unlisted = "(data.fields == [] or data.steps == []) and not data.fields and not data.steps"
    return Parts(
        [form],
        title=f"state.heading.title or {source.slot('title', ['title'])}",
        subtitle="state.heading.subtitle",
        empty_when="not data" if source.options["fields"] else f"not data or ({unlisted})",
        state={"heading": None},
        # A detail app takes its rules for edits from these.
        kept_options=("fields",),
        empty_icon="edit",
    )
