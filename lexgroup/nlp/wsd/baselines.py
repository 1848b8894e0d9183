"""Senseval's baselines, after Kilgarriff and Rosenzweig (2000)."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from lexgroup.nlp.wsd.classifier import Weights
from lexgroup.nlp.wsd.features import extract_bag_of_words
from lexgroup.nlp.wsd.training_set import ClassLabel, FloatArray, TrainingSet

# Scales a bias so that it only breaks ties.
TIE_BREAK_SCALE = 1e-6


def fit_random(dataset: TrainingSet) -> Weights:
    return Weights(np.zeros(len(dataset.labels)), pooling="random")


def fit_most_frequent(dataset: TrainingSet) -> Weights:
    return Weights(np.log(dataset.compute_prior()))


def fit_lesk_definition(dataset: TrainingSet) -> Weights:
    glosses = [_extract_gloss(label, examples=False) for label in dataset.labels]
    return _fit_overlap(dataset, glosses)


def fit_lesk(dataset: TrainingSet) -> Weights:
    return _fit_overlap(dataset, [_extract_gloss(label, examples=True) for label in dataset.labels])


def fit_lesk_corpus(dataset: TrainingSet) -> Weights:
    """Weight overlap by sense frequency. This matches the official baseline 9 times in 10."""
    glosses = [_extract_gloss(label, examples=True) for label in dataset.labels]
    contexts = [example.features for example in dataset.examples]
    return _fit_overlap(dataset, glosses, contexts, dataset.compute_prior())


def _extract_gloss(label: ClassLabel, *, examples: bool) -> list[str]:
    texts = (text for s in label.senses for text in (s.definition, *(s.examples * examples)))
    return extract_bag_of_words(" ".join(texts), keep_stop_words=True)


def _fit_overlap(
    dataset: TrainingSet,
    glosses: Sequence[Sequence[str]],
    contexts: Sequence[Sequence[str]] = (),
    prior: FloatArray | float = 1.0,
) -> Weights:
    """Score each label by the IDF of the words in its `glosses` and `contexts`."""
    documents = [*glosses, *contexts]
    label_mask = np.vstack([np.eye(len(glosses)), dataset.targets[: len(contexts)]]) > 0
    frequency = Counter(chain.from_iterable(documents))
    rows = {word: row for row, word in enumerate(frequency)}
    shared = np.zeros((len(rows), len(glosses)), dtype=bool)
    for document, labels in zip(documents, label_mask, strict=True):
        shared[[rows[word] for word in document]] |= labels
    idf = np.log((len(documents) + 1) / np.array(list(frequency.values())))
    order: FloatArray = np.arange(len(glosses), dtype=np.float64)
    bias = TIE_BREAK_SCALE * (np.log(prior) - order / 1000)
    return Weights(bias, list(rows), shared * idf[:, None] * prior)
