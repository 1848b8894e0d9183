"""The screen for ruling on a round's disputes and describing its final groups."""
