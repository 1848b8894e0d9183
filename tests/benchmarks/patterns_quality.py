"""Precision and coverage, by the paper's groups, of patterns induced from Senseval-2's verbs.

It needs LEXGROUP_TEST_DATA. The *hard* uses have no phrasal sense, and are not of seven easy verbs.
`--training-only` leaves the test set unread, and is what settings are chosen by.
"""

import argparse
import os
from collections import defaultdict
from pathlib import Path

from lexgroup.corpus.occurrence_search import OccurrenceFinder
from lexgroup.corpus.parsing import Parser
from lexgroup.corpus.parsing.occurrence_search import find_parsed_instances
from lexgroup.corpus.reader import read_instances
from lexgroup.corpus.records import Sentence
from lexgroup.corpus.scoring import SenseMap
from lexgroup.corpus.tagged.groups import SenseMapGroupIndex
from lexgroup.model.types import BUILT_IN_TYPES
from lexgroup.nlp.patterns.frames import build_frame
from lexgroup.nlp.patterns.induction import LabelledFrame, induce_rules
from lexgroup.nlp.patterns.metrics import PatternScore, score_rules
from lexgroup.nlp.patterns.semantic_types import SemanticTypeIndex
from lexgroup.nlp.patterns.service import split_folds
from lexgroup.nlp.patterns.settings import InductionThresholds
from lexgroup.resources import Resources
from lexgroup.util.names import get_key_lemma

EASY = {
    f"{verb}-v" for verb in ("begin", "collaborate", "face", "ferret", "replace", "use", "wander")
}
# Precision and coverage.
TARGETS = {"all": (0.85, 0.45), "hard": (0.80, 0.30)}


def read_examples(directory, name, nouns, *, marked=True):
    """Unless `marked`, the corpus's marks on phrasal verbs are ignored, as plain text has none."""
    groups = SenseMapGroupIndex(SenseMap(directory / "sensemap"))
    uses = [use for use in read_instances(directory / f"{name}.xml.gz") if use.entry.endswith("-v")]
    finders, by_entry = [OccurrenceFinder(nouns.wordnet)], defaultdict(list)
    for use, parse in zip(uses, Parser().parse_sentences(uses), strict=True):
        seen = use
        if not marked:
            spotted = find_parsed_instances(Sentence("", "", use.text), parse, finders)
            seen = use._replace(
                phrase=next((u.phrase for u in spotted if u.target == use.target), "")
            )
        frame = build_frame(seen, parse, nouns, marked=marked)._replace(instance=use)
        by_entry[use.entry].append(
            LabelledFrame(frame, {groups.get_class(t, use.entry) for t in use.tags})
        )
    return by_entry


def is_hard(use):
    return use.entry not in EASY and not any("_" in get_key_lemma(tag) for tag in use.tags)


def fit_rules(learnt, nouns):
    return induce_rules(
        learnt,
        sorted({g for example in learnt for g in example.groups}),
        InductionThresholds(),
        nouns,
    )


def measure_quality(splits, nouns):
    """`splits` are pairs of one entry's examples: to induce from, and to test on."""
    scores = {"all": [], "hard": []}
    for learnt, test in splits:
        rules = fit_rules(learnt, nouns)
        hard = [e for e in test if is_hard(e.frame.instance)]
        scores["all"].append(score_rules(rules, test, nouns))
        scores["hard"].append(score_rules(rules, hard, nouns))
    return {name: PatternScore.from_scores(results) for name, results in scores.items()}


def print_scores(title, scores):
    figures = (
        f"{name} {score.precision:.1%} on {score.coverage:.1%} of {score.instance_count:,}"
        for name, score in scores.items()
    )
    print(f"{title}: {'; '.join(figures)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--training-only", action="store_true")
    training_only = parser.parse_args().training_only
    directory, wordnet = Path(os.environ["LEXGROUP_TEST_DATA"], "senseval2"), Resources().wordnet
    for title, types in (("Default types", BUILT_IN_TYPES), ("No types", {})):
        nouns = SemanticTypeIndex(types, wordnet)
        train = read_examples(directory, "train", nouns)
        rules = [rule for learnt in train.values() for rule in fit_rules(learnt, nouns)]
        size = sum(len(rule.pattern.conditions) for rule in rules) / len(rules)
        print(f"{title}: {len(rules)} patterns for {len(train)} verbs, of {size:.2f} conditions")
        folds = (fold for entry, own in train.items() for fold in split_folds(own, entry, 5, 0))
        print_scores("  5-fold cross-validation", measure_quality(folds, nouns))
        for marked in () if training_only else (True, False):
            test = read_examples(directory, "test", nouns, marked=marked)
            scores = measure_quality(((train[entry], own) for entry, own in test.items()), nouns)
            print_scores("  Test set" if marked else "  Test set, with phrases unmarked", scores)
    print("Targets:", "; ".join(f"{n} {p:.0%} on {c:.0%}" for n, (p, c) in TARGETS.items()))


if __name__ == "__main__":
    main()
