"""The screen that steps through the conflicts between finals."""
