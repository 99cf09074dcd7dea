"""Writes a declaration in an app's style.css, in the rule that is there for it or in a new one."""

from textwrap import indent

from designer.styling.css_text import Block, blocks_in, same_words

NARROW_BELOW = 400
_NARROW = f"@media (width < {NARROW_BELOW}px)"


def set_declaration(text: str, selector: str, name: str, value: str, *, narrow: bool = False) -> str:
    blocks = blocks_in(text)
    rules = [
        block
        for block in blocks
        if same_words(block.head, selector)
        and len(block.within) == narrow
        and all(same_words(head, _NARROW) for head in block.within)
    ]
    if rules:
        return _set_in(text, rules[-1], name, value)
    rule = f"{selector} {{\n  {name}: {value};\n}}\n"
    holder = next((block for block in blocks if same_words(block.head, _NARROW) and not block.within), None)
    if holder is None:
        rule = f"{_NARROW} {{\n{indent(rule, '  ')}}}\n" if narrow else rule
        return text + ("" if not text.strip() else "\n" if text.endswith("\n") else "\n\n") + rule
    if narrow:
        return f"{text[: holder.close].rstrip()}\n\n{indent(rule, '  ')}{text[holder.close :]}"
    # Before the narrow rules, which must come later in order to win.
    return f"{text[: holder.start]}{rule}\n{text[holder.start :]}"


def _set_in(text: str, rule: Block, name: str, value: str) -> str:
    if old := [declaration for declaration in rule.declarations if declaration.name == name]:
        if old[-1].important:
            value = value.removesuffix(" !important")
        return text[: old[-1].start] + value + text[old[-1].end :]
    body = text[: rule.close].rstrip()
    if rule.declarations and not rule.declarations[-1].has_semicolon:
        body += ";"
    gap = text[len(text[: rule.close].rstrip()) : rule.close]
    margin = gap[gap.rindex("\n") :] + "  " if "\n" in gap else " "
    return f"{body}{margin}{name}: {value};{gap}{text[rule.close :]}"
