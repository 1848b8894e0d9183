import random
import shutil

import pytest

from lexgroup.compare.versions import SenseMatcher
from lexgroup.model.types import SemanticType
from lexgroup.project import Project
from lexgroup.store import workspace
from lexgroup.util.errors import ConflictError, FileError, ResourceError
from lexgroup.validation import FindingsError
from tests.lexicons import (
    create_test_project,
    list_validation_errors,
    read_project_files,
    resolve_keys,
    write_final,
    write_pass,
)
from tests.workflow.migration.projects import read_final, write_links
from tests.workflow.migration.test_links import make_verbnet_link
from tests.workflow.migration.test_rounds import resolve_all_disputes


@pytest.fixture
def populated_project(project):
    """A project with a final, links, an open round with rulings, and a second entry."""
    write_final(project, "ring-v", "1 6 | 2 ring_off#1 | 3 7 | 4 | 5")
    write_final(project, "knell-v", "1")
    senses = resolve_keys(project, "ring-v", "2 ring_off#1")
    write_links(
        project, "ring-v", make_verbnet_link("2", senses), make_verbnet_link("1", [], target="43.2")
    )
    write_pass(project, "ring-v", "ana", "1 5 | 2 6 4 | 3 7")
    write_pass(project, "ring-v", "ben", "1 5 | 2 | 6 | 4 3 | 7")
    resolve_all_disputes(project, "ana")
    return project


@pytest.mark.parametrize("again", [{"wordnet": "m2"}, {}])
def test_interrupted_migration_is_completed_by_next_run(
    populated_project, tmp_path, monkeypatch, again
):
    reference = Project(shutil.copytree(populated_project.root, tmp_path / "whole"))
    files = reference.migrate(wordnet="m2").files
    assert len(files) == 7
    write = workspace.overwrite_document
    for stop in files if again else files[1:]:

        def write_or_interrupt(root, document, *rest, stop=stop, **options):
            if document.path == stop:
                raise KeyboardInterrupt
            write(root, document, *rest, **options)

        directory = shutil.copytree(populated_project.root, tmp_path / stop.replace("/", "-"))
        with monkeypatch.context() as patch:
            patch.setattr(workspace, "overwrite_document", write_or_interrupt)
            with pytest.raises(KeyboardInterrupt):
                Project(directory).migrate(wordnet="m2")
        Project(directory).migrate(**again)
        assert read_project_files(Project(directory)) == read_project_files(reference)


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        ("groupings/ring-v/ben.toml", "[[group]]", "[[group]", r"ben.toml:\d+:\d+: syntax"),
        ("groupings/ring-v/ben.toml", "39:00", "39:09", r"ben.toml:\d+:\d+: unknown-sense"),
        ("groupings/ring-v/final.toml", "39:01", "39:00", "repeated-sense"),
        ("groupings/ring-v/rulings.toml", "32:00", "32:09", r"rulings.toml:\d\d?:\d+: unknown"),
        ("mappings/ring-v.toml", "ring%2:32:00", "ring%2:32:09", r"ring-v.toml:12:\d+: unknown"),
        ("groupings/ring-v/final.toml", '"m1"', '"m9"', r"final.toml:3:\d+: .*m9"),
    ],
)
def test_invalid_file_aborts_migration(populated_project, path, old, new, message):
    (populated_project.root / path).write_text(
        (populated_project.root / path).read_text().replace(old, new)
    )
    before = read_project_files(populated_project)
    with pytest.raises((FindingsError, FileError), match=message):
        populated_project.migrate(wordnet="m2")
    assert read_project_files(populated_project) == before


def test_file_changed_after_planning_aborts_migration(populated_project):
    migration = populated_project.plan_migration(wordnet="m2")
    write_pass(populated_project, "ring-v", "ben", "1 2 3 4 5 6 7")
    before = read_project_files(populated_project)
    with pytest.raises(ConflictError):
        populated_project.apply_migration(migration)
    assert read_project_files(populated_project) == before


def test_noun_entry_rejects_wordnet_without_nouns(tmp_path, miniature_wordnets):
    project = create_test_project(tmp_path)
    write_final(project, "knell-n", "1")
    with pytest.raises(ResourceError, match="has no nouns"):
        project.migrate(wordnet="m1")


def test_assignment_of_removed_lemma_is_dropped(project):
    project.assign(["knell", "ring"], ["ana"])
    [note] = project.migrate(wordnet="m2").notes
    assert "has no knell-v" in note
    assert list(project.workspace.config.team.assignments) == ["ring-v"]


def test_semantic_types_migrate_with_the_noun_wordnet(project):
    types = {"Odd": SemanticType(hypernyms=("annulet%1:06:00::", "babe%1:18:01::"))}
    project.workspace.save(
        project.workspace.settings, project.workspace.config.replace(types=types)
    )
    assert project.migrate(wordnet="m2").notes == ()
    [note] = project.migrate(wordnet="3.1").notes
    assert "names babe%1:18:01::, with no match" in note
    assert project.workspace.config.types["Odd"].hypernyms == (
        "annulet%1:06:02::",
        "babe%1:18:01::",
    )


def test_real_entries_stay_valid_across_version_sequence(tmp_path, add_wordnet):
    old, new = add_wordnet("1.7"), add_wordnet("2.1")
    add_wordnet("oewn-2021")
    matcher, rng = SenseMatcher(old, new), random.Random(5)
    changed = [
        entry.id
        for entry in rng.sample(old.list_entry_summaries(), 900)
        if any(match.new != key for key, match in matcher.match_entry(entry.id).items())
    ]
    assert len(changed) > 15
    project, before = create_test_project(tmp_path, wordnet="1.7"), {}
    for entry in changed:
        blocks = {}
        for number, _ in enumerate(old.get_sense_keys(entry), 1):
            blocks.setdefault(rng.randrange(3), []).append(str(number))
        partition = "|".join(map(" ".join, blocks.values()))
        before[entry] = write_final(project, entry, partition).value
    project.migrate(wordnet="2.1")
    project.migrate(wordnet="1.7")
    assert {e: read_final(project, e).replace(lost=()) for e in changed} == before
    for version in ("3.0", "oewn-2021", "2.1", "1.7"):
        project.migrate(wordnet=version)
        assert list_validation_errors(project) == []
    assert project.compile().entries == len(changed)
