"""Utilities that every layer may use: errors, files, text and progress reporting."""
