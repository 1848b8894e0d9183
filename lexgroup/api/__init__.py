"""Public functions that need no project."""
