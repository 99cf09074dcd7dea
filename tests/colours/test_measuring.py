"""The ratio that is measured for text, against one worked out by hand from the colours that must result."""

import pytest

from designer.theme.colour import contrast_ratio, parse_colour
from tests.colours.pages import worst_ratios, write_page

FILL = "position:absolute;inset:0"
WASH = "background:linear-gradient(#fff,#fff)"
# Each case is its markup, where ID stands for its id, and then the text and the backdrop as they are seen.
SEEN = {
    "alpha": ('<p ID style="color:rgb(0 0 0/.4)">Text</p>', "#999", "#fff"),
    "group-opacity": ('<p ID style="background:red;opacity:.5">Text</p>', "#808080", "#ff8080"),
    "nested-opacity": (
        '<div style="background:#000"><div style="opacity:.5"><p ID style="color:#fff;opacity:.8">Text</p></div></div>',
        "#666",
        "#000",
    ),
    "tints": (
        '<div style="background:#00f"><p ID style="background:#fff8;color:#111">Text</p></div>',
        "#111",
        "#88f",
    ),
    "oklch": ('<p ID style="color:oklch(0.7 0 0)">Text</p>', "#9e9e9e", "#fff"),
    "color-mix": ('<p ID style="color:color-mix(in srgb,#f00 40%,transparent)">Text</p>', "#f99", "#fff"),
    "wide-gamut": ('<p ID style="color:color(display-p3 0 1 0)">Text</p>', "#0f0", "#fff"),
    "fill-colour": ('<p ID style="-webkit-text-fill-color:#abc">Text</p>', "#abc", "#fff"),
    "gradient": (
        '<p ID style="color:#fff;background:linear-gradient(90deg,#000 30px,#ccc 30px)">A longer text</p>',
        "#fff",
        "#ccc",
    ),
    "gradient-text": (
        '<p ID style="background:linear-gradient(90deg,#000 30px,#bbb 30px) text;color:#0000">A longer text</p>',
        "#bbb",
        "#fff",
    ),
    "filter": ('<p ID style="color:#333;background:#222;filter:invert(1)">Text</p>', "#ccc", "#ddd"),
    "blend": (
        '<div style="background:#888"><p ID style="color:#fff;mix-blend-mode:difference">Text</p></div>',
        "#777",
        "#888",
    ),
    "inset-shadow": ('<p ID style="box-shadow:inset 0 0 0 99px #444">Text</p>', "#000", "#444"),
    "sibling-below": (
        f'<div style="{FILL};background:#345"></div><p ID style="position:relative">Text</p>',
        "#000",
        "#345",
    ),
    "pseudo-below": (
        f'<style>#pseudo-below::before{{content:"";{FILL};z-index:-1;background:#543}}</style>'
        '<p ID style="position:relative;z-index:0">Text</p>',
        "#000",
        "#543",
    ),
    "veil-above": (
        f'<p ID>Text</p><div style="{FILL};background:#fffa;pointer-events:none"></div>',
        "#aaa",
        "#fff",
    ),
    "runs-off-its-box": (
        '<p ID style="width:30px;white-space:nowrap;background:#000;color:#eee">A longer text</p>',
        "#eee",
        "#fff",
    ),
    "vanishes-in-part": (
        '<p ID style="width:30px;white-space:nowrap;background:#000;color:#fff">A longer text</p>',
        "#fff",
        "#fff",
    ),
    "rotated": (f'<p ID style="{WASH};color:#8a8a8a;rotate:180deg">Text</p>', "#8a8a8a", "#fff"),
    "shadow-dom": (
        "<div ID><template shadowrootmode=open><b style=color:#8b8b8b>Text</b></template></div>",
        "#8b8b8b",
        "#fff",
    ),
    "closed-shadow-dom": (
        "<div ID></div><script>document.currentScript.previousSibling.attachShadow({mode:'closed'})"
        ".innerHTML='<b style=color:#a2a2a2>Text</b>'</script>",
        "#a2a2a2",
        "#fff",
    ),
    "slotted": (
        f'<div ID><template shadowrootmode=open><p style="{WASH};color:#8c8c8c"><slot></slot></p></template>Text</div>',
        "#8c8c8c",
        "#fff",
    ),
    "svg-label": (
        '<svg height=30><rect width=99 height=30 fill="#4a8"/><text ID y=20 fill="#fff">Text</text></svg>',
        "#fff",
        "#4a8",
    ),
    "svg-opacity": ('<svg height=30><text ID y=20 fill-opacity=".2">Text</text></svg>', "#ccc", "#fff"),
    "placeholder": (
        "<style>#placeholder::placeholder{color:#bcd}</style><input ID placeholder=Text>",
        "#bcd",
        "#fff",
    ),
    "placeholder-on-image": (
        f'<style>#placeholder-on-image::placeholder{{color:#cde}}</style><input ID placeholder=Text style="{WASH}">',
        "#cde",
        "#fff",
    ),
    "value": ('<input ID value=Text style="color:#8d8d8d">', "#8d8d8d", "#fff"),
    "select": (f'<select ID style="color:#8e8e8e;{WASH}"><option>Text</select>', "#8e8e8e", "#fff"),
    "generated": (
        '<style>#generated::after{content:"Text";color:#8f8f8f}</style><p ID></p>',
        "#8f8f8f",
        "#fff",
    ),
    "generated-on-image": (
        f'<style>#generated-on-image::after{{content:"Text";color:#909090}}</style><p ID style="{WASH}">Own</p>',
        "#909090",
        "#fff",
    ),
    "marker": ("<style>#marker::marker{color:#919191}</style><ol><li ID>Text</ol>", "#919191", "#fff"),
    "hover": (
        "<style>#hover{transition:2s}#hover:hover{color:#929292}</style><p ID>Text</p>",
        "#929292",
        "#fff",
    ),
    "hover-of-row": (
        "<style>.row{&:hover{background:#555}}</style><div class=row><p>Text</p></div>"
        "<div class=row><p ID style=color:#444>Text</p></div>",
        "#444",
        "#555",
    ),
    "hover-in-media": (
        r"<style>@media (hover:hover){.hover\:pale:hover{color:#939393}}</style><p ID class=hover:pale>Text</p>",
        "#939393",
        "#fff",
    ),
    "hover-to-gradient": (
        "<style>#hover-to-gradient:hover{background:linear-gradient(#246,#246)}</style><p ID>Text</p>",
        "#000",
        "#246",
    ),
    "hover-by-property": (
        "<style>.pick:hover{color:var(--picked)}#hover-by-property{--picked:#a1a1a1}</style>"
        "<p class=pick style=--picked:#000>Text</p><p ID class=pick>Text</p>",
        "#a1a1a1",
        "#fff",
    ),
    "on-a-small-picture": (
        '<p ID style="background:linear-gradient(#357,#357) 10px 0/30px 100% no-repeat">A longer text</p>',
        "#000",
        "#357",
    ),
    "on-a-ring": (
        '<svg height=90><circle cx=45 cy=45 r=30 fill=none stroke="#468" stroke-width=28 />'
        "<text ID x=5 y=50>A longer text</text></svg>",
        "#000",
        "#468",
    ),
    "tooltip": (
        "<style>.tip{display:none;color:#949494}.has:hover+.tip{display:block}</style>"
        "<p class=has>Text</p><p ID class=tip>Tip</p>",
        "#949494",
        "#fff",
    ),
    "focus": ("<style>#focus:focus-visible{color:#959595}</style><a ID href=#>Text</a>", "#959595", "#fff"),
    "focus-within": (
        "<style>.field:focus-within b{color:#969696}</style><div class=field><b ID>Text</b><input></div>",
        "#969696",
        "#fff",
    ),
    "fades-in": (
        "<style>@keyframes in{from{opacity:0}}</style>"
        '<p ID style="color:#979797;animation:in 60s 9s both">Text</p>',
        "#979797",
        "#fff",
    ),
    "pulses": (
        '<style>@keyframes out{to{opacity:0}}</style><p ID style="color:#989898;animation:out .1s infinite">Text</p>',
        "#989898",
        "#fff",
    ),
    "in-scroller": (
        '<div style="height:40px;overflow:auto;background:#eee"><p ID style="margin-top:900px;color:#999">Text</div>',
        "#999",
        "#eee",
    ),
    "on-image-in-scroller": (
        '<div style="height:40px;overflow:auto;scroll-behavior:smooth">'
        f'<p ID style="margin:900px;width:50px;color:#9a9a9a;{WASH}">Text</div>',
        "#9a9a9a",
        "#fff",
    ),
    "below-the-fold": (f'<p ID style="margin-top:4000px;color:#9b9b9b;{WASH}">Text</p>', "#9b9b9b", "#fff"),
    "below-the-frame": (f'<p ID style="margin-top:20000px;color:#9c9c9c;{WASH}">Text</p>', "#9c9c9c", "#fff"),
}
EXEMPT = {
    "not-displayed": "<p ID hidden>Text</p>",
    "not-visible": '<p ID style="visibility:hidden">Text</p>',
    "no-opacity": '<div style="opacity:0"><p ID>Text</p></div>',
    "transparent": '<p ID style="color:transparent">Text</p>',
    "for-screen-readers": '<p ID style="position:absolute;width:1px;height:1px;overflow:hidden">Text</p>',
    "clipped-by-path": '<p ID style="clip-path:inset(50%)">Text</p>',
    "off-the-page": '<p ID style="position:absolute;left:-9999px">Text</p>',
    "collapsed": '<div style="height:0;overflow:hidden"><p ID>Text</p></div>',
    "closed-details": "<details><summary></summary><p ID>Text</p></details>",
    "covered": f'<p ID>Text</p><div style="{FILL};background:#eee"></div>',
    "disabled": "<button ID disabled>Text</button>",
    "disabled-label": "<label ID for=off>Text</label><input id=off disabled>",
    "inert": "<div inert><p ID>Text</p></div>",
    "symbols": "<p ID>· — ·</p>",
    "icon-letter": "<button ID aria-label=Close>X</button>",
}


def page_of(cases, wrapper=""):
    sections = (markup.replace(" ID", f" id={name}") for name, markup in cases.items())
    return "".join(f'<section style="position:relative;{wrapper}">{markup}</section>' for markup in sections)


@pytest.fixture(scope="module")
def ratios(browser, tmp_path_factory):
    # Each exempt case has a colour of its own, so that none can hide in another's reading.
    exempt = {
        name: f'<div style="color:rgb({number} 1 1)">{markup}</div>'
        for number, (name, markup) in enumerate(EXEMPT.items())
    }
    body = page_of(exempt | {name: case[0] for name, case in SEEN.items()})
    return worst_ratios(browser, write_page(tmp_path_factory.mktemp("cases"), body))


@pytest.mark.parametrize("name", SEEN)
def test_text_is_measured_as_it_is_seen(ratios, name):
    _, text, backdrop = SEEN[name]
    assert ratios[name] == pytest.approx(contrast_ratio(parse_colour(text), parse_colour(backdrop)), abs=0.04)


@pytest.mark.parametrize("name", EXEMPT)
def test_hidden_and_inactive_text_is_left_out(ratios, name):
    assert name not in ratios


def test_styles_and_pixels_agree_on_flat_colour(browser, tmp_path):
    """A filter that changes nothing sends every case to the camera."""
    cases = {
        f"case{number}": f'<div style="background:hsl({number * 47} 60% {15 + number * 3}%/.9);opacity:{opacity}">'
        f'<p ID style="color:hsl({number * 101} 70% {95 - number * 4}%/{alpha});font:{weight} {size}px {font}">'
        "Illicit 1,700 jobs</p></div>"
        for number in range(24)
        for opacity, alpha in [((1, 0.7)[number % 2], (1, 1, 0.6)[number % 3])]
        for weight, size in [((100, 400, 700)[number % 3], (9, 11, 14, 40)[number % 4])]
        for font in [("serif", "sans-serif", "monospace", "system-ui", "serif")[number % 5]]
    }
    flat = worst_ratios(browser, write_page(tmp_path, page_of(cases)))
    pictured = worst_ratios(browser, write_page(tmp_path, page_of(cases, "filter:brightness(1)")))
    assert len(flat) == len(cases)
    assert pictured == pytest.approx(flat, rel=0.03)


@pytest.mark.parametrize(
    "modal",
    [
        "<dialog id=modal style=color:#999>Text</dialog><script>modal.showModal()</script>",
        '<div style="position:fixed;inset:0;background:#000c">'
        '<div id=modal role=dialog aria-modal=true style="background:#fff;color:#999">Text</div></div>',
    ],
)
def test_a_modal_is_judged_and_the_rows_that_it_dims_are_not(browser, tmp_path, modal):
    assert worst_ratios(browser, write_page(tmp_path, "<p>Row</p>" * 50 + modal)) == {"modal": 2.84}


@pytest.mark.parametrize(
    ("style", "scheme", "text", "backdrop"),
    [
        ("", "dark", "#000", "#1a1d23"),
        ("@media (prefers-color-scheme:dark){p{color:#ddd}}", "dark", "#ddd", "#1a1d23"),
        (":root{color-scheme:light dark}", "dark", "#fff", "#1a1d23"),
        # The engine gives a dark page in a light host a backdrop of its own.
        (":root{color-scheme:dark}", "light", "#fff", "#121212"),
    ],
)
def test_a_transparent_page_is_seen_on_what_is_really_behind_it(
    browser, tmp_path, style, scheme, text, backdrop
):
    path = write_page(tmp_path, f"<style>{style}</style><p id=text>Text</p>")
    expected = contrast_ratio(parse_colour(text), parse_colour(backdrop))
    assert worst_ratios(browser, path, scheme=scheme) == {"text": expected}


def test_a_hover_that_was_tried_in_one_cell_is_reported_in_all_that_have_it(findings, tmp_path):
    style = "a{color:#000} a:hover{color:#aaa} @media (width>700px){a:hover{color:#111}}"
    [found] = findings(
        write_page(tmp_path, f"<style>{style}</style><a>Text</a>"), "contrast", widths=[300, 500, 800]
    )
    assert (found.data["state"], [cell.width for cell in found.where]) == ("hover", [300, 500])


@pytest.mark.parametrize(("toast_top", "expected"), [(20, []), (200, ["#field"])])
def test_a_field_under_a_toast_is_not_measured_against_it(findings, tmp_path, toast_top, expected):
    style = f"""body {{ background: linear-gradient(#fff, #fefefe) }}
      input {{ position: absolute; top: 30px; left: 30px; border: 2px solid #eee; outline-color: #eee }}
      input:focus {{ outline: 2px solid #eee }}
      div {{ position: absolute; top: {toast_top}px; left: 0; width: 400px; height: 50px; background: #ddd }}"""
    page = write_page(tmp_path, f"<style>{style}</style><input id=field aria-label=Note><div></div>")
    assert sorted({found.selector for found in findings(page, "non-text-contrast")}) == expected
