"""Translation features. Two senses with the same translation are more likely one group."""

from collections.abc import Mapping, Sequence

import numpy as np

from lexgroup.nlp.suggest.arrays import FeatureMatrix
from lexgroup.nlp.suggest.features.sense_pair import get_pair_indices, subtract_row_means
from lexgroup.resources import Resources

Translations = Mapping[str, tuple[str, ...]]  # by language

# These wordnets give most senses of a word the same translations.
_EXCLUDED_LANGUAGES = frozenset(("arb", "fra", "ind", "slv", "zsm"))
# Additive smoothing: overlap in 2 of 2 languages counts less than in 10 of 10.
_SMOOTHING = 2
_FEATURE_NAMES = ("shared translations", "shared translations: above usual", "languages in common")


def get_translations(key: str, resources: Resources) -> Translations:
    words = resources.get_translations(key)
    return {language: words[language] for language in sorted(words.keys() - _EXCLUDED_LANGUAGES)}


def compute_translation_features(senses: Sequence[Translations]) -> FeatureMatrix:
    """Return each pair's translation overlap, averaged over the languages that cover both."""
    languages = sorted({language for sense in senses for language in sense})
    language_mask = np.array(
        [[language in sense for language in languages] for sense in senses], np.float32
    )
    columns: dict[tuple[str, str], int] = {}
    cells = [
        (row, columns.setdefault((language, word), len(columns)), len(words) ** -0.5)
        for row, sense in enumerate(senses)
        for language, words in sense.items()
        for word in words
    ]
    vectors = np.zeros((len(senses), len(columns)), np.float32)
    for row, column, weight in cells:
        vectors[row, column] = weight
    common_counts = language_mask @ language_mask.T
    overlap = np.sqrt(vectors @ vectors.T / (common_counts + _SMOOTHING))
    pairs = get_pair_indices(len(senses))
    return FeatureMatrix(
        _FEATURE_NAMES,
        np.c_[overlap[pairs], subtract_row_means(overlap), np.log1p(common_counts[pairs])],
    )
