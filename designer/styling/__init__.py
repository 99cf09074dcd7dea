"""From an inspected element to the small change in a file that restyles it."""
