import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgroup.model import Team
from lexgroup.store import identity, layout
from lexgroup.util.errors import LexgroupError, WorkflowError
from lexgroup.util.names import normalize_entry_id
from tests.lexicons import write_final

INVALID_ON_WINDOWS = re.compile(r'[<>:"/\\|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)')


@given(st.text() | st.text("./\\%2Fcon: "))
def test_entry_file_name_is_portable_and_round_trips(raw_entry):
    entry = normalize_entry_id(raw_entry)
    name = layout.encode_file_name(entry)
    assert (
        layout.decode_file_name(name)
        == layout.get_path_entry(layout.get_link_file_path(entry))
        == entry
    )
    assert not INVALID_ON_WINDOWS.search(name)
    assert not name.startswith(".")


@pytest.mark.parametrize("entry", ["con-v", "o.k.-v", "pull_one's_weight-v", "km/h-n", ".22-n"])
def test_lemmas_with_special_characters_round_trip(project, entry):
    senses = project.workspace.resources.wordnet.get_sense_keys(entry)
    write_final(project, entry, " ".join(senses))
    assert project.entries() == [entry]
    assert project.workspace.get_entry_files(entry).final.value.senses() == senses
    assert project.validate().findings == ()


@pytest.mark.parametrize(
    "name", ["../x", "/x", "a/b", "a\\b", "..", ".a", "final", "Rulings", "NUL", "", "a" * 41]
)
def test_invalid_handle_is_rejected(name):
    with pytest.raises(WorkflowError, match="cannot be a name"):
        identity.resolve_handle(name, Team())
    with pytest.raises(WorkflowError):
        identity.resolve_handle("Git Name", Team(roster={name: "Git Name"}))


def test_path_as_entry_is_rejected(project):
    for raw_entry in ("../../x", "/tmp/x-v", "a\x00b"):
        with pytest.raises(LexgroupError):
            project.open_pass(raw_entry, "a")


def test_roster_matches_handle_and_git_name():
    team = Team(roster={"ana": "Ana Pérez"})
    assert (
        identity.resolve_handle("ANA", team) == identity.resolve_handle("ana  pérez", team) == "ana"
    )
    with pytest.raises(WorkflowError, match="Did you mean ana"):
        identity.resolve_handle("anna", team)


def test_default_user_precedence(project, monkeypatch):
    assert project.workspace.find_user() is None
    identity.save_default_name("told")
    assert project.workspace.require_user() == "told"
    for name, value in {"COUNT": "1", "KEY_0": "user.name", "VALUE_0": "Ana M. Pérez"}.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    assert project.workspace.require_user() == "ana-m-pérez"
    monkeypatch.setenv("LEXGROUP_USER", "Ben")
    assert (project.workspace.require_user(), project.workspace.require_user("cy")) == ("ben", "cy")
