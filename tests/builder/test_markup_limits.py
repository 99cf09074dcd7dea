import pytest

from designer.base.errors import DesignerError
from designer.builder.markup import render_markup

PAGE = "<!doctype html>\n"
ROUNDS = "{% set n = namespace(v=['xy']) %}{% for _ in range(64) %}"


def render(source, folder):
    return render_markup("grid", folder / "app.html.j2", PAGE + source, {"styles": "", "scripts": ""})


@pytest.mark.parametrize(
    "source",
    [
        "{{ 'x' * 10**10 }}",
        "{{ 10**10 * [1] }}",
        "{{ 9 ** (9 ** 9) }}",
        "{% for a in range(5000) %}{% for b in range(5000) %}{% endfor %}{% endfor %}",
        "{% set r = range(5000) %}{% set t %}{% for a in r %}" + "x" * 9000 + "{% endfor %}{% endset %}",
        "{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(60) }}",
        "{{ 'x'|center(10000000000) }}",
        "{{ ['x']|map('center', 10000000000)|list }}",
        "{{ 'x'.ljust(10**10) }}",
        "{{ '%9999999999d' % 1 }}",
        "{{ '%*d' % (10**10, 1) }}",
        "{{ '{:9999999999}'.format(1) }}",
        "{{ ('x' * 90000).replace('x', 'y' * 90000) }}",
        "{{ lipsum(10**8) }}",
        ROUNDS + "{% set n.v = n.v ~ n.v %}{% endfor %}",
        ROUNDS + "{% set n.v = [n.v, n.v] %}{% endfor %}{{ n.v }}",
    ],
    ids=lambda source: source[:40],
)
def test_markup_that_would_run_away_is_refused_with_its_line(source, tmp_path):
    with pytest.raises(DesignerError, match=r"app.html.j2:2: this (markup takes too|makes a value)"):
        render(source, tmp_path)


def test_ordinary_markup_is_not_hindered(tmp_path):
    source = """{% macro box(n) %}[{{ caller(n) }}]{% endmacro %}
    {%- for a, b in {'k': 1}.items() %}{% call(n) box(b) %}{{ a }}{{ n }}{{ loop.index }}{% endcall %}{% endfor %}
    {{- '%05d' % 1773144000 }} {{ '{:,}'.format(2**20) }} {{ '<' * 2 }} {{ 1234567.891|round(1) }}
    {{- range(3)|map('string')|join('-') }} {{ gone|default('none') }} {{ gone is defined }} {{ [1, 2][1:] }}"""
    shown = "[k11]1773144000 1,048,576 &lt;&lt; 1234567.90-1-2 none False [2]\n"
    assert render(source, tmp_path) == PAGE + shown
    assert len(render("{% block a %}" + "x" * 3_000_000 + "{% endblock %}", tmp_path)) > 3_000_000
