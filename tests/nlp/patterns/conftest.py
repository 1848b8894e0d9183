from functools import partial

import pytest

from lexgroup.model import edits
from lexgroup.store import layout
from lexgroup.store.workspace import Workspace
from tests.lexicons import resolve_keys, write_final
from tests.taggers import write_lexical_sample

FOODS = "soup", "bread", "cheese", "wine", "meat"
ARMIES = "army", "navy", "company", "government", "committee"
# The groups are "do duty or work for", "give food", and all other senses.
PARTITION = "2 7 14 | 5 6 | 1 3 4 8 9 10 11 12 13 15"


@pytest.fixture
def final(project):
    """Return a function that writes the final of *serve*, with patterns for its first groups."""

    def write_patterns(*patterns):
        document = write_final(project, "serve-v", PARTITION)
        value = document.value
        for id, group_patterns in enumerate(patterns, 1):
            value = edits.update_group(value, str(id), patterns=tuple(group_patterns))
        # Unlike `Project`, a plain `Workspace` also saves invalid finals.
        Workspace(project.root).save(document, value)
        return project.root / layout.get_final_path("serve-v")

    return write_patterns


@pytest.fixture
def train(project, tmp_path):
    work, food = resolve_keys(project, "serve-v", "7 6")
    instances = [(food, f"She [served] the {word}.") for word in FOODS]
    instances += [(work, f"She [served] the {word}.") for word in ARMIES]
    return write_lexical_sample(tmp_path / "train.xml", {"serve.v": instances})


@pytest.fixture
def patterns(run_json):
    return partial(run_json, "patterns")
