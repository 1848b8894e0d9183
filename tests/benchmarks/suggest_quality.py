"""How well `suggest` groups and links verbs that it has not learned from.

It needs LEXGROUP_TEST_DATA. A fifth of OntoNotes' verbs is set aside. It cross-validates on the
rest or, with `--held-out`, learns from the rest and measures on that fifth and on Senseval-2's
groups. `--encoder` adds the encoder.
"""

import sys
import zlib
from collections import defaultdict

from lexgroup.corpus.scoring import SenseMap
from lexgroup.model import Final, Group
from lexgroup.nlp.suggest.evaluation import FOLD_COUNT, assign_folds, evaluate_suggestions
from lexgroup.nlp.suggest.features.extractor import FeatureExtractor
from lexgroup.nlp.suggest.labelled_entries import LabelledEntry
from lexgroup.nlp.suggest.model import SuggestionModel
from lexgroup.nlp.suggest.training import train_model
from lexgroup.resources import NONE, Resources
from lexgroup.util.names import get_key_entry
from tests.nlp.suggest.ontonotes import ENCODER, get_data_directory, load_ontonotes_variants

SETTINGS = ("the newest resources", "NLTK's resources", "NLTK's without OMW", "WordNet alone")


def is_held_out(entry):
    return zlib.crc32(f"2027 {entry}".encode()) % 5 == 0


def print_evaluation(title, tested):
    evaluation = evaluate_suggestions(tested)
    print(f"{title}: {evaluation.entries} verbs")
    for method, score in evaluation.groups.items():
        print(f"  {method}: F1 {score.pairwise_f1:.3f}, ARI {score.ari:.3f}")
    for resource, score in evaluation.links.items():
        print(
            f"  {resource}: first choice {score.first_choice:.1%} of {score.groups}, "
            f"without none {score.best_target:.1%}, first id {score.first_listed:.1%}",
            flush=True,
        )


def train_fold(seen, start, is_tested):
    return train_model([c for cases in seen for c in cases if not is_tested(c.final.entry)], start)[
        0
    ]


def cross_validate(seen, start):
    rest = [[case for case in cases if not is_held_out(case.final.entry)] for cases in seen]
    folds = assign_folds(case.final.entry for case in rest[0])
    models = [
        train_fold(rest, start, lambda e, fold=fold: folds[e] == fold) for fold in range(FOLD_COUNT)
    ]
    for setting, cases in zip(SETTINGS, rest, strict=True):
        print_evaluation(
            f"Cross-validated, {setting}", [(c, models[folds[c.final.entry]]) for c in cases]
        )


def read_senseval_finals(wordnet):
    """The groups of Senseval-2's verbs, on WordNet 1.7. A sense that the map lacks stands alone."""
    data = get_data_directory() / "senseval2"
    verbs = {path.name.partition(".")[0] + "-v" for path in (data / "verb-groups").iterdir()}
    blocks = defaultdict(list)
    for group in SenseMap(data / "sensemap").list_groups():
        for entry in {get_key_entry(key) for key in group} & verbs:
            blocks[entry].append([key for key in group if key in wordnet.get_sense_keys(entry)])
    for entry, own in blocks.items():
        own += [
            [key] for key in wordnet.get_sense_keys(entry) if all(key not in block for block in own)
        ]
        groups = [Group(id=str(n), senses=block) for n, block in enumerate(own, 1)]
        yield Final(entry=entry, wordnet="1.7", groups=groups)


def evaluate_held_out(seen, start):
    first = seen[0][0].extractor

    def create_extractor(version):
        resources = Resources({**first.resources.pins, "wordnet": version, "semcor": NONE})
        return FeatureExtractor(resources, embedding_cache=first.embedding_cache)

    old, new = create_extractor("1.7"), create_extractor("3.1")
    senseval = {
        final.entry: LabelledEntry(final, (), old)
        for final in read_senseval_finals(old.resources.wordnet)
    }
    model = train_fold(seen, start, lambda entry: is_held_out(entry) or entry in senseval)
    fifths = [[case for case in cases if is_held_out(case.final.entry)] for cases in seen]
    fifths.append([LabelledEntry(case.final, case.links, new) for case in fifths[0]])
    for setting, cases in zip((*SETTINGS, "WordNet 3.1, no SemCor"), fifths, strict=True):
        print_evaluation(f"Held out, {setting}", [(case, model) for case in cases])
    print_evaluation("Senseval-2, WordNet 1.7", [(case, model) for case in senseval.values()])


def main():
    start = SuggestionModel.create_untrained(ENCODER if "--encoder" in sys.argv else "")
    seen = load_ontonotes_variants(start.encoder)
    if "--held-out" in sys.argv:
        evaluate_held_out(seen, start)
    else:
        cross_validate(seen, start)


if __name__ == "__main__":
    main()
