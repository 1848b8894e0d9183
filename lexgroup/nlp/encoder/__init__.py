"""Embed texts and words in context with a pretrained transformer encoder."""

from lexgroup.nlp.encoder.encoder import Encoder
from lexgroup.nlp.encoder.types import BIAS_DELTA_COUNT, NO_BIAS_DELTAS, LabelledTexts, TextSpan

__all__ = ["BIAS_DELTA_COUNT", "NO_BIAS_DELTAS", "Encoder", "LabelledTexts", "TextSpan"]
