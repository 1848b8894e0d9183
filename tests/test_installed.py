"""Run the main workflow with an installed copy of lexgroup, outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lexgroup.project import Project
from tests.lexicons import write_pass

CHECKOUT = Path(__file__).parent.parent
LOOKUP_SCRIPT = (
    'import lexgroup; print(lexgroup.__file__, lexgroup.load("build").group_of("%s").id)'
)


def run_process(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def build_wheel(directory):
    run_process(sys.executable, "-m", "build", "--outdir", directory, CHECKOUT)
    return next(directory.glob("*.whl"))


def create_git_url(directory):
    shutil.copytree(
        CHECKOUT, directory, ignore=shutil.ignore_patterns(".*", "build", "__pycache__")
    )
    git = ("git", "-C", directory, "-c", "user.name=a", "-c", "user.email=a@example.org")
    for arguments in ("init", "add .", "commit -m all"):
        run_process(*git, *arguments.split())
    return f"git+{directory.as_uri()}"


@pytest.mark.parametrize("package", [build_wheel, create_git_url])
def test_installed_package_runs_the_main_workflow(tmp_path, package):
    site, demo = tmp_path / "site", tmp_path / "demo"
    source = package(tmp_path / "source")
    run_process(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, source)
    environment = {**os.environ, "PYTHONPATH": str(site)}

    def run_lexgroup(*arguments, cwd=demo):
        return run_process(site / "bin" / "lexgroup", *arguments, cwd=cwd, env=environment)

    run_lexgroup("init", "demo", "--example", cwd=tmp_path)
    project = Project(demo)
    assert project.entries() == Project(CHECKOUT).entries()
    for name, partition in {"a": "1 2 | 3", "b": "1 | 2 3"}.items():
        write_pass(project, "knit-v", name, partition, status="draft")
        run_lexgroup("submit", "knit", "--as", name)
    run_lexgroup("adjudicate", "knit", "--as", "c", "--take", "b", "--reason", "2 is no craft")
    run_lexgroup("validate")
    run_lexgroup("compile", "--html")
    output = run_process(
        sys.executable, "-c", LOOKUP_SCRIPT % "knit%2:36:01::", cwd=demo, env=environment
    )
    assert output.split() == [str(site / "lexgroup" / "__init__.py"), "knit-v.2"]
