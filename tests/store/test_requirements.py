"""A job installs its resources before it starts. Parsing and validation download nothing."""

import shutil

import pytest

from lexgroup import Project, ResourceError, validation
from lexgroup.model import Pass
from lexgroup.resources.data_directory import DataDirectory
from lexgroup.resources.install import Installer
from lexgroup.store.workspace import Workspace
from tests.validation import valid_project
from tests.validation.valid_project import LINK_FILE, RULINGS, A, B, replace_text


@pytest.fixture
def project(tmp_path):
    """Hand-written passes with sense numbers, and links to PropBank and FrameNet."""
    return valid_project.create_adjudicated_project(tmp_path / "project")


@pytest.fixture
def uninstall_all(isolated_data_directory, tmp_path, monkeypatch):
    """A function that empties the data directory, and returns a log of the later downloads."""
    downloads = []

    def install_from_fixture(self, name, version, **options):
        downloads.append(f"{name} {version}")
        source = min((isolated_data_directory / "index").glob(f"{name}-*.sqlite"))
        if name == "wordnet":
            source = isolated_data_directory / "index/wordnet-3.0.sqlite"
        shutil.copy(source, DataDirectory().get_index_path(name, version))

    def switch_data_directory():
        (tmp_path / "empty/index").mkdir(parents=True)
        monkeypatch.setenv("LEXGROUP_DATA", str(tmp_path / "empty"))
        monkeypatch.setattr(DataDirectory, "find_copies", lambda *_: iter(()))
        monkeypatch.setattr(Installer, "install", install_from_fixture)
        return downloads

    return switch_data_directory


def test_reader_and_checks_download_nothing(project, uninstall_all):
    downloads = uninstall_all()
    workspace = Workspace(project.root)
    with pytest.raises(ResourceError, match="not installed"):
        workspace.read(A, Pass)
    with pytest.raises(ResourceError, match="not installed"):
        validation.check_release(workspace, workspace.get_entry_files("leave-v"))
    assert downloads == []


@pytest.mark.parametrize("command", ["validate", "compile", "export csv --out groups.csv"])
def test_first_run_installs_only_the_linked_resources(project, uninstall_all, run, command):
    replace_text(project, LINK_FILE, "Departing", "departing")
    downloads = uninstall_all()
    arguments = command.replace("groups.csv", str(project.root / "groups.csv")).split()
    assert run(*arguments).exit_code == 0
    assert sorted(downloads) == ["framenet 1.7", "propbank 1.0", "wordnet 3.0"]


@pytest.mark.parametrize("command", ["status", "diff leave", "fmt", "submit leave --as a"])
def test_sense_numbers_install_wordnet(project, uninstall_all, run, command):
    valid_project.remove_file(project, RULINGS)
    replace_text(project, A, "submitted", "draft" if "submit" in command else "submitted")
    downloads = uninstall_all()
    assert run(*command.split()).exit_code == (1 if "diff" in command else 0)
    assert downloads == ["wordnet 3.0"]


def test_commands_that_need_no_resource_install_none(project, uninstall_all, run):
    valid_project.remove_file(project, RULINGS)
    project.fmt()
    downloads = uninstall_all()
    for command in ("assign leave --groupers a,b", "explain syntax"):
        assert run(*command.split()).exit_code == 0
    assert (Project(project.root).entries(), downloads) == (["leave-v"], [])


@pytest.mark.parametrize("method", ["validate", "status", "fmt", "diff_all"])
def test_closed_round_installs_its_own_wordnet(project, uninstall_all, method):
    for path in (A, B, RULINGS):
        replace_text(project, path, '"3.0"', '"3.1"')
    downloads = uninstall_all()
    Installer().install("wordnet", "3.0")
    reopened = Project(project.root)
    getattr(reopened, method)()
    assert "wordnet 3.1" in downloads
    assert reopened.workspace.read(A, Pass).value.groups[0].senses[0] == "leave%2:38:01::"
