from lexgroup.model import Reference
from tests.lexicons import create_test_project, read_project_files, write_final


def test_references_to_the_new_version_survive_export_and_import(tmp_path):
    project = create_test_project(tmp_path / "project")
    document = write_final(project, "boil-v", "1 2 | 3 4 5")
    first, second = document.value.groups
    # Sense 3 is in the other group, and sense 99 does not exist.
    references = tuple(Reference(source="WordNet 3.1", senses=n) for n in ("1,3", "99"))
    groups = (first.replace(references=references), second)
    project.workspace.save(document, document.value.replace(groups=groups))
    project.migrate(wordnet="3.1")
    expected = read_project_files(project)
    project.export("ontonotes", tmp_path / "export")
    report = project.import_files("ontonotes", tmp_path / "export", replace=True)
    assert report.entries == {"boil-v": "unchanged"}
    assert read_project_files(project) == expected
