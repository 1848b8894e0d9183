"""The screen for reviewing the links of a final's groups."""
