"""Locate, read and safely write a project's files."""
