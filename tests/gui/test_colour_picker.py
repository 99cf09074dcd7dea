import pytest
from PySide6.QtCore import QPoint, Qt

from designer.gui.controls.colour_picker import ColourPicker
from designer.theme.colour import WHITE, Colour, contrast_ratio, parse_colour
from designer.theme.needs import on_surfaces


@pytest.fixture
def picker(qtbot):
    made = ColourPicker(parse_colour("#ff6d5a"), on_surfaces([(WHITE, 4.5)]))
    qtbot.addWidget(made)
    made.show()
    made.heard = []
    made.moved.connect(lambda colour: made.heard.append("moved"))
    made.done.connect(made.heard.append)
    return made


def test_a_drag_moves_many_times_and_is_done_once(picker, qtbot):
    qtbot.mousePress(picker.field, Qt.MouseButton.LeftButton, pos=QPoint(100, 10))
    assert picker.verdict.text() == "Needs 4.5"
    qtbot.mouseMove(picker.field, QPoint(100, 120))
    qtbot.mouseRelease(picker.field, Qt.MouseButton.LeftButton, pos=QPoint(100, 120))
    assert picker.heard == ["moved", "moved", picker.colour]
    assert picker.verdict.text() == "Passes 4.5"


def test_the_line_is_drawn_where_passing_begins(picker):
    picture = picker.field.grab().toImage()
    line = next(y for y in range(20, 140) if picture.pixelColor(120, y).name() == "#ffffff")
    above, below = (
        [contrast_ratio(parse_colour(picture.pixelColor(x, y).name()), WHITE) for x in range(117, 124)]
        for y in (line - 5, line + 5)
    )
    assert sorted(above)[3] < 4.5 < sorted(below)[3]


def test_hex_oklch_alpha_and_nearest_by_keyboard(picker, qtbot):
    for field, text in ((picker.hex, "not a colour"), (picker.hex, "3366cc"), (picker.alpha, "50")):
        field.selectAll()
        qtbot.keyClicks(field, text)
        qtbot.keyClick(field, Qt.Key.Key_Tab if field is picker.alpha else Qt.Key.Key_Enter)
        picker.alpha.interpretText()
    assert picker.heard[1::2] == [Colour(0x33, 0x66, 0xCC), Colour(0x33, 0x66, 0xCC, 0.5)]
    picker.alpha.setValue(100)
    picker.oklch[0].setValue(80)
    assert picker.colour.luminance > 0.45
    qtbot.keyClick(picker.mend, Qt.Key.Key_Space)
    assert 4.5 <= contrast_ratio(picker.colour, WHITE) < 4.6
    before = picker.colour
    qtbot.keyClick(picker.field, Qt.Key.Key_Down)
    assert picker.heard[-1].luminance < before.luminance
