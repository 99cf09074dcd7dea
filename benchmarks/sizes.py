"""What ours and the baselines show alike."""

WIDTHS = (280, 400, 600, 800)
# The window, the zoom at which its board holds all four panes, and the size of that board.
WINDOW, ZOOM, BOARD = (1600, 900), 0.5, (1120, 600)
SHOWN_WIDTHS = [width * ZOOM for width in WIDTHS]
PAGE_COLOUR = "#1a1d23"
