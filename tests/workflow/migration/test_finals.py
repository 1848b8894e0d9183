import pytest

import lexgroup
from lexgroup.model import edits
from lexgroup.util.errors import NotFoundError
from tests.lexicons import (
    format_partition,
    list_validation_errors,
    read_project_files,
    resolve_keys,
    write_final,
)
from tests.workflow.migration.projects import read_final

SOUND, PHONE, BAND, TOLL = (f"ring%2:{key}::" for key in ("39:00", "32:00", "35:00", "39:01"))
FINE_PARTITION = "1 6 | 2 ring_off#1 ring_up#1 | 3 7 | 4 | 5"


def test_senses_are_matched_by_meaning_and_group_ids_are_kept(project):
    write_final(project, "ring-v", FINE_PARTITION)
    project.migrate(wordnet="m2")
    final = read_final(project)
    assert format_partition(project, final) == "1 4 | 2 ring_up#1 | 3 5 |  | "
    assert [group.id for group in final.groups] == list("12345")
    # The old key of `band` now means something else, so it is a new sense.
    assert final.ungrouped == (BAND, "ring%2:35:05::")
    assert {(lost.sense, lost.group, lost.successor) for lost in final.lost} == {
        (BAND, "4", ""),
        (TOLL, "5", SOUND),
        ("ring_off%2:32:00::", "2", ""),
    }
    assert {doubt.sense for doubt in final.doubtful} == {TOLL, "ring%2:39:02::"}


def test_migrated_entry_compiles_and_needs_review(project):
    write_final(project, "ring-v", FINE_PARTITION)
    project.migrate(wordnet="m2")
    assert list_validation_errors(project) == []
    project.compile()
    hierarchy = lexgroup.load(project.root / "build")
    assert hierarchy.group_of(project.carry_sense(PHONE, "m1")).id == "ring-v.2"
    assert [group.id for group in hierarchy["ring"].groups] == [f"ring-v.{n}" for n in "12345"]
    assert [status.stage for status in project.status()] == ["review"]


def test_merge_within_group_is_not_doubtful(project):
    write_final(project, "ring-v", "1 5 | 2 3 4 6 7")
    project.migrate(wordnet="m2")
    assert TOLL not in {doubt.sense for doubt in read_final(project).doubtful}


def test_entry_with_removed_lemma_round_trips(project):
    before = write_final(project, "knell-v", "1").value
    project.migrate(wordnet="m2")
    assert list_validation_errors(project) == []
    assert project.compile().entries == 1
    assert [lost.gloss for lost in read_final(project, "knell-v").lost] == ["announce a death"]
    project.migrate(wordnet="m1")
    assert read_final(project, "knell-v") == before


def test_reverse_migration_restores_groups_and_records_only_new_losses(project):
    document = write_final(project, "ring-v", FINE_PARTITION)
    before = project.workspace.save(
        document, edits.update_group(document.value, "3", also=(BAND,))
    ).value
    project.migrate(wordnet="m2")
    migration = project.migrate(wordnet="m1")
    final = read_final(project)
    assert final.replace(lost=()) == before
    assert {lost.wordnet for lost in final.lost} == {"m2"}
    assert (migration.totals()["returned"], migration.totals()["doubtful"]) == (3, 0)
    assert not migration.entries[0].to_review


def test_sense_restored_in_third_version_rejoins_its_group(project):
    write_final(project, "ring-v", FINE_PARTITION)
    project.migrate(wordnet="m2")
    project.migrate(wordnet="m3")
    final = read_final(project)
    assert final.group("4").senses == ("ring%2:35:07::",)
    assert [lost.sense for lost in final.lost] == ["ring_off%2:32:00::", TOLL]
    assert len(final.doubtful) == 2
    assert list_validation_errors(project) == []


def test_a_sense_whose_group_was_deleted_returns_ungrouped(project):
    write_final(project, "ring-v", FINE_PARTITION)
    project.migrate(wordnet="m2")
    document = project.open_final("ring")
    project.amend(document, edits.delete_group(document.value, "4"), user="cy")
    project.migrate(wordnet="m3")
    assert "ring%2:35:07::" in read_final(project).ungrouped


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_comments_follow_their_senses(project, encoding, newline):
    path = project.root / write_final(project, "ring-v", "1 3 6 7 | 4 2 | 5").path
    text = path.read_text()
    for key, comment in ((PHONE, "British"), (BAND, "birds only"), (TOLL, "bells")):
        text = text.replace(f'  "{key}",', f'  # {comment}\n  "{key}",')
    path.write_text(text.replace('"ring%2:42:00::",', "3,  # typed"), encoding, newline=newline)
    project.migrate(wordnet="m2")
    text = path.read_text()
    assert '# British\n  "ring%2:41:03::"' in text
    assert f'# bells\n  "{SOUND}"' in text
    assert '"ring%2:42:00::",  #: 3  # typed' in text
    # The sense is lost and its key is reused, so the comment must not follow the key.
    assert "# birds only" in text.partition('id = "2"')[2]


def test_amendments_are_migrated(project):
    write_final(project, "ring-v", "1 2 3 4 5 6 7")
    document = project.open_final("ring")
    split = edits.new_group(document.value, resolve_keys(project, "ring-v", "2"), "phone")
    project.amend(document, split, "speech", "cy")
    project.migrate(wordnet="m2")
    assert ("ring%2:41:03::",) in read_final(project).amendments[0].after


def test_migration_is_idempotent(project):
    write_final(project, "ring-v", FINE_PARTITION)
    project.migrate(wordnet="m2")
    before = read_project_files(project)
    assert project.migrate(wordnet="m2").files == project.migrate().files == []
    assert read_project_files(project) == before
    assert project.fmt(check=True) == []


def test_carry_sense_maps_a_single_key(project):
    assert project.carry_sense("Ring%2:32:00", "m1", "m2") == "ring%2:41:03::"
    assert project.carry_sense("ring%2:41:03::", "m2") == PHONE
    assert project.carry_sense(BAND, "m1", "m2") is None
    with pytest.raises(NotFoundError, match="m2 has no sense"):
        project.carry_sense(PHONE, "m2")
