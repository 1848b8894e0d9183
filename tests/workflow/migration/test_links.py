import pytest

from lexgroup.cli.views import migrate as view
from tests.lexicons import create_test_project, list_validation_errors, resolve_keys, write_final
from tests.workflow.migration.projects import read_links, write_links


def make_verbnet_link(group, senses, **fields):
    link = {"group": group, "resource": "verbnet", "target": "sound_emission-43.2"}
    return link | {"senses": senses, **fields}


def test_link_without_remaining_senses_does_not_cover_group(project):
    write_final(project, "ring-v", "1 2 | 3 4 | 5 6 | 7 ring_off#1")
    two, four, five, off = resolve_keys(project, "ring-v", "2 4 5 ring_off#1")
    write_links(
        project,
        "ring-v",
        make_verbnet_link("1", [two], status="accepted"),
        make_verbnet_link("2", [four], status="accepted", reviewer="cy"),
        make_verbnet_link("3", [five], source="derived"),
        make_verbnet_link("4", [off], status="rejected"),
    )
    migration = project.migrate(wordnet="m2")
    migrated, stranded, rejected = read_links(project)
    assert (migrated.senses, migrated.status) == (("ring%2:41:03::",), "accepted")
    assert not stranded.is_live
    assert stranded.note == f"Accepted by cy for {four} of WordNet m1, lost in m2."
    assert rejected.status == "rejected"
    assert [change.group for change in migration.entries[0].links] == ["2", "3", "4"]
    assert list_validation_errors(project) == []


def test_stale_link_repair_is_undone_by_reverse_migration(tmp_path, newest_resources):
    project = create_test_project(tmp_path)
    write_final(project, "add-v", "1 2 | 3 4 5 6")
    link = {"group": "1", "resource": "propbank", "target": "add.04", "status": "accepted"}
    write_links(project, "add-v", link, {**link, "group": "2", "target": "subtract.77"})
    migration = project.migrate(propbank="3.4")
    repaired, unresolved = read_links(project, "add-v")
    assert (repaired.target, repaired.formerly) == ("add_up.04", ("add.04",))
    assert (repaired.status, unresolved.status) == ("accepted", "unresolved")
    assert [change.fate for change in migration.entries[0].links] == ["repaired", "unresolved"]
    assert migration.pins == {"propbank": ("1.0", "3.4")}
    assert list_validation_errors(project) == project.migrate().files == []
    project.migrate(propbank="1.0")
    restored = read_links(project, "add-v")[0]
    assert (restored.target, restored.formerly) == ("add.04", ("add_up.04",))


def test_links_to_a_resource_that_is_dropped_are_kept(project):
    write_final(project, "ring-v", "1 2 3 4 5 6 7")
    write_links(project, "ring-v", make_verbnet_link("1", []))
    assert project.migrate(verbnet="none").files == ["lexgroup.toml"]
    assert project.workspace.resources.verbnet is None


def test_accepted_status_is_restored_with_its_target(tmp_path, newest_resources):
    project = create_test_project(tmp_path, propbank="3.4")
    write_final(project, "google-v", "1")
    link = {"group": "1", "resource": "propbank", "target": "google.01", "reviewer": "cy"}
    write_links(project, "google-v", link | {"status": "accepted"})
    before = read_links(project, "google-v")
    project.migrate(propbank="1.0")
    assert read_links(project, "google-v")[0].status == "unresolved"
    project.migrate(propbank="3.4")
    assert read_links(project, "google-v") == before


def test_a_role_that_the_new_version_lacks_moves_to_the_note(tmp_path, newest_resources):
    project = create_test_project(tmp_path)
    write_final(project, "begin-v", "1 2 3 4 5 6 7 8 9 10")
    rows = [{"propbank": "Arg0", "verbnet": "Agent"}, {"propbank": "Arg1", "verbnet": "Theme"}]
    link = {"group": "1", "resource": "verbnet", "target": "begin-55.1-1-1", "roles": rows}
    write_links(project, "begin-v", link)
    assert list_validation_errors(project) == []
    migration = project.migrate(verbnet="3.4")
    [migrated] = read_links(project, "begin-v")
    assert [(row.propbank, row.verbnet) for row in migrated.roles] == [
        ("Arg0", "Agent"),
        ("Arg1", ""),
    ]
    assert "Arg1 = Theme" in migrated.note
    assert [(change.fate, change.roles) for change in migration.entries[0].links] == [
        ("trimmed", ("Theme",))
    ]
    assert list_validation_errors(project) == project.migrate().files == []


@pytest.mark.parametrize(
    ("numbers", "fields"),
    [
        ("3 4", {"status": "accepted", "reviewer": "cy"}),
        ("4", {"status": "accepted", "reviewer": "cy", "source": "derived", "note": "Checked."}),
        ("4", {"status": "rejected", "reviewer": "cy"}),
        ("4", {"source": "imported"}),
        ("5", {"status": "accepted"}),
        ("1 5", {"status": "accepted"}),
    ],
)
def test_round_trip_restores_lost_and_merged_senses_to_links(project, numbers, fields):
    write_final(project, "ring-v", "1 2 5 | 3 4 | 6 7")
    group = "1" if "5" in numbers else "2"
    write_links(
        project,
        "ring-v",
        make_verbnet_link(group, resolve_keys(project, "ring-v", numbers), **fields),
    )
    expected = read_links(project)
    project.migrate(wordnet="m2")
    assert read_links(project)[0].senses != expected[0].senses
    assert list_validation_errors(project) == []
    project.migrate(wordnet="m1")
    assert read_links(project) == expected


def test_lost_sense_returns_to_its_link_under_a_new_key(project):
    write_final(project, "ring-v", "1 2 5 | 3 4 | 6 7")
    senses = resolve_keys(project, "ring-v", "4")
    write_links(project, "ring-v", make_verbnet_link("2", senses, status="accepted", reviewer="cy"))
    project.migrate(wordnet="m2")
    project.migrate(wordnet="m3")
    [link] = read_links(project)
    assert (link.senses, link.status, link.reviewer) == (("ring%2:35:07::",), "accepted", "cy")


def test_returning_sense_does_not_undo_a_later_review(project):
    write_final(project, "ring-v", "1 2 5 | 3 4 | 6 7")
    write_links(
        project,
        "ring-v",
        make_verbnet_link("2", resolve_keys(project, "ring-v", "4"), status="accepted"),
    )
    project.migrate(wordnet="m2")
    project.review_links("ring", [("2", "sound_emission-43.2", "rejected")], "cy")
    project.migrate(wordnet="m1")
    [link] = read_links(project)
    assert (link.status, link.lost) == ("rejected", ())
    assert "ring%2:35:00::" not in link.senses


@pytest.mark.parametrize("versions", [{}, {"wordnet": "m2"}, {"propbank": "none"}])
def test_roles_of_unchanged_resource_are_kept(project, versions):
    write_final(project, "ring-v", "1 2 3 4 5 6 7")
    write_links(project, "ring-v", make_verbnet_link("1", [], roles=[{"verbnet": "Agnet"}]))
    expected = read_links(project)
    project.migrate(**versions)
    assert read_links(project) == expected


def test_report_starts_with_counts_and_lists_only_unresolved_links(tmp_path, newest_resources):
    project = create_test_project(tmp_path)
    write_final(project, "add-v", "1 2 | 3 4 5 6")
    link = {"group": "1", "resource": "propbank", "target": "add.04"}
    write_links(project, "add-v", link, {**link, "group": "2", "target": "subtract.77"})
    project.migrate(propbank="1.0")  # Makes subtract.77 unresolved before the migration.
    lines = list(view.format_migration(project.plan_migration(propbank="3.4")))
    assert lines[:2] == ["PropBank: 1.0 to 3.4.", "Links: 1 repaired, 1 unresolved."]
    assert lines[-2:] == ["add-v", "  link      subtract.77 (group 2) has no certain successor"]
