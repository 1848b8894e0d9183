"""Search WordNet's entries by fuzzy name, or rank them by polysemy and frequency."""

from collections.abc import Callable, Collection
from functools import cache
from math import log2

from lexgroup.resources.records import EntrySummary
from lexgroup.resources.wordnet import WordNet
from lexgroup.store.workspace import Workspace
from lexgroup.util.names import POS_NAMES, normalize_entry_id, normalize_lemma, split_entry

# Grouping is most useful for frequent words with many senses.
RANKINGS: dict[str, Callable[[EntrySummary], tuple[float, ...]]] = {
    "polysemy and frequency": lambda entry: (entry.senses * log2(2 + entry.tag_count),),
    "polysemy": lambda entry: (entry.senses, entry.tag_count),
    "frequency": lambda entry: (entry.tag_count, entry.senses),
}
MAX_COMPLETION_COUNT = 200
_MAX_RESULT_COUNT = 60
_MIN_NON_VERB_PREFIX_LENGTH = 3
_MIN_SIMILARITY, _VERB_SCORE_BONUS = 70, 5


class EntrySearch:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._get_entries_by_lemma = cache(
            lambda pos, prefix: {
                entry.id[:-2]: entry for entry in wordnet.list_entry_summaries(pos, prefix)
            }
        )

    def list_unstarted_verbs(
        self, started_entries: Collection[str], ranking: str
    ) -> list[EntrySummary]:
        """Return the polysemous verbs that are not in `started_entries`, best `ranking` first."""
        all_verbs = self._get_entries_by_lemma("v", "").values()
        verbs = (verb for verb in all_verbs if verb.senses > 1 and verb.id not in started_entries)
        return sorted(verbs, key=RANKINGS[ranking], reverse=True)

    def search(self, query: str) -> list[EntrySummary]:
        """Return exact matches of `query`, then base forms, prefix matches and fuzzy matches.

        Verbs come first in each tier. `bank-n` or `bank.n` selects one part of speech.
        """
        from rapidfuzz import fuzz, process

        lemma, pos = split_entry(normalize_entry_id(query))
        pos_tags = list(POS_NAMES) if lemma == normalize_lemma(query) else [pos]
        results = [
            entry
            for pos_tag in pos_tags
            for form in self._wordnet.find_base_forms(lemma, pos_tag)
            for entry in self._wordnet.list_entry_summaries(pos_tag, f"{form}-{pos_tag}")[:1]
        ]
        get_rank = RANKINGS["polysemy and frequency"]
        for pos_tag in pos_tags:
            if pos_tag != pos_tags[0] and len(lemma) < _MIN_NON_VERB_PREFIX_LENGTH:
                break
            prefix_matches = self._wordnet.list_entry_summaries(pos_tag, lemma)
            results += sorted(prefix_matches, key=get_rank, reverse=True)[:_MAX_RESULT_COUNT]
        # Listing every noun is too slow for interactive use, so only a verb may match with a wrong
        # first letter.
        fuzzy_pos_tags = pos_tags[:1] if results else pos_tags
        indexes = [
            self._get_entries_by_lemma(pos_tag, "" if pos_tag == "v" else lemma[:1])
            for pos_tag in fuzzy_pos_tags
        ]
        fuzzy_matches = [
            (similarity + _VERB_SCORE_BONUS * words[match].id.endswith("-v"), words[match])
            for words in indexes
            for match, similarity, _ in process.extract(
                lemma,
                list(words),
                scorer=fuzz.ratio,
                limit=_MAX_RESULT_COUNT,
                score_cutoff=_MIN_SIMILARITY,
            )
        ]
        fuzzy_matches.sort(key=lambda pair: (pair[0], get_rank(pair[1])))
        results += [entry for _, entry in reversed(fuzzy_matches)]
        return list(dict.fromkeys(results))


def complete_entry(workspace: Workspace, prefix: str) -> list[str]:
    """Return the project's entries that start with `prefix`, or else WordNet's verbs that do."""
    entries = workspace.entries(prefix)
    if not entries and (wordnet := workspace.resources.get_if_local("wordnet")):
        entries = [entry.id for entry in wordnet.list_entry_summaries("v", prefix)]
    return entries[:MAX_COMPLETION_COUNT]
