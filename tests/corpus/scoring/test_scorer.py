import csv
import subprocess
from pathlib import Path

import pytest

from lexgroup.corpus.scoring import SenseMap, score_files
from lexgroup.util.errors import FileError


@pytest.fixture
def score(tmp_path):
    """Return a scorer whose sense map has `top` as the parent of a and b, and c as a singleton."""

    def score_texts(answers, key, sensemap="a 2 top\nb 2 top\nc\n", **options):
        for name, text in {"answers": answers, "key": key, "map": sensemap}.items():
            (tmp_path / name).write_bytes(text.encode())
        grains = SenseMap(tmp_path / "map")
        return score_files(tmp_path / "answers", tmp_path / "key", grains, **options)

    return score_texts


def test_scores_equal_all_74_official_totals(test_data):
    directory = test_data / "senseval2"
    with (directory / "official-scores.tsv").open() as stream:
        expected = {tuple(row[:2]): row[2:] for row in list(csv.reader(stream, delimiter="\t"))[1:]}
    sensemap, actual = SenseMap(directory / "sensemap"), {}
    for path in (directory / "answers").iterdir():
        overall = score_files(path, directory / "test.key", sensemap).overall
        for grain in ("fine", "coarse"):
            actual[path.stem, grain] = [f"{number:.2f}" for number in overall[grain]]
    assert len(expected) == 74
    assert actual == expected


def test_item_part_of_speech_is_independent_of_its_phrases(test_data):
    key = test_data / "senseval2" / "test.key"
    report = score_files(key, key, SenseMap(test_data / "senseval2" / "sensemap"))
    totals = {name: scores.total for name, scores in report.by_pos.items()}
    assert totals == {"adjective": 768, "noun": 1754, "verb": 1806}
    assert len(report.by_item) == 73


@pytest.mark.parametrize(
    ("lemma", "sense_count", "group_count"),
    [("call", 28, 11), ("play", 35, 17), ("leave", 14, 7), ("carry", 39, 16), ("develop", 21, 8)],
)
def test_senseval_2_sense_map_has_published_group_counts(
    test_data, lemma, sense_count, group_count
):
    all_groups = SenseMap(test_data / "senseval2" / "sensemap").list_groups()
    lemma_groups = [group for group in all_groups if group[0].startswith(f"{lemma}%2")]
    assert (sum(map(len, lemma_groups)), len(lemma_groups)) == (sense_count, group_count)


@pytest.mark.parametrize(
    ("tags", "fine", "coarse", "mixed", "attempted"),
    [
        ("a", 1, 1, 1, 1),
        ("b !! a comment", 0, 1, 0, 1),
        ("top", 0, 1, 0.5, 1),
        ("a c", 0.5, 0.5, 0.5, 1),
        ("a/0.2 b/0.3", 0.2, 0.5, 0.2, 0.5),
        ("a/75 c/25", 0.75, 0.75, 0.75, 1),
        ("a/0.9 c/0.9", 0.5, 0.5, 0.5, 1),
        ("", 0, 0, 0, 0),
    ],
)
def test_weights_are_credited_per_grain(score, tags, fine, coarse, mixed, attempted):
    overall = score(f"w 1 {tags}\n", "w 1 a\nw 2 c\n").overall
    assert overall.correct == pytest.approx({"fine": fine, "coarse": coarse, "mixed": mixed})
    assert overall["fine"].coverage == pytest.approx(attempted / 2)
    assert overall["fine"].recall == pytest.approx(fine / 2)


def test_descendant_of_key_is_correct_at_mixed_grain(score):
    assert score("w 1 a\n", "w 1 top\n").overall.correct == {"fine": 0, "coarse": 1, "mixed": 1}


def test_repeated_and_unknown_instances_count_as_attempted(score):
    report = score("w 1 a\nw 1 c\nw 9 a\n", "w 1 a\n")
    assert (report.overall["fine"], report.repeated, report.not_in_key) == ((1, 3, 1), 1, 1)


def test_multiple_tags_special_tags_and_item_variants_are_scored(score):
    report = score(
        "call.v 1 c\ncall.v 2 U\ncall.v 3 U\n", "\ufeffcall 1 a c\r\n\r\ncall 2 U\ncall 3 P"
    )
    assert (report.overall["fine"], report.unlisted) == ((2, 3, 3), [])


def test_hyphen_matches_apostrophe(score):
    key = "pull_in_one's_horns%2:32:00::"
    report = score(f"pull 1 {key}", "pull 1 pull_in_one-s_horns%2:32:00::", sensemap=key)
    assert report.overall["fine"].correct == 1


def test_unlisted_tag_is_reported_once_with_line_number(score):
    [unlisted] = score("w 1 a\nw 2 typo\nw 3 typo\n", "w 1 a\nw 2 a\nw 3 a\n").unlisted
    assert str(unlisted).endswith("answers:2: the sense map does not list “typo”.")


@pytest.mark.parametrize(
    ("key", "sensemap", "message"),
    [
        ("w 1 a\nw 2\n", "a", "key:2: instance 2 has no tag"),
        ("", "a", "key:1: this key is empty"),
        ("w 1 a", "a\nb top\n", "map:2: expected a sense"),
        ("w 1 a", "a 2 b\nb 2 a\n", "map:2: b would be its own ancestor"),
        ("w 1 a", "a 2 b\na 2 c\n", "map:2: a already has another parent"),
    ],
)
def test_invalid_file_is_rejected_with_line_number(score, key, sensemap, message):
    with pytest.raises(FileError, match=message):
        score("w 1 a\n", key, sensemap)


def test_random_groupings_join_senses_at_expected_rate(score):
    # A group of three contains three of the six pairs of four senses.
    a, b, c, top = (f"w%2:30:0{n}::" for n in range(4))
    sensemap = f"{a} 2 {top}\n{b} 2 {top}\n{c}\n"
    tally, p = score(f"w 1 {b}", f"w 1 {a}", sensemap, random=2000).overall.random
    assert tally.correct == pytest.approx(0.5, abs=0.04)
    assert p == pytest.approx(0.5, abs=0.04)


def test_weights_that_sum_to_one_are_not_normalized(score):
    # As floats, these weights sum to slightly more than 1.
    overall = score("w 1 a/0.33 b/0.56 c/0.11\n", "w 1 b\n").overall
    assert overall.correct["fine"] == 0.56


def test_answers_can_be_read_from_pipe(score, tmp_path):
    expected = score("w 1 a\nw 2 b\n", "w 1 a\nw 2 a\n").overall
    with subprocess.Popen(["cat", tmp_path / "answers"], stdout=subprocess.PIPE) as process:
        pipe = Path(f"/dev/fd/{process.stdout.fileno()}")
        assert score_files(pipe, tmp_path / "key", SenseMap(tmp_path / "map")).overall == expected


def test_document_instances_have_separate_parts_of_speech(score):
    key = "d1 d1.t1 oar%1:06:00::\nd1 d1.t2 row%2:38:00::\nd1 d1.t3 sail%2:38:00::\nd1 d1.t4 U\n"
    report = score(key, key)
    totals = {name: scores.total for name, scores in report.by_pos.items()}
    assert (totals, report.by_item["d1"].total) == ({"noun": 1, "other": 1, "verb": 2}, 4)


def test_all_words_answers_outside_the_key_are_skipped(score):
    report = score("d0.s0.t0 a\nd0.s0.t1 b\n", "d0.s0.t1 b\n")
    assert (report.overall["fine"], report.not_in_key, report.skipped) == ((1, 1, 1), 1, 1)


def test_all_words_lines_for_one_instance_are_one_set_of_tags(score):
    report = score("d0.s0.t0 a a\nd0.s0.t0 c\n", "d0.s0.t0 a\n")
    assert report.overall["fine"] == (0.5, 1, 1)
