"""Commit, pull and push a project's files through git, merging them by meaning."""
