"""Resolve a roleset, class or frame id that the pinned version lacks.

A successor is certain only if exactly one target matches a rule and lists the lemma. Rules run in
order of reliability, and the first with any match decides.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexgroup.resources.propbank import PropBank
from lexgroup.resources.targets import (
    TargetIndex,
    normalize_hyphens,
    normalize_target_name,
    split_name_words,
)
from lexgroup.resources.verbnet import ClassId, VerbNet
from lexgroup.util.names import can_include_entry, is_phrase_of, split_entry
from lexgroup.util.text import find_close_matches

MAX_CANDIDATE_COUNT = 8

# A rule's reason, and the targets that fit it.
_Rules = Iterator[tuple[str, Sequence[str]]]


class Successor(NamedTuple):
    target: str  # empty if there is no certain one
    reason: str
    candidates: tuple[str, ...] = ()  # likeliest first, where there is no certain one


def find_successor(
    index: TargetIndex, old: str, entry: str, phrases: Sequence[str] = ()
) -> Successor:
    """Return the current target of `old`. `phrases` are the entry ids of phrasal senses."""
    if old in index:
        return Successor(old, "current")
    words = list(dict.fromkeys([entry, *phrases]))
    lemma_targets = list(
        dict.fromkeys(name for word in words for name in index.get_entry_target_ids(word))
    )
    if isinstance(index, PropBank):
        rules = _apply_roleset_rules(index, old, words, lemma_targets)
    elif isinstance(index, VerbNet):
        rules = _apply_class_rules(index, old, words, lemma_targets)
    else:
        rules = _apply_frame_rules(index, old, lemma_targets)
    reason, matches = next((rule for rule in rules if rule[1]), ("", ()))
    if len(matches) == 1:
        return Successor(matches[0], reason)
    similar = [
        *find_close_matches(old, lemma_targets, MAX_CANDIDATE_COUNT),
        *_find_similar_targets(index, old, entry),
        *lemma_targets,
    ]
    candidates = tuple(dict.fromkeys([*matches, *similar]))[:MAX_CANDIDATE_COUNT]
    return Successor("", "several fit" if matches else "none fits", candidates)


def _find_similar_targets(index: TargetIndex, old: str, entry: str) -> list[str]:
    """Return close matches of `old` that share a word with it, whether or not they list `entry`."""
    lemma = split_entry(entry)[0]

    def has_shared_word(name: str) -> bool:
        # The lemma must match exactly: `beckon.01` is not a typo for `reckon.01`.
        return any(
            word == other if word == lemma else _is_same_word(word, other)
            for word in filter(str.isalpha, split_name_words(old))
            for other in split_name_words(name)
        )

    return list(filter(has_shared_word, find_close_matches(old, index.list_target_ids())))


def has_lemma(index: TargetIndex, name: str, entry: str, phrases: Sequence[str] = ()) -> bool:
    """Return whether the target `name` lists `entry`, one of `phrases`, or another phrase of it."""
    if any(index.has_member(name, word) for word in (entry, *phrases)):
        return True
    target = index.get(name)
    return target is not None and any(can_include_entry(entry, word) for word in target.lemmas)


def _apply_roleset_rules(
    index: PropBank, old: str, words: list[str], lemma_targets: list[str]
) -> _Rules:
    entry = words[0]
    yield "respelt", _filter_respellings(old, lemma_targets)

    stem, _, number = old.lower().rpartition(".")
    successors = [
        name
        for name in index.find_renamed_rolesets(old.lower(), split_entry(entry)[1])
        if has_lemma(index, name, entry, words)
    ]
    # If a roleset was split, the part that kept its number is the successor.
    same_number = [name for name in successors if name.endswith(f".{number}")]
    yield "renamed, as PropBank's notes say", same_number or successors

    # PropBank 3 gave phrasal rolesets their particle, and merged spellings, but kept the numbers.
    # A roleset that had its present id in the older releases stood beside the old one.
    stems = {n: n.rpartition(".")[0] for n in lemma_targets if n.endswith(f".{number}")}
    renamed = [
        name
        for name, new in stems.items()
        if "2.1.5" not in index.get_releases(name)
        and (is_phrase_of(new, stem) or is_phrase_of(stem, new))
    ]
    yield "renamed, keeping its number", renamed
    yield "respelt", [name for name, new in stems.items() if _is_typo(stem, new)]


def _filter_respellings(old: str, names: list[str]) -> list[str]:
    return [name for name in names if normalize_target_name(name) == normalize_target_name(old)]


def _apply_class_rules(
    index: VerbNet, old: str, words: list[str], lemma_targets: list[str]
) -> _Rules:
    # Dots are typed for the hyphens of a subclass, and hyphens for underscores.
    yield "respelt", _filter_respellings(old, lemma_targets)
    class_id = ClassId.parse(old)
    for word in words:
        classes = index.locate(old, word)
        names = {normalize_hyphens(ClassId.parse(class_name).name) for class_name in classes}
        if not class_id.name or normalize_hyphens(class_id.name.lower()) in names:
            yield "renumbered", classes
        # The number alone is no guide if the class of that name has moved to another.
        elif not _is_renumbered(index, class_id):
            yield "split or renamed", classes
    old_words = split_name_words(class_id.name)
    renamed = [
        name
        for name in lemma_targets
        if len(new_words := split_name_words((new := ClassId.parse(name)).name)) == len(old_words)
        and all(map(_is_same_word, new_words, old_words))
        and class_id.number.partition(".")[0] == new.number.partition(".")[0]
    ]
    yield "renamed and renumbered", renamed


def _is_renumbered(index: VerbNet, class_id: ClassId) -> bool:
    prefix = f"{class_id.name.lower()}-"
    numbers = {ClassId.parse(n).number for n in index.list_target_ids() if n.startswith(prefix)}
    return bool(numbers) and not any(f"{n}.".startswith(f"{class_id.number}.") for n in numbers)


def _apply_frame_rules(index: TargetIndex, old: str, lemma_targets: list[str]) -> _Rules:
    yield "respelt", _filter_respellings(old, lemma_targets)
    if index.find_spelling_variants(old):
        return  # The frame is still there, and the word is not in it.
    normalized, old_words = normalize_target_name(old), split_name_words(old)
    yield "respelt", [n for n in lemma_targets if _is_typo(normalized, normalize_target_name(n))]

    def is_renamed(name: str) -> bool:
        new_words = split_name_words(name)
        # FrameNet has separate frames for causatives.
        return ("cause" in old_words) == ("cause" in new_words) and all(
            any(_is_same_word(word, new) for new in new_words) for word in old_words
        )

    yield "renamed", [name for name in lemma_targets if old_words and is_renamed(name)]


def _is_typo(left: str, right: str) -> bool:
    from rapidfuzz.distance import OSA

    return min(len(left), len(right)) > 3 and OSA.distance(left, right) <= 1


def _is_same_word(left: str, right: str) -> bool:
    """Return whether two words differ only by a suffix or a typo: `inspection` and `inspecting`."""
    from rapidfuzz.distance import Prefix

    shared, shorter = Prefix.similarity(left, right), min(len(left), len(right))
    return (
        left == right
        or shared >= 6
        or shared == shorter > 3
        or (shorter > 5 and _is_typo(left, right))
    )
