import pytest

from tests.lexicons import write_final
from tests.trials import GROUPS


@pytest.fixture
def score(project, tmp_path):
    def score_texts(answers, key):
        (tmp_path / "answers").write_text(answers)
        (tmp_path / "key").write_text(key)
        return project.score(tmp_path / "answers", tmp_path / "key", random=5)

    write_final(project, "shake-v", GROUPS)
    return score_texts


@pytest.mark.parametrize("key", ["shake 1 U\n", "d000.s000.t000 U\n"])
def test_special_tag_is_scored_without_part_of_speech(score, key):
    assert score(key, key).overall["coarse"] == (1, 1, 1)


def test_an_item_with_no_part_of_speech_is_a_verb(score):
    assert score("shake 1 WN2\n", "shake 1 WN3\n").overall["coarse"] == (1, 1, 1)


@pytest.mark.parametrize("tag", ["shake%9", "shake%", "%2:38:00::"])
def test_truncated_sense_key_is_reported(score, tag):
    report = score(f"shake.v 1 {tag}\n", "shake.v 1 3\n")
    assert (report.overall["coarse"], len(report.problems)) == ((0, 1, 1), 1)


def test_hyphen_matches_apostrophe_in_any_entry(score):
    key = "pull_one's_weight%2:41:00::"
    answer = "d000.s000.t000 pull_one-s_weight%2:41:00::\n"
    for key_text in (f"d000.s000.t000 {key}\n", answer):
        assert score(answer, key_text).overall["fine"] == (1, 1, 1)
