"""Annotation trials: sample instances, tag them blind, and measure inter-annotator agreement."""
