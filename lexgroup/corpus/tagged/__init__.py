"""Sense-tagged corpora and sense groups: the training data for taggers and patterns."""
