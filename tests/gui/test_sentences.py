import pytest

from designer.check.findings import Finding
from designer.gui.checking.sentences import sentence_for

FAINT = {"ratio": 2.5, "required": 4.5, "scheme": "light", "kind": "text", "text": "Paid", "state": None}


@pytest.mark.parametrize(
    ("rule", "selector", "data", "sentence"),
    [
        (
            "contrast",
            "td > span.badge",
            FAINT,
            "The badge “Paid” is hard to read in the light scheme (2.50 : 1, needs 4.5).",
        ),
        (
            "overflow",
            "main > table:nth-child(2)",
            {"overflow": 31},
            "A table is up to 31 px too wide, so the app scrolls sideways.",
        ),
        ("junk-text", "#total", {"junk": "NaN"}, "An element shows “NaN”, which is not in the data."),
        ("contrast", "p", {}, "As the rule put it"),
    ],
)
def test_a_finding_is_said_of_its_element(rule, selector, data, sentence):
    assert sentence_for(Finding(rule, "error", "app", "As the rule put it", selector, (), data)) == sentence
