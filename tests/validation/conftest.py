import shutil

import pytest

from lexgroup.project import Project
from tests.validation import valid_project


@pytest.fixture(scope="session")
def template_root(tmp_path_factory, isolated_data_directory):
    return valid_project.create_adjudicated_project(tmp_path_factory.mktemp("sound")).root


@pytest.fixture
def project(template_root, tmp_path):
    """A valid project: one entry with two passes, rulings, a final and links."""
    return Project(shutil.copytree(template_root, tmp_path / "project"))


@pytest.fixture
def open_round(project):
    """The same entry before it was adjudicated."""
    for path in (valid_project.RULINGS, valid_project.FINAL, valid_project.LINK_FILE):
        valid_project.remove_file(project, path)
    return project
