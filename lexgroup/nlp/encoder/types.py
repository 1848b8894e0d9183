"""Input and output types of the encoder."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
# (text, gold cluster label) pairs for one entry.
LabelledTexts = tuple[tuple[str, int], ...]
NO_BIAS_DELTAS = np.zeros((0, 0), np.float32)
# Two for each of the top three layers. Tuning more parameters gave little improvement.
BIAS_DELTA_COUNT = 6


class TextSpan(NamedTuple):
    """The word `text[start:end]` in its context. An empty span stands for all of `text`."""

    text: str
    start: int
    end: int
