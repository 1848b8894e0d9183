"""Evaluate each knowledge source in isolation, after Agirre and Martinez (2001).

A decision list is trained on one feature type, and abstains where no rule supports a label.
Coverage is the fraction of instances that get a prediction.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from lexgroup.corpus.records import Instance
from lexgroup.corpus.scoring import Tally
from lexgroup.corpus.tagged.groups import GroupIndex
from lexgroup.nlp.wsd import baselines, supervised
from lexgroup.nlp.wsd.classifier import Classifier, Weights
from lexgroup.nlp.wsd.features import FeatureKind
from lexgroup.nlp.wsd.splits import Split
from lexgroup.nlp.wsd.training_set import TrainingSet, WsdExample


class KnowledgeSource(NamedTuple):
    name: str
    kind: FeatureKind | None
    fit: Callable[[TrainingSet], Weights] = supervised.fit_decision_list


KNOWLEDGE_SOURCES = (
    KnowledgeSource("sense frequency", None, baselines.fit_most_frequent),
    KnowledgeSource("definitions", FeatureKind.TOPIC, baselines.fit_lesk),
    KnowledgeSource("collocations", FeatureKind.COLLOCATION),
    KnowledgeSource("syntactic cues", FeatureKind.SYNTAX),
    KnowledgeSource("argument heads", FeatureKind.HEAD),
    KnowledgeSource("selectional preferences", FeatureKind.PREFERENCE),
    KnowledgeSource("topic", FeatureKind.TOPIC),
)
NEIGHBOUR_SOURCE = KnowledgeSource("dependency neighbours", FeatureKind.NEIGHBOUR)


class SourceScore(NamedTuple):
    fine: Tally
    coarse: Tally

    def add_score(self, other: "SourceScore") -> "SourceScore":
        pairs = zip(self, other, strict=True)
        return SourceScore._make(Tally._make(map(sum, zip(*pair, strict=True))) for pair in pairs)

    def as_json(self) -> dict[str, Any]:
        return {"fine": self.fine.as_json(), "coarse": self.coarse.as_json()}


def score_source(
    source: KnowledgeSource, splits: Sequence[Split], groups: GroupIndex
) -> SourceScore:
    get_class = partial(groups.get_class, entry=splits[0].dataset.entry)
    predictions = [pair for split in splits for pair in predict_with_source(source, split)]
    total = sum(len(split.test) for split in splits)
    fine = sum(tag in instance.tags for instance, tag in predictions)
    coarse = sum(get_class(tag) in map(get_class, instance.tags) for instance, tag in predictions)
    return SourceScore(Tally(fine, len(predictions), total), Tally(coarse, len(predictions), total))


def predict_with_source(source: KnowledgeSource, split: Split) -> Iterator[tuple[Instance, str]]:
    """Yield (instance, tag) for the test instances of `split`, unless `source` abstains."""
    dataset = replace(split.dataset, examples=filter_features(source.kind, split.dataset.examples))
    if not dataset.labels:
        return
    classifier = Classifier([label.name for label in dataset.labels], {}, source.fit(dataset))
    test = filter_features(source.kind, split.test)
    scores = classifier.compute_scores(test)
    for example, row, tag in zip(test, scores, classifier.predict_labels(test), strict=True):
        if source.kind is None or row.max() > 0:
            yield example.instance, tag


def filter_features(kind: FeatureKind | None, examples: Sequence[WsdExample]) -> list[WsdExample]:
    return [
        WsdExample(e.instance, [name for name in e.features if name[0] == kind]) for e in examples
    ]
