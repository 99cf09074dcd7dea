"""Sizes past which input is refused. docs/reference/limits.md lists them for users."""

MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_UNPACKED_BYTES = 4 * MAX_FILE_BYTES
MAX_TOKENS = 50_000
MAX_JSON_DEPTH = 100
MAX_APPS = 1000
MIN_WIDTH = 120
MAX_WIDTH = 2560
MAX_WIDTHS = 12
