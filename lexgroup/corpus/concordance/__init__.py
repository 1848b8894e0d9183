"""Named corpora, their full-text indexes, and keyword-in-context search."""
