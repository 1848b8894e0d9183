"""Sentence-encoder embeddings of senses and link targets."""

from collections.abc import Iterable, Sequence

import numpy as np

from lexgroup.nlp.encoder import NO_BIAS_DELTAS, Encoder
from lexgroup.nlp.suggest.arrays import Array, normalize_l2
from lexgroup.nlp.suggest.features.profiles import SenseProfile
from lexgroup.resources.records import Synset
from lexgroup.util.progress import Progress

ENCODER_VIEWS = tuple(
    f"encoded {view}"
    for view in ("in full", "gloss", "definition", "examples", "above", "around", "whole")
)
TUNED_VIEWS = ("tuned encoding",)


class EmbeddingCache:
    """In-memory cache of text embeddings, so that many entries can be encoded in one batch."""

    def __init__(self, name: str, progress: Progress) -> None:
        self.encoder = Encoder(name, progress)
        self._caches: dict[bytes, dict[str, Array]] = {}

    def fetch(self, texts: Iterable[str], bias_deltas: Array = NO_BIAS_DELTAS) -> dict[str, Array]:
        """Encode any uncached `texts`, and return all embeddings cached for `bias_deltas`."""
        cache = self._caches.setdefault(bias_deltas.tobytes(), {})
        if missing := sorted({*texts, ""} - cache.keys()):
            vectors = self.encoder.encode_texts(missing, bias_deltas).astype(np.float16)
            cache.update(zip(missing, vectors, strict=True))
            cache[""] = np.zeros_like(cache[""])
        return cache

    def embed_views(
        self, rows: Sequence[Sequence[Sequence[str]]], bias_deltas: Array = NO_BIAS_DELTAS
    ) -> Array:
        """Return the normalized mean embedding of the texts of each view of each of `rows`."""
        cache = self.fetch((text for row in rows for view in row for text in view), bias_deltas)
        sums = [
            [np.sum([cache[text] for text in view or [""]], 0, np.float32) for view in row]
            for row in rows
        ]
        return normalize_l2(np.array(sums))

    def embed_senses(self, profiles: Sequence[SenseProfile]) -> Array:
        """Return an array of shape (`profiles`, `ENCODER_VIEWS`, dimensions)."""
        views = self.embed_views([build_sense_texts(profile) for profile in profiles])
        return np.concatenate([views, normalize_l2(views.sum(1, keepdims=True))], 1)

    def embed_tuned(self, profiles: Sequence[SenseProfile], bias_deltas: Array) -> Array:
        """Return an array of shape (`profiles`, `TUNED_VIEWS`, dimensions)."""
        return self.embed_views([[[format_sense_text(p)]] for p in profiles], bias_deltas)


def build_sense_texts(profile: SenseProfile) -> list[list[str]]:
    """Return the texts of `profile` for each of `ENCODER_VIEWS` except the last."""

    def list_glosses(*relations: str) -> list[str]:
        return [
            _format_gloss(n.synset) for name in relations for n in profile.related.get(name, ())
        ]

    gloss = _format_gloss(profile.node.synset)
    return [
        [format_sense_text(profile)],
        [gloss],
        [profile.sense.definition],
        ["; ".join(profile.sense.examples[:3])],
        list_glosses("hypernym"),
        [gloss, *list_glosses("hypernym", "verb_group", "derivation")],
    ]


def format_sense_text(profile: SenseProfile) -> str:
    """Join the lemma, synonyms, definition and examples, to be encoded in one context."""
    sense = profile.sense
    synonyms = [word for word in profile.node.synset.words if word != sense.lemma]
    meaning = ", ".join([*synonyms, sense.definition])
    return f"to {sense.lemma.replace('_', ' ')} ({meaning}): {'; '.join(sense.examples[:3])}"


def _format_gloss(synset: Synset) -> str:
    return f"{', '.join(synset.words)}: {synset.definition}"
