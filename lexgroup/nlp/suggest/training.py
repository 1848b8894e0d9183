"""Train the suggestion networks on a project's finals and links."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from lexgroup.nlp.suggest.arrays import Array, FeatureMatrix
from lexgroup.nlp.suggest.encoder_embeddings import format_sense_text
from lexgroup.nlp.suggest.labelled_entries import LabelledEntry
from lexgroup.nlp.suggest.model import NETWORK_NAMES, SuggestionModel
from lexgroup.nlp.suggest.network import Hyperparameters, SampleSet, fit_network
from lexgroup.nlp.suggest.parameters import DECIMAL_COUNT
from lexgroup.util.errors import WorkflowError
from lexgroup.util.progress import Progress, ignore_progress

HYPERPARAMETERS = {
    "fit": Hyperparameters(hidden_size=6, ensemble_size=2, l2_penalty=1.0, step_count=1200),
    "pair": Hyperparameters(hidden_size=6, ensemble_size=5, l2_penalty=6.0, step_count=2400),
    "context": Hyperparameters(hidden_size=8, ensemble_size=3, l2_penalty=0.1, step_count=1200),
    "link": Hyperparameters(hidden_size=6, ensemble_size=2, l2_penalty=1.0, step_count=800),
}
# Minimum training entries per network. `context` has few weights, and learns the project's
# preferred granularity.
MIN_ENTRY_COUNTS = {"fit": 300, "pair": 300, "context": 10, "link": 300}


def train_model(
    entries: Sequence[LabelledEntry],
    initial_model: SuggestionModel,
    progress: Progress = ignore_progress,
    network_names: Sequence[str] = NETWORK_NAMES,
) -> tuple[SuggestionModel, tuple[str, ...]]:
    """Retrain from scratch each of `network_names` for which `entries` has enough data.

    Return the model and the names of the retrained networks. The others are copied from
    `initial_model`.
    """
    model, retrained = initial_model, []
    for name in network_names:
        usable = [labelled for labelled in entries if _has_labels(labelled, name)]
        if len({labelled.final.entry for labelled in usable}) >= MIN_ENTRY_COUNTS[name]:
            # New bias deltas are kept only if the `pair` network is retrained on them.
            should_tune = name == "pair" and model.encoder
            tuned = replace(model, bias_deltas=_train_bias_deltas(usable)) if should_tune else model
            tracked = progress(usable, f"Training the {name} network")
            build = _SAMPLE_BUILDERS[name]
            sample_sets = [samples for item in tracked for samples in build(item, tuned)]
            if len({*np.concatenate([samples.labels for samples in sample_sets]).tolist()}) == 2:
                model = replace(tuned, **{name: fit_network(sample_sets, HYPERPARAMETERS[name])})  # type: ignore[arg-type]
                retrained.append(name)
    if not retrained:
        raise WorkflowError(
            "There is too little training data. Training needs the finals of "
            f"{MIN_ENTRY_COUNTS['context']} entries, with both grouped and separated sense pairs."
        )
    return model, tuple(retrained)


def _has_labels(labelled: LabelledEntry, network: str) -> bool:
    if network in ("pair", "context"):
        return bool(labelled.pair_labels[1].any())
    return bool(
        labelled.final_features.keys and labelled.final.groups and labelled.link_labels[1].any()
    )


def _train_bias_deltas(entries: Sequence[LabelledEntry]) -> Array:
    """Fine-tune the encoder on `entries`, using one resource variant of each."""
    unique_entries = {item.final.entry: item for item in entries}.values()
    cache = entries[0].extractor.embedding_cache
    assert cache
    datasets = [item.labelled_texts for item in unique_entries]
    # Round as `save_model` does, so that training and inference use identical embeddings.
    bias_deltas = cache.encoder.train_bias_deltas(datasets).round(DECIMAL_COUNT)
    profiles = (profile for item in unique_entries for profile in item.lemma_features.profiles)
    cache.fetch(map(format_sense_text, profiles), bias_deltas)
    return bias_deltas


def _select_samples(matrix: FeatureMatrix, labels: Array, mask: Array, weight: float) -> SampleSet:
    rows = matrix.values[mask].astype(np.float16)
    return SampleSet(FeatureMatrix(matrix.names, rows), labels[mask], np.full(len(rows), weight))


def _iter_fit_samples(labelled: LabelledEntry, model: SuggestionModel) -> Iterator[SampleSet]:
    """Label each sense with the targets that its group is linked to."""
    (link_labels, annotated), features = labelled.link_labels, labelled.final_features
    membership = labelled.link_features.membership.T
    mask = features.lemma_mask & annotated & membership.any(1, keepdims=True)
    weight = labelled.weight * mask.size**-0.3
    yield _select_samples(features.fit_features, membership @ link_labels, mask, weight)


def _iter_link_samples(labelled: LabelledEntry, model: SuggestionModel) -> Iterator[SampleSet]:
    link_labels, annotated = labelled.link_labels
    logits = model.fit.predict_logits(labelled.final_features.fit_features)
    mask = labelled.link_features.candidate_mask & annotated
    for features, factor in ((labelled.link_features, 1.0), (labelled.ablated_link_features, 0.4)):
        weight = labelled.weight * factor * mask.size**-0.2
        yield _select_samples(features.build_matrix(logits), link_labels, mask, weight)


def _iter_pair_samples(labelled: LabelledEntry, model: SuggestionModel) -> Iterator[SampleSet]:
    yield _select_pair_samples(labelled, model.compute_pair_features(labelled.lemma_features))


def _iter_context_samples(labelled: LabelledEntry, model: SuggestionModel) -> Iterator[SampleSet]:
    yield _select_pair_samples(labelled, model.compute_context_features(labelled.lemma_features))


def _select_pair_samples(labelled: LabelledEntry, matrix: FeatureMatrix) -> SampleSet:
    # Pairs grow quadratically with the sense count, so large entries are down-weighted.
    weight = labelled.weight * len(labelled.lemma_features.keys) ** -0.4
    return _select_samples(matrix, *labelled.pair_labels, weight)


_SAMPLE_BUILDERS = {
    "fit": _iter_fit_samples,
    "pair": _iter_pair_samples,
    "context": _iter_context_samples,
    "link": _iter_link_samples,
}
