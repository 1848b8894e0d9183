import csv
import random
from collections import defaultdict
from itertools import combinations

import pytest
from nltk.metrics import AnnotationTask, masi_distance

from lexgroup.corpus.scoring.random_baseline import generate_permutations
from lexgroup.util.errors import FileError
from tests.lexicons import resolve_keys, write_final
from tests.trials import (
    GROUPS,
    link_to_one_frameset,
    measure_trial_agreement,
    merge_final_groups,
    parse_tags,
)

HEADER = "entry,instance,annotator,tag\n"


@pytest.fixture
def write_csv(project, tmp_path):
    """Return a function that writes each annotator's tags on *shake*. `-` skips an instance."""
    write_final(project, "shake-v", GROUPS)

    def write_tags(**annotators):
        rows = (
            f"shake,{instance_id},{name},{tag}\n"
            for name, raw_tags in annotators.items()
            for instance_id, word in enumerate(raw_tags.split())
            for tag in parse_tags(word) * (word != "-")
        )
        (tmp_path / "tags.csv").write_text(HEADER + "".join(rows))
        return tmp_path / "tags.csv"

    return write_tags


def generate_annotators(seed):
    rng = random.Random(seed)

    def generate_tags():
        return "+".join(rng.sample("123456789", rng.choice([0, 1, 1, 1, 2, 3]))) or "-"

    return {name: " ".join(generate_tags() for _ in range(25)) for name in "abcd"}


def list_judgements(annotators, get_group):
    return [
        (name, instance_id, frozenset(map(get_group, word.split("+"))))
        for name, raw_tags in annotators.items()
        for instance_id, word in enumerate(raw_tags.split())
        if word != "-"
    ]


def compute_agreement(annotators, get_group):
    pairs = combinations(list_judgements(annotators, get_group), 2)
    agreed = [bool(left[2] & right[2]) for left, right in pairs if left[1] == right[1]]
    return sum(agreed) / len(agreed)


def test_wsbest_agreement_equals_reference_values(project, run, test_data):
    path, tag_sets = test_data / "wsbest" / "tags.csv", defaultdict(set)
    with path.open() as stream:
        for entry, instance_id, annotator, tag in list(csv.reader(stream))[1:]:
            tag_sets[entry, instance_id, annotator].add(tag)
    files = {test_data / "ontonotes" / f"{entry}.xml" for entry, _, _ in tag_sets}
    run("import", "ontonotes", *sorted(files))
    report = project.agreement(tags=path)
    fine, coarse = (report.overall["agreement", level] for level in ("fine", "coarse"))
    assert (fine.agreed, coarse.agreed, fine.total, coarse.total) == (1741, 2093, 2520, 2520)
    assert coarse.random == pytest.approx(0.777, abs=0.005)
    assert coarse.p < 0.05
    assert fine.value < coarse.wordnet < coarse.value
    assert coarse.interval[0] < coarse.value < coarse.interval[1]
    assert report.problems == []
    for entry in report.entries:
        data = [
            (p, instance_id, frozenset(t))
            for (e, instance_id, p), t in tag_sets.items()
            if e == entry.annotations.entry
        ]
        alpha = AnnotationTask(data, masi_distance).alpha()
        assert entry.metrics["alpha", "fine"].value == pytest.approx(alpha)


@pytest.mark.parametrize("seed", range(4))
def test_alpha_equals_nltk_and_agreement_equals_pair_count(project, write_csv, seed):
    annotators = generate_annotators(seed)
    figures = measure_trial_agreement(project, tags=write_csv(**annotators), random=0)["figures"]
    for level, get_group in {"fine": str, "coarse": lambda n: (int(n) - 1) // 3}.items():
        alpha = AnnotationTask(list_judgements(annotators, get_group), masi_distance).alpha()
        assert figures["alpha"][level]["value"] == pytest.approx(alpha)
        assert figures["agreement"][level]["value"] == pytest.approx(
            compute_agreement(annotators, get_group)
        )


def test_baselines_equal_brute_force_values(project, write_csv):
    annotators = generate_annotators(0)
    report = measure_trial_agreement(project, tags=write_csv(**annotators), random=20, seed=3)

    orders = generate_permutations(9, 20, 3, "shake-v")
    random_values = [
        compute_agreement(annotators, lambda n, order=order: order[int(n) - 1] // 3)
        for order in orders
    ]
    assert report["random"] == pytest.approx(sum(random_values) / 20)
    assert report["p"] == (1 + sum(value >= report["coarse"] for value in random_values)) / 21
    wordnet = project.workspace.resources.wordnet
    blocks = {
        str(wordnet.get_sense_number(k)): block
        for block in wordnet.get_verb_groups("shake-v")
        for k in block
    }
    assert report["wordnet"] == pytest.approx(
        compute_agreement(annotators, lambda n: blocks.get(n, n))
    )


def test_bootstrap_interval_approximates_binomial_interval(project, write_csv):
    report = measure_trial_agreement(project, tags=write_csv(a="1 " * 100, b="1 4 " * 50))
    assert report["figures"]["agreement"]["coarse"]["interval"] == pytest.approx(
        (0.4, 0.6), abs=0.02
    )


def test_group_level_tags_give_no_sense_level_metric(project, write_csv):
    report = measure_trial_agreement(project, tags=write_csv(a="g1 g2 none", b="g1 g3 none"))
    assert (report["fine"], report["coarse"], report["random"]) == (None, 2 / 3, None)


def test_groups_under_one_frameset_agree_by_frameset(project, write_csv):
    link_to_one_frameset(project, "12")
    assert measure_trial_agreement(project, tags=write_csv(a="g1 g1", b="g2 g3"))["frameset"] == 0.5


@pytest.mark.parametrize("tag", ["shake%2:99:00::", "call%2:32:02::", "shake-v.9", "10", "?"])
def test_an_unknown_tag_is_reported_and_is_never_agreement(project, write_csv, tag):
    report = project.agreement(tags=write_csv(a=f"1 {tag}", b=f"4 {tag}"))
    assert [problem.line for problem in report.problems] == [3, 5]
    assert report.overall["agreement", "coarse"].agreed == 0


def test_confusion_predicts_merge_gain(project, write_csv):
    path = write_csv(a="g1 g1 g2 g3 none", b="g2 g2 g3 g3 g1", c="g2 g1 g2 g3 g1")
    before = measure_trial_agreement(project, tags=path)
    assert before["confusion"]["matrix"] == [[2, 4, 0, 2], [4, 2, 2, 0], [0, 2, 3, 0], [2, 0, 0, 0]]
    worst = before["confused"][0]
    assert (worst["tags"], worst["uses"]) == (["shake-v.1", "shake-v.2"], ["0", "1"])
    assert before["fit_no_group"] == ["4"]
    merge_final_groups(project, "1", "2")
    assert measure_trial_agreement(project, tags=path)["coarse"] == pytest.approx(
        before["coarse"] + worst["gain"]
    )


def test_csv_formatting_variants_give_same_metrics(project, write_csv):
    path = write_csv(ana="1 2", ben="2 4")
    expected = measure_trial_agreement(project, tags=path)
    [second] = resolve_keys(project, "shake-v", "2")
    path.write_bytes(
        "\ufeffOur tags\r\n\r\nTag;Annotator;Note;Instance;Entry\r\n1;Ana;;0;Shake\r\n;;;;\r\n"
        f'WN2;ana;"a;b";1;shake.v\r\n {second.upper()} ;BEN;;0;shake-v\r\n'
        "4;ben;;1;shake\r\n".encode()
    )
    assert measure_trial_agreement(project, tags=path) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("entry,instance,tag\n", ":1: the header has no annotator"),
        (HEADER, "no tags"),
        (f"{HEADER}shake,1,a,1,2\n", ":2: more cells"),
        (f'{HEADER}shake,1,"a,1\n', ":2: check this row's quotation"),
    ],
)
def test_invalid_csv_is_rejected_with_line_number(project, tmp_path, text, message):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(FileError, match=message):
        project.agreement(tags=tmp_path / "bad.csv")


def test_csv_with_no_valid_entry_fails_threshold(project, tmp_path):
    (tmp_path / "tags.csv").write_text(f"{HEADER}shaek,1,a,1\n")
    assert project.agreement(tags=tmp_path / "tags.csv").as_json()["met"] is False
