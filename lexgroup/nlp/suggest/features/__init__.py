"""Feature extraction for the suggestion model."""
