"""Points at things in a pane with the real pointer."""

import json

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

_LEFT = Qt.MouseButton.LeftButton


def style_of(driver, selector, name):
    """The values that all panes have."""
    code = f"return app.getComputedStyle(app.document.querySelector({json.dumps(selector)})).{name}"
    return {driver.in_pane(code, key) for key in list(driver.board.panes)}


def _point_at(driver, selector, key):
    driver.settle()
    if not driver.workspace.inspection.picking:
        driver.workspace.inspection.set_picking(True)
    driver.until(lambda: driver.in_pane("return !!document.querySelector('.shield:not([hidden])')", key))
    driver.until(lambda: driver.in_pane(f"return !!app.document.querySelector({json.dumps(selector)})", key))
    x, y = driver.in_pane(
        f"""app.document.getAnimations().forEach((one) => one.cancel());
        const box = app.document.querySelector({json.dumps(selector)}).getBoundingClientRect();
        return [box.left + Math.min(box.width / 2, 24), box.top + box.height / 2]""",
        key,
    )
    left, top, width = driver.on_board(
        f"""const panes = [...document.querySelectorAll('.pane:not([hidden]) .frame')];
        const box = panes[{list(driver.board.panes).index(key)}].getBoundingClientRect();
        return [box.left, box.top, box.width]"""
    )
    scale = width / driver.board.panes[key].scene.cell.width
    return QPoint(round(left + x * scale), round(top + y * scale))


def pick(driver, selector, key):
    """Returns the Element tab, once it shows what was clicked."""
    page, inspection = driver.window.show_page("Element"), driver.workspace.inspection
    inspection.select("")

    def picked():
        if inspection.element:
            return True
        # The engine finds the frame under the pointer from its last paint, so an early click can miss.
        QTest.mouseClick(driver.board.view.focusProxy(), _LEFT, pos=_point_at(driver, selector, key))
        return False

    driver.until(picked)
    return page


def rewrite(driver, selector, key, text):
    target = driver.board.view.focusProxy()
    driver.window.activateWindow()

    def opened():
        if driver.in_pane("return document.activeElement.className === 'rewrite'", key):
            return True
        place = target.mapTo(driver.window, _point_at(driver, selector, key))
        QTest.mouseDClick(driver.window.windowHandle(), _LEFT, pos=place)
        return False

    driver.until(opened)
    QTest.keyClicks(target, text)
    QTest.keyClick(target, Qt.Key.Key_Return)
