"""Corpus readers, dependency parsing, Senseval scoring and annotation trials."""
