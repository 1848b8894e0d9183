"""The precision of derived and suggested links against OntoNotes', cross-validated by verb.

It needs LEXGROUP_TEST_DATA. The fifth that `suggest_quality` holds out is not used.
"""

from collections import defaultdict

from lexgroup.links import refresh_links
from lexgroup.links.derive import get_family_key
from lexgroup.model.links import LINK_RESOURCES
from lexgroup.nlp.suggest.evaluation import FOLD_COUNT, assign_folds
from lexgroup.nlp.suggest.model import SuggestionModel
from lexgroup.nlp.suggest.suggester import predict_links
from lexgroup.nlp.suggest.training import train_model
from tests.benchmarks.suggest_quality import SETTINGS, is_held_out
from tests.nlp.suggest.ontonotes import load_ontonotes_variants

MIN_PRECISION = 0.9
THRESHOLDS = [step / 20 for step in range(20)]


def train_fold_models(variants, folds):
    return [
        train_model(
            [case for cases in variants for case in cases if folds[case.final.entry] != fold],
            SuggestionModel.create_untrained(),
            network_names=("fit", "link"),
        )[0]
        for fold in range(FOLD_COUNT)
    ]


def replace_with_draft_labels(case):
    """Return the final of `case` with its groups described as `suggest` describes them."""
    wordnet = case.extractor.resources.wordnet
    groups = [
        group.replace(
            label="".join(
                wordnet.get_sense(key).definition.partition(";")[0].strip()
                for key in group.senses[:1]
            ),
            examples=(),
        )
        for group in case.final.groups
    ]
    return case.final.replace(groups=tuple(groups))


def iter_judged_links(case, final, model):
    """Yield each link that `map` makes for `final`, and whether OntoNotes has it."""
    resources = case.extractor.resources
    suggestions = predict_links(model, final, case.final_features)
    for link in refresh_links(None, final, resources, suggestions).links:
        expected = case.gold_targets.get((link.group, link.resource), ())
        yield link, get_family_key(link, resources)[1] in expected


def format_precision(outcomes):
    return f"{sum(outcomes) / len(outcomes):.1%} of {len(outcomes):,}"


def print_derived_precision(tested):
    """Judge the derived rolesets of the groups that OntoNotes links to PropBank."""
    judged = [
        (link, is_correct)
        for case, model in tested
        for link, is_correct in iter_judged_links(case, case.final, model)
        if (link.source, link.resource) == ("derived", "propbank")
        if (link.group, link.resource) in case.gold_targets
    ]
    live = [is_correct for link, is_correct in judged if link.is_live]
    print(
        f"  derived rolesets: {format_precision([is_correct for _, is_correct in judged])}; "
        f"not held back ({len(live) / len(judged):.1%}): {format_precision(live)}"
    )


def print_suggestion_thresholds(tested):
    """Judge the suggestions for the verbs that OntoNotes links to each resource."""
    judged = defaultdict(list)
    for case, model in tested:
        annotated = {resource for _, resource in case.gold_targets}
        final = replace_with_draft_labels(case)
        for link, is_correct in iter_judged_links(case, final, model):
            has_senses = final.group(link.group).senses
            if link.source == "suggested" and link.resource in annotated and has_senses:
                judged[link.resource].append((link.confidence, is_correct))
    for resource in LINK_RESOURCES:
        for threshold in THRESHOLDS:
            outcomes = [outcome for score, outcome in judged[resource] if score >= threshold]
            if outcomes and sum(outcomes) >= MIN_PRECISION * len(outcomes):
                print(f"  {resource} suggestions from {threshold}: {format_precision(outcomes)}")
                break
        else:
            print(f"  {resource} suggestions: precision is below {MIN_PRECISION} at any threshold")


def main():
    variants = [
        [case for case in cases if not is_held_out(case.final.entry)]
        for cases in load_ontonotes_variants("")
    ]
    folds = assign_folds(case.final.entry for case in variants[0])
    models = train_fold_models(variants, folds)
    for setting, cases in zip(SETTINGS[:2], variants, strict=False):
        print(f"With {setting}, {len(cases):,} verbs", flush=True)
        tested = [(case, models[folds[case.final.entry]]) for case in cases]
        print_derived_precision(tested)
        print_suggestion_thresholds(tested)


if __name__ == "__main__":
    main()
