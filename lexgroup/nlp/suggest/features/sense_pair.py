"""Features of a pair of senses of one entry."""

from collections.abc import Sequence
from functools import cache
from math import log, sqrt

import numpy as np

from lexgroup.nlp.suggest.arrays import (
    Array,
    FeatureMatrix,
    apply_sigmoid,
    format_names,
    join_features,
    normalize_l2,
)
from lexgroup.nlp.suggest.features.profiles import SCALAR_NAMES, SenseProfile
from lexgroup.nlp.suggest.lsa_embeddings import LsaEmbeddings

_TEXT_SETS = ("definition", "examples", "text", "wider text")
_SET_NAMES = (
    *("words", "words above", "nearby words", "hypernyms", "ancestors", "pointers"),
    *("derivations", "derived words", "derived kinds", "antonyms", "domains", "frames"),
)
_LEXFILES = (
    *("body", "change", "cognition", "communication", "competition", "consumption", "contact"),
    *("creation", "emotion", "motion", "perception", "possession", "social", "stative"),
)
_WORDNET_NAMES = (
    *(f"shared {name}" for name in (*_TEXT_SETS, *_SET_NAMES)),
    *("same file", "same top", "verb group", "joined by verb groups", "causative pair"),
    *("one points to the other", "one is above the other", "one names the other", "steps apart"),
    *("domains differ", "derivations differ", "next in number", "next in file"),
    *(f"in verb.{name}" for name in _LEXFILES),
)
_CROSS_VIEWS = (
    ("definition", "above"),
    ("definition", "synonyms"),
    ("gloss", "neighbours"),
    ("encoded gloss", "encoded above"),
    ("encoded definition", "encoded examples"),
)


@cache
def get_pair_indices(sense_count: int) -> tuple[Array, Array]:
    """Return the left and right sense indices of all pairs, in the row order of pair features."""
    left, right = np.triu_indices(sense_count, 1)
    return left, right


def to_symmetric_matrix(values: Array, sense_count: int) -> Array:
    """Expand the per-pair `values` to a symmetric matrix with a zero diagonal."""
    left, right = get_pair_indices(sense_count)
    matrix = np.zeros((sense_count, sense_count), np.float32)
    matrix[left, right] = matrix[right, left] = values
    return matrix


def compute_wordnet_features(
    profiles: Sequence[SenseProfile], embeddings: LsaEmbeddings
) -> FeatureMatrix:
    """Return overlap, relation and scalar features for each pair of `profiles`."""
    left, right = get_pair_indices(len(profiles))
    norms = [
        [sqrt(embeddings.sum_squared_idf(p.sets[name])) + 1 for name in _TEXT_SETS]
        for p in profiles
    ]
    components = _find_verb_group_components(profiles)
    rows = []
    for i, j in zip(left.tolist(), right.tolist(), strict=True):
        a, b = profiles[i], profiles[j]
        overlaps = [
            sqrt(
                embeddings.sum_squared_idf(a.sets[name] & b.sets[name]) / norms[i][k] / norms[j][k]
            )
            for k, name in enumerate(_TEXT_SETS)
        ]
        rows.append([*overlaps, *_compare_profiles(a, b, components[i] is components[j])])
    scalars = np.array([profile.scalar_features for profile in profiles], np.float32)
    left_rows, right_rows = scalars[left], scalars[right]
    return join_features(
        FeatureMatrix(_WORDNET_NAMES, np.array(rows, np.float32)),
        FeatureMatrix(format_names("{}: mean", SCALAR_NAMES), (left_rows + right_rows) / 2),
        FeatureMatrix(format_names("{}: gap", SCALAR_NAMES), np.abs(left_rows - right_rows)),
        FeatureMatrix(("senses",), np.full((len(rows), 1), log(len(profiles)))),
    )


def compute_cosine_features(views: tuple[str, ...], vectors: Array) -> FeatureMatrix:
    """Return each pair's raw and mean-centred cosine in each of `views`."""
    left, right = get_pair_indices(len(vectors))
    by_view = vectors.transpose(1, 0, 2)
    cosines = by_view @ by_view.transpose(0, 2, 1)
    cross_views = [pair for pair in _CROSS_VIEWS if pair[0] in views]
    left_views, right_views = ([views.index(pair[side]) for pair in cross_views] for side in (0, 1))
    cross = by_view[left_views] @ by_view[right_views].transpose(0, 2, 1)
    cosines = np.concatenate([cosines, np.maximum(cross, cross.transpose(0, 2, 1))])
    names = (*views, *(f"{left_view} and {right_view}" for left_view, right_view in cross_views))
    return join_features(
        FeatureMatrix(format_names("alike in {}", names), cosines[:, left, right].T),
        FeatureMatrix(
            format_names("alike in {}: above usual", names), subtract_row_means(cosines).T
        ),
    )


def subtract_row_means(matrices: Array) -> Array:
    """Return each pair's value in `matrices`, minus the mean of its two senses' rows."""
    sense_count = matrices.shape[-1]
    left, right = get_pair_indices(sense_count)
    means = (matrices.sum(-1) - matrices.diagonal(0, -2, -1)) / (sense_count - 1)
    centred: Array = matrices[..., left, right] - (means[..., left] + means[..., right]) / 2
    return centred


_CONTEXT_NAMES = (
    *("first score", "first chance", "best way round", "ways round", "same company"),
    *("best other: higher", "best other: lower", "mean other: higher", "mean other: lower"),
    *("mean of the entry", "rank: better", "rank: worse", "senses"),
)


def compute_context_features(logits: Array, sense_count: int) -> FeatureMatrix:
    """Return features that compare each of `logits` with those of the entry's other pairs."""
    left, right = get_pair_indices(sense_count)
    probabilities = apply_sigmoid(logits)
    matrix = to_symmetric_matrix(probabilities, sense_count)
    left_rows, right_rows = matrix[left], matrix[right]
    rows = np.arange(len(left))
    left_rows[rows, right] = right_rows[rows, left] = 0
    two_hop = np.minimum(left_rows, right_rows)
    other_count = max(sense_count - 2, 1)
    stacked = np.array([left_rows, right_rows])
    best, mean = stacked.max(2), stacked.sum(2) / other_count
    rank = np.log1p((stacked > probabilities[:, None]).sum(2))
    entry_mean = np.full(len(rows), probabilities.mean())
    columns = (
        *(logits, probabilities, two_hop.max(1), np.log1p((left_rows * right_rows).sum(1))),
        (normalize_l2(left_rows) * normalize_l2(right_rows)).sum(1),
        *(best.max(0), best.min(0), mean.max(0), mean.min(0), entry_mean),
        *(rank.min(0), rank.max(0), np.full(len(rows), log(sense_count))),
    )
    return FeatureMatrix(_CONTEXT_NAMES, np.array(columns, np.float32).T)


def _compare_profiles(a: SenseProfile, b: SenseProfile, same_component: bool) -> list[float]:
    left_sets, right_sets = a.sets, b.sets
    shared = [
        sqrt(len(overlap) / sqrt(len(left_sets[name]) * len(right_sets[name])))
        if (overlap := left_sets[name] & right_sets[name])
        else 0.0
        for name in _SET_NAMES
    ]
    relations = a.find_relations(b)
    common = left_sets["ancestors"] & right_sets["ancestors"]
    lexfiles = (a.sense.lexfile[5:], b.sense.lexfile[5:])
    return [
        *shared,
        lexfiles[0] == lexfiles[1],
        bool(common),
        "verb_group" in relations,
        same_component,
        "causes" in relations,
        bool(relations),
        a.sense.synset in common or b.sense.synset in common,
        bool(
            left_sets["synonyms"] & right_sets["definition"]
            or right_sets["synonyms"] & left_sets["definition"]
        ),
        log(1 + len(a.hypernym_path) + len(b.hypernym_path) - 2 * len(common)),
        _are_disjoint(left_sets["domains"], right_sets["domains"]),
        _are_disjoint(left_sets["derivations"], right_sets["derivations"]),
        1 / max(abs(a.sense.number - b.sense.number), 1),
        lexfiles[0] == lexfiles[1] and abs(_parse_lex_id(a) - _parse_lex_id(b)) == 1,
        *map(lexfiles.count, _LEXFILES),
    ]


def _are_disjoint(left: frozenset[str], right: frozenset[str]) -> bool:
    return bool(left and right and left.isdisjoint(right))


def _parse_lex_id(profile: SenseProfile) -> int:
    digits = "".join(profile.sense.key.partition("%")[2].split(":")[2:3])
    return int(digits) if digits.isdecimal() else 0


def _find_verb_group_components(profiles: Sequence[SenseProfile]) -> list[set[str]]:
    """Return each sense's connected component under verb-group pointers, as shared set objects."""
    components: dict[str, set[str]] = {}
    for profile in profiles:
        linked = [profile.node, *profile.related.get("verb_group", ())]
        component = set().union(*[components.get(n.synset.id, {n.synset.id}) for n in linked])
        components.update(dict.fromkeys(component, component))
    return [components[profile.sense.synset] for profile in profiles]
