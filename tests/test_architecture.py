import inspect
import runpy
from pathlib import Path

import grimp
import networkx

from lexgroup import Project
from lexgroup.corpus.tagged.options import SEMCOR
from lexgroup.nlp.patterns.settings import InductionThresholds


def test_modules_have_no_import_cycles():
    """Imports inside functions count; those under `TYPE_CHECKING` do not."""
    imports = grimp.build_graph("lexgroup", exclude_type_checking_imports=True, cache_dir=None)
    graph = networkx.DiGraph(
        (importer, imported)
        for importer in imports.modules
        for imported in imports.find_modules_directly_imported_by(importer)
    )
    components = networkx.strongly_connected_components(graph)
    assert [sorted(modules) for modules in components if len(modules) > 1] == []


def test_project_exposes_only_documented_members(project):
    generator = runpy.run_path(Path(__file__).parents[1] / "docs" / "methods.py")
    documented = " ".join(generator["SECTIONS"].values()).split()
    public = {name for name in dir(project) if not name.startswith("_")}
    assert public == {*documented, "root", "workspace"}


def test_project_defaults_match_the_pattern_defaults():
    """`Project` repeats these values, because importing them would slow `load`."""
    parameters = inspect.signature(Project.induce_patterns).parameters
    assert parameters["min_precision"].default == InductionThresholds().precision
    assert parameters["train"].default == SEMCOR
