"""Dependency parses, from spaCy or CoNLL-U, and the argument slots of a verb."""

from lexgroup.corpus.parsing.parser import Parser
from lexgroup.corpus.parsing.record import ROOT, Parse
from lexgroup.corpus.parsing.slots import Filler, Slots, extract_slots

__all__ = ["ROOT", "Filler", "Parse", "Parser", "Slots", "extract_slots"]
