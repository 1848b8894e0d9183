"""The suggestion model: four networks, whose outputs are features of one another."""

from dataclasses import dataclass

import numpy as np

from lexgroup.nlp.encoder import NO_BIAS_DELTAS
from lexgroup.nlp.suggest.arrays import Array, FeatureMatrix, apply_sigmoid, join_features
from lexgroup.nlp.suggest.encoder_embeddings import TUNED_VIEWS
from lexgroup.nlp.suggest.features import sense_pair, sense_target
from lexgroup.nlp.suggest.features.extractor import EntryFeatures
from lexgroup.nlp.suggest.features.group_target import LinkFeatures
from lexgroup.nlp.suggest.network import FeedForwardNetwork

NETWORK_NAMES = ("fit", "pair", "context", "link")


@dataclass(frozen=True)
class SuggestionModel:
    """The network fields are named after their keys in `suggest*.json`."""

    fit: FeedForwardNetwork  # scores a sense against a roleset, class or frame
    pair: FeedForwardNetwork  # scores a sense pair as belonging to one group
    context: FeedForwardNetwork  # rescores a sense pair, given the entry's other pair scores
    link: FeedForwardNetwork  # scores a link from a group to a target
    encoder: str
    bias_deltas: Array  # encoder fine-tuning, used by `pair` only
    credit: str = ""

    @classmethod
    def create_untrained(cls, encoder: str = "") -> "SuggestionModel":
        """Return an empty model, for training without the bundled parameters."""
        empty = FeedForwardNetwork((), np.zeros((0, 0)), np.zeros(0), np.zeros(0), 0.0)
        return cls(empty, empty, empty, empty, encoder, NO_BIAS_DELTAS)

    def predict_pair_logits(self, features: EntryFeatures) -> Array:
        """Return the same-group logit of each sense pair, in the order of `get_pair_indices`."""
        if len(features.keys) < 2:
            return np.zeros(0)
        return self.context.predict_logits(self.compute_context_features(features))

    def predict_link_probabilities(self, link_features: LinkFeatures) -> Array:
        """Return a groups × candidates matrix of link probabilities, 0 outside `candidate_mask`."""
        fit_logits = self.fit.predict_logits(link_features.entry_features.fit_features)
        logits = self.link.predict_logits(link_features.build_matrix(fit_logits))
        probabilities: Array = apply_sigmoid(logits) * link_features.candidate_mask
        return probabilities

    def compute_pair_features(self, features: EntryFeatures) -> FeatureMatrix:
        """Return the input of the `pair` network, with one row per sense pair."""
        probabilities = np.zeros((len(features.keys), 0))
        if features.candidates:
            fit_logits = self.fit.predict_logits(features.fit_features)
            probabilities = apply_sigmoid(fit_logits) * features.lemma_mask
        matrices = [
            features.pair_features,
            sense_target.compute_agreement(probabilities, features.candidates),
        ]
        if features.embedding_cache:
            tuned = features.embedding_cache.embed_tuned(features.profiles, self.bias_deltas)
            matrices.append(sense_pair.compute_cosine_features(TUNED_VIEWS, tuned))
        return join_features(*matrices)

    def compute_context_features(self, features: EntryFeatures) -> FeatureMatrix:
        """Return the input of the `context` network, with one row per sense pair."""
        logits = self.pair.predict_logits(self.compute_pair_features(features))
        return sense_pair.compute_context_features(logits, len(features.keys))
