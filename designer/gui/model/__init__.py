"""What is open in the window and how it changes. Panels show these and hold no state of their own."""
