"""The window. Panels talk to the workspace, never to each other."""
