"""The work queue screen, which lists each entry's status and opens the other screens."""
