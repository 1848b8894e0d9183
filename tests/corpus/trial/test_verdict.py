"""The instances that agreement metrics count, and the conditions for a verdict."""

import pytest

from lexgroup.corpus.trial.operations import list_gold_instances
from tests.lexicons import list_validation_errors, write_final
from tests.trials import (
    GROUPS,
    link_to_one_frameset,
    measure_trial_agreement,
    parse_tags,
    set_trial_settings,
    start_trial,
    tag_as,
    tag_instances,
)


@pytest.fixture
def write_tags(project, tmp_path):
    """Write a CSV from each entry's instances: `1/g2` is two annotators' tags, and `-` is none."""
    write_final(project, "shake-v", GROUPS)

    def write_tags(**instances_by_entry):
        rows = [
            f"{entry},{index},{annotator},{tag}\n"
            for entry, instances in instances_by_entry.items()
            for index, instance in enumerate(instances.split())
            for annotator, tags in zip(("a", "b", "c", "gold"), instance.split("/"), strict=False)
            if tags != "-"
            for tag in parse_tags(tags)
        ]
        (path := tmp_path / "tags.csv").write_text("entry,instance,annotator,tag\n" + "".join(rows))
        return path

    return write_tags


def test_unanimous_not_this_verb_changes_no_metric(project, write_tags):
    instances = "1/2/-/1 1/4/-/4 7/7/-/7 1/P/-/1 " * 5
    expected = measure_trial_agreement(project, tags=write_tags(shake=instances), resamples=0)
    actual = measure_trial_agreement(
        project, tags=write_tags(shake=instances + "P/P/-/P " * 200), resamples=0
    )
    for key in ("figures", "confusion", "verdict", "on_a_group"):
        assert actual[key] == expected[key]
    assert (actual["coarse"], actual["verdict"]) == (0.5, "below")
    assert actual["instances"] == {
        "compared": 20,
        "not_this_word": 200,
        "unpaired": 0,
        "invalid": 0,
    }


@pytest.mark.parametrize(
    ("instances", "verdict", "on_a_group"),
    [
        ("1/2 " * 20, "met", 1),
        ("1/2 " * 19, "insufficient", 1),
        ("1/4 " * 19, "insufficient", 0),
        ("1/2 " * 19 + "P/P " * 9 + "1/- " * 9, "insufficient", 1),
        ("P/P " * 20, "insufficient", None),
        ("1/- -/1 " * 20, "unfinished", None),
        ("none/none " * 20, "below", 0),
        ("1/2 " * 17 + "none/none " * 3, "below", 0.85),
        ("1/2 " * 18 + "none/none " * 2, "met", 0.9),
        ("1+none/4+none " * 20, "below", 0),
        ("1+none/2+none " * 20, "met", 1),
        ("P/P/1 " * 20, "below", 0),
        ("1/2 " * 19 + "1/99", "undecided", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_verdict_needs_enough_agreement_on_a_group(
    project, write_tags, instances, verdict, on_a_group
):
    path = write_tags(shake=instances)
    report = project.agreement(tags=path, numbers="senses", random=0, resamples=0)
    [entry] = report.entries
    assert (entry.verdict, entry.on_a_group) == (verdict, on_a_group)
    assert report.is_met == (verdict == "met")


def test_report_gives_the_compared_count(run, write_tags):
    result = run("agreement", "--tags", write_tags(shake="P/P P/P 1/- 1/4"))
    text = " ".join(result.stdout.split())
    assert result.exit_code == 1
    assert "1 of 4 instances compared" in text
    assert "2 that all call not this verb, 1 with fewer than two annotators" in text
    assert "agree on a group: 0 of 1." in text
    assert "needs 20 compared instances, and it has 1." in text


def test_status_uses_the_same_verdict(project, run):
    start_trial(project)
    tag_as(project, ana="g1 none none none", ben="g1 none none none")
    assert "25% below" in run("status").stdout
    set_trial_settings(project, min_instances=5)
    status = run("status").stdout
    assert "insufficient" in status
    assert "%" not in status


def test_overall_rows_cover_the_same_pairs(project, write_tags):
    link_to_one_frameset(project, "12")
    write_final(project, "found-v", "1 2 | 3")
    write_final(project, "kettle-n", "1 2 | 3 4")
    path = write_tags(shake="1/4 1/7", found="1/2 1/3", boil="1/1 2/2", **{"kettle-n": "1/1"})
    report = project.agreement(tags=path)
    figures = [report.overall["agreement", level] for level in ("fine", "coarse", "frameset")]
    assert [(figure.agreed, figure.total) for figure in figures] == [(1, 5), (2, 5), (3, 5)]
    assert report.not_in_overall == ["boil-v"]
    # Nouns have no verb groups, yet their pair counts towards that baseline too.
    assert figures[1].wordnet == pytest.approx(1 / 5)


def test_overall_sense_level_metric_needs_no_groups(project, write_tags):
    overall = project.agreement(tags=write_tags(boil="1/1 1/2")).as_json()["overall"]
    assert (overall["fine"], overall["coarse"]) == (0.5, None)


def test_baselines_are_shown_beside_the_pairs_on_senses(run, write_tags):
    output = run("agreement", "--tags", write_tags(shake="g1/g1 g2/g2 1/2 1/4")).stdout
    all_pairs, _, sense_pairs = " ".join(output.split()).partition("senses only: 2 of 4 pairs")
    assert "Agreement by group 75.0%" in all_pairs
    assert "Random" not in all_pairs
    assert "Agreement by sense 0.0%" in sense_pairs
    assert "Agreement by group 50.0%" in sense_pairs


def test_tags_revised_after_finishing_do_not_change_agreement(project, run, tmp_path):
    start_trial(project)
    tag_as(project, ana="g1 g1 g2 g2", ben="g1 g1 g3 g3")
    session = tag_instances(project.tagging("shake", "ben"), "g1 g1 g2 g2")
    assert (
        measure_trial_agreement(project)["coarse"],
        measure_trial_agreement(project)["verdict"],
    ) == (0.5, "below")
    assert "Tags on 2 instances changed" in run("agreement").stderr
    project.export_tags("shake", tmp_path / "tags.csv")
    assert measure_trial_agreement(project, tags=tmp_path / "tags.csv")["coarse"] == 0.5
    assert [instance.tags for instance in list_gold_instances(project.workspace, "shake")] == [
        (f"shake-v.{n}",) for n in "1122"
    ]
    assert list_validation_errors(project) == []
    session.history.undo()
    session.history.undo()
    assert not any(instance.first_tags for instance in session.document.value.uses)


def test_tags_revised_while_blind_count(project):
    start_trial(project)
    tag_as(project, ana="g3 g3 g3 g3")
    tag_as(project, ana="g1 g1 g2 g2")
    session = tag_instances(project.tagging("shake", "ben"), "g1 g1 g2 g3")
    tag_instances(session, "g1 g1 g2 g2")
    assert measure_trial_agreement(project)["coarse"] == 1
