import pytest

from tests.lexicons import create_test_project
from tests.workflow.migration.miniature import install_wordnets


@pytest.fixture(scope="session")
def miniature_wordnets(isolated_data_directory):
    install_wordnets(isolated_data_directory)


@pytest.fixture
def project(tmp_path, miniature_wordnets):
    """An empty project on the first miniature WordNet."""
    return create_test_project(tmp_path / "project", wordnet="m1")
