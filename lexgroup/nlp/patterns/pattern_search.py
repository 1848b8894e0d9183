"""Match patterns against a stream of sentences."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from lexgroup.corpus.occurrence_search import OccurrenceFinder
from lexgroup.corpus.parsing import Parser
from lexgroup.corpus.parsing.occurrence_search import find_parsed_instances
from lexgroup.corpus.records import Instance, Sentence
from lexgroup.nlp.patterns.files import RulesByEntry
from lexgroup.nlp.patterns.frames import build_frame
from lexgroup.nlp.patterns.matching import (
    PatternRule,
    ResolvedFiller,
    find_matching_rules,
    get_unique_group,
    resolve_fillers,
)
from lexgroup.nlp.patterns.semantic_types import SemanticTypeIndex
from lexgroup.resources.wordnet import WordNet

_SENTENCE_BATCH_SIZE = 256
_WORD_CACHE_SIZE = 50_000
_WORD = re.compile(r"\w+")


class PatternMatch(NamedTuple):
    use: Instance
    rules: tuple[PatternRule, ...]  # the matching rules, except those that a narrower one overrides
    fillers: tuple[ResolvedFiller, ...]

    @property
    def group(self) -> str | None:
        """The selected group. None if no pattern matches, or if those of two groups do."""
        return get_unique_group(self.rules)

    def as_json(self) -> dict[str, Any]:
        instance, (start, end) = self.use, self.use.target
        return {
            "id": instance.id,
            "word": instance.word,
            "entry": instance.entry,
            "group": self.group,
            "patterns": [rule.as_json() for rule in self.rules],
            "fillers": [filler._asdict() for filler in self.fillers],
            "text": instance.text,
            "start": start,
            "end": end,
        }


def iter_matches(
    sentences: Iterable[Sentence],
    rules: RulesByEntry,
    wordnet: WordNet,
    type_index: SemanticTypeIndex,
    parser: Parser,
) -> Iterator[PatternMatch]:
    """Yield a match for each instance of an entry in `rules`, parsing only candidate sentences."""
    parts_of_speech = sorted({entry[-1] for entry in rules})
    finders = [OccurrenceFinder(wordnet, pos=pos) for pos in parts_of_speech]
    heads = {word for entry in rules for word in _WORD.findall(entry.replace("_", " "))[:1]}
    # *Air-dropped* and *dropped* alike give *drop*.
    heads |= {entry[:-2].rpartition("-")[2] for entry in rules}

    @lru_cache(_WORD_CACHE_SIZE)
    def is_target_word(word: str) -> bool:
        return word in heads or any(
            heads & {*wordnet.find_base_forms(word, pos)} for pos in parts_of_speech
        )

    def is_candidate(sentence: Sentence) -> bool:
        if sentence.instances:
            return any(_assign_entry(instance, rules) for instance in sentence.instances)
        return any(map(is_target_word, _WORD.findall(sentence.text.lower())))

    candidates = filter(is_candidate, sentences)
    while batch := list(islice(candidates, _SENTENCE_BATCH_SIZE)):
        parses = parser.parse_sentences(batch, use_cache=False)
        for sentence, parse in zip(batch, parses, strict=True):
            parsed = find_parsed_instances(sentence, parse, finders)
            for instance in filter(None, (_assign_entry(item, rules) for item in parsed)):
                frame = build_frame(instance, parse, type_index, marked=bool(sentence.instances))
                matching_rules = find_matching_rules(frame, rules[instance.entry], type_index)
                winners = matching_rules if get_unique_group(matching_rules) else []
                fillers = (f for rule in winners for f in resolve_fillers(rule.pattern, frame))
                yield PatternMatch(instance, tuple(matching_rules), tuple(dict.fromkeys(fillers)))


def _assign_entry(instance: Instance, rules: RulesByEntry) -> Instance | None:
    """Return `instance` under its phrase's or else its verb's entry, if that is in `rules`."""
    lemma, pos = instance.entry[:-2], instance.entry[-2:]
    entries = f"{instance.phrase}{pos}", instance.entry, lemma.partition("_")[0] + pos
    return next((instance._replace(entry=entry) for entry in entries if entry in rules), None)
