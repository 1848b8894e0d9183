"""The sentences on which the editor previews patterns: SemCor's, and WordNet's examples."""

from collections.abc import Iterator
from itertools import islice

from lexgroup.corpus.occurrence_search import OccurrenceFinder
from lexgroup.corpus.parsing import Parser
from lexgroup.corpus.records import Instance, Sentence
from lexgroup.corpus.tagged.corpora import SemCorCorpus
from lexgroup.model import Grouping
from lexgroup.model.group import deduplicate_strings
from lexgroup.nlp.patterns.frames import SlotFrame, build_frame
from lexgroup.nlp.patterns.semantic_types import SemanticTypeIndex
from lexgroup.resources import Resources
from lexgroup.util.names import get_key_entry


def build_preview_frames(
    grouping: Grouping, resources: Resources, type_index: SemanticTypeIndex
) -> list[SlotFrame]:
    """Return frames for `grouping`, shortest first. Frequent senses are sampled to save time."""
    keys, instances = grouping.senses(), list(_iter_wordnet_examples(grouping, resources))
    if resources.semcor:
        semcor = SemCorCorpus(resources, sampled=True)
        for entry in deduplicate_strings(map(get_key_entry, keys)):
            for instance in semcor.list_instances(entry):
                if instance.tags[0] in keys:
                    instances.append(instance._replace(entry=grouping.entry))
    instances.sort(key=lambda instance: len(instance.text))
    parses = Parser().parse_sentences(instances)
    return [build_frame(*pair, type_index) for pair in zip(instances, parses, strict=True)]


def _iter_wordnet_examples(grouping: Grouping, resources: Resources) -> Iterator[Instance]:
    finder = OccurrenceFinder(resources.wordnet, grouping.entry)
    for sense in filter(None, map(resources.wordnet.get_sense, grouping.senses())):
        phrase = sense.lemma * ("_" in sense.lemma)
        for text in sense.examples:
            for instance in islice(finder.find_instances(Sentence(sense.key, "", text)), 1):
                # An example may be of a synonym that only looks like this word's phrase.
                if not phrase or instance.phrase == phrase:
                    yield instance._replace(tags=(sense.key,), phrase=phrase)
