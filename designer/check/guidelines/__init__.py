"""What the directories of Claude and ChatGPT ask of an app."""
