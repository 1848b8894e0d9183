import pytest

from lexgroup.project import Project
from lexgroup.util.errors import LexgroupError
from tests.lexicons import create_test_project, format_partition, write_final
from tests.trials import GROUPS, merge_final_groups, start_trial


def list_instance_ids(result):
    return [instance.id for instance in result.sample.uses]


def test_default_sample_has_50_instances_with_context_and_all_senses(project):
    result = project.sample("develop")
    instances = result.sample.uses
    assert len(set(list_instance_ids(result))) == 50
    assert all(
        "[develop" in instance.bracketed_text.lower() and (instance.before or instance.after)
        for instance in instances
    )
    assert (
        result.senses.keys()
        == project.workspace.resources.semcor.count_instances("develop-v").keys()
    )
    assert max(result.senses.values()) < 10


def test_senseval_size_is_75_and_15_per_sense(project):
    result = project.sample("shake", size="senseval")
    assert result.sample.wanted == 75 + 15 * 9
    assert len(list_instance_ids(result)) == result.available < result.sample.wanted


def test_seed_gives_same_sample_in_any_project(project, tmp_path):
    first = list_instance_ids(project.sample("call", size=9, seed=7))
    assert first == list_instance_ids(
        create_test_project(tmp_path / "other").sample("call", size=9, seed=7)
    )
    assert first != list_instance_ids(project.sample("call", size=9, seed=8))


def test_later_trial_has_new_directory_and_unseen_instances(project):
    first, second = project.sample("call"), project.sample("call")
    assert second.path == "trials/call-v/2/sample.toml"
    assert not set(list_instance_ids(first)) & set(list_instance_ids(second))


def test_sample_records_groups_but_not_corpus_tags(project):
    start_trial(project)
    merge_final_groups(project, "1", "2")
    assert format_partition(project, project.tagging("shake", "ana").sample) == GROUPS
    text = (project.root / "trials/shake-v/1/sample.toml").read_text()
    assert "%2:" not in text[text.index("[[use]]") :]


def test_phrasal_senses_are_sampled_if_grouped(project):
    def sample_phrases(**options):
        senses = project.sample("call", size=200, seed=0, **options).senses
        return {key.partition("%")[0] for key in senses} - {"call"}

    assert sample_phrases() == set()
    assert {"call_for", "call_up"} < sample_phrases(all_phrases=True)
    write_final(project, "call-v", "1 | call_for#1")
    assert sample_phrases() == {"call_for"}


@pytest.mark.parametrize(
    "corpus", ["senseval2/train.xml.gz", "all-words/ALL.data.xml", "ud-ewt/en_ewt-ud-dev.conllu"]
)
def test_every_corpus_format_gives_valid_trial(project, run, test_data, corpus):
    instances = project.sample("leave", [test_data / corpus], size=4).sample.uses
    assert len(instances) == 4
    assert all(
        instance.text[slice(*instance.target)].lower().startswith(("leav", "left"))
        for instance in instances
    )
    assert run("validate").exit_code == 0


def test_corpus_names_resolve_from_settings(project):
    (project.root / "texts").mkdir()
    for name in "ab":
        (project.root / "texts" / f"{name}.txt").write_text("He ferreted it out. They ferret.")
    with (project.root / "lexgroup.toml").open("a") as settings:
        settings.write('\n[trial.corpora]\nnews = "texts"\n')
    result = Project(project.root).sample("ferret", ["news"])
    assert sorted(list_instance_ids(result)) == ["a.1.2", "a.2.2", "b.1.2", "b.2.2"]
    with pytest.raises(LexgroupError, match="Did you mean news"):
        Project(project.root).sample("ferret", ["new"])


@pytest.mark.parametrize(
    ("entry", "size", "message"),
    [("aquaplane", 5, "no instance of"), ("call", 10**6, "1 to 2,000")],
)
def test_failed_sampling_writes_nothing(project, entry, size, message):
    with pytest.raises(LexgroupError, match=message):
        project.sample(entry, size=size)
    assert not (project.root / "trials").exists()


def test_a_tokenised_sentence_is_shown_as_prose(project, tmp_path):
    (tmp_path / "t.txt").write_text("`` Do n't call , '' said Al 's aunt ( who paid $ 5 for .5 ) .")
    [instance] = project.sample("call", [tmp_path / "t.txt"]).sample.uses
    assert instance.bracketed_text == "“Don't [call],” said Al's aunt (who paid $5 for .5)."


@pytest.mark.parametrize(
    "xml",
    [
        '<sentence><instance id="i" lemma="call" pos="VERB"> </instance></sentence>',
        '<lexelt item="call.v"><instance id="i"><context>'
        'I <head sats="s">called</head> <sat id="s"/></context></instance></lexelt>',
    ],
)
def test_empty_element_gives_valid_trial(project, tmp_path, xml):
    (tmp_path / "c.xml").write_text(f"<corpus>{xml}</corpus>")
    assert list_instance_ids(project.sample("call", [tmp_path / "c.xml"])) == ["i"]
    assert project.validate().findings == ()
