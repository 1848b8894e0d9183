from lexgroup.corpus.trial.operations import list_gold_instances
from tests.lexicons import (
    create_test_project,
    list_validation_errors,
    read_project_files,
    write_final,
)


def test_a_trials_tags_resolve_after_a_migration(tmp_path, add_wordnet):
    add_wordnet("oewn-2021")
    project = create_test_project(tmp_path)
    write_final(project, "fit-v", "1 2 | 3 | 4 5 6 7 8 9")
    project.sample("fit", size=3, seed=1)
    for name in ("ana", "ben"):
        tagging = project.tagging("fit", name)
        for instance, tag in zip(tagging.instances, ("1", "3", "fit-v.3"), strict=True):
            tagging.tag(instance.id, tag)
    before = {path: text for path, text in read_project_files(project).items() if "trials/" in path}
    project.migrate(wordnet="oewn-2021")
    assert before.items() <= read_project_files(project).items()
    assert list_validation_errors(project) == []
    # The second of these had the key fit%2:42:01:: in 3.0.
    tags = [instance.tags for instance in list_gold_instances(project.workspace, "fit")]
    assert tags == [("fit%2:42:05::",), ("fit%2:34:00::",), ("fit-v.3",)]
