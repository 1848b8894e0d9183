"""A feed-forward network with one hidden layer and named input features."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexgroup.nlp.suggest.arrays import Array, FeatureMatrix
from lexgroup.util.errors import LexgroupError


@dataclass(frozen=True)
class FeedForwardNetwork:
    feature_names: tuple[str, ...]
    weights: Array  # shape (features, hidden units)
    biases: Array
    output_weights: Array
    output_bias: float

    def predict_logits(self, matrix: FeatureMatrix) -> Array:
        hidden = np.maximum(self._select_inputs(matrix) @ self.weights + self.biases, 0)
        logits: Array = hidden @ self.output_weights + self.output_bias
        return logits

    def _select_inputs(self, matrix: FeatureMatrix) -> Array:
        """Select columns of `matrix` by name. A saved model may omit or reorder features."""
        if matrix.names == self.feature_names:
            return matrix.values
        columns = {name: index for index, name in enumerate(matrix.names)}
        if not (self.feature_names and columns.keys() >= set(self.feature_names)):
            raise LexgroupError(
                "This model was trained on features that this lexgroup does not extract. "
                "Run `lexgroup suggest --train` again."
            )
        return matrix.values[..., [columns[name] for name in self.feature_names]]


class SampleSet(NamedTuple):
    """Feature rows with binary labels and sample weights."""

    features: FeatureMatrix
    labels: Array
    weights: Array


class Hyperparameters(NamedTuple):
    hidden_size: int
    ensemble_size: int  # networks trained independently, then averaged into one
    l2_penalty: float
    step_count: int


_BATCH_SIZE = 256
_MAX_EPOCHS = 30
_RATE_SCHEDULE = (4e-3, 4e-3, 1e-3, 2e-4)


def fit_network(sample_sets: Sequence[SampleSet], config: Hyperparameters) -> FeedForwardNetwork:
    """Train an ensemble on `sample_sets`, and merge it into one network over raw features."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    values = np.concatenate([samples.features.values for samples in sample_sets], dtype=np.float32)
    labels = np.concatenate([samples.labels for samples in sample_sets])
    weights = np.concatenate([samples.weights for samples in sample_sets])
    mean, std = values.mean(0), np.maximum(values.std(0), 0.02)
    values -= mean
    values /= std
    # Limit the epochs, so that a small training set is not overfitted.
    sample_limit = max(len(values) * _MAX_EPOCHS, 200 * _BATCH_SIZE)
    stage_size = min(config.step_count * _BATCH_SIZE, sample_limit) // len(_RATE_SCHEDULE)
    members = []
    for seed in range(config.ensemble_size):
        member = MLPClassifier(
            [config.hidden_size],
            alpha=config.l2_penalty,
            batch_size=_BATCH_SIZE,
            shuffle=False,
            random_state=seed,
        )
        rng = np.random.default_rng(seed)
        # Sample rows by weight, with a stepwise learning rate decay.
        for rate in _RATE_SCHEDULE:
            rows = rng.choice(len(values), stage_size, p=weights / weights.sum())
            member.set_params(learning_rate_init=rate, max_iter=1, warm_start=True)
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                member.fit(values[rows], labels[rows])
        members.append(member)
    input_weights = np.concatenate([m.coefs_[0] for m in members], 1) / std[:, None]
    return FeedForwardNetwork(
        sample_sets[0].features.names,
        input_weights,
        np.concatenate([m.intercepts_[0] for m in members]) - mean @ input_weights,
        np.concatenate([m.coefs_[1][:, 0] for m in members]) / len(members),
        float(np.mean([m.intercepts_[1] for m in members])),
    )
