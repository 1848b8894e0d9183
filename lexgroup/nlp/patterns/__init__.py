"""Patterns, after Popescu: the semantic types in a verb's slots that select a group."""
