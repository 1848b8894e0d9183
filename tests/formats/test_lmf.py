"""The groups as a wordnet, checked by its DTDs and read by `wn`."""

import pytest
import wn
from lxml import etree

from lexgroup.model import Example, Group, edits
from tests.lexicons import resolve_keys, write_final


@pytest.fixture
def exported(project, tmp_path):
    rest = resolve_keys(project, "abandon-v", "5")
    document = write_final(project, "abandon-v", "1 3 | 2 4", ungrouped=rest)
    use = Group(id="9", label="let go \x1b<&>", examples=[Example(text="Abandon yourself.")])
    made = edits.update_group(document.value, "1", note="two\nlines")
    project.workspace.save(document, made.replace(groups=(*made.groups, use)))
    project.review_links("abandon-v", [("1", "abandon.01", "accepted")], "ana")
    write_final(project, "ferret-v", "1 2 | 3 ferret_out#1")
    for entry in ("ferret_out-v", "pull_one's_weight-v", "o.k.-v", "km/h-n"):
        write_final(project, entry, "1")
    project.export("lmf", tmp_path / "groups.xml")
    return tmp_path / "groups.xml"


@pytest.mark.parametrize("version", ["1.1", "1.3", "1.4"])
def test_export_conforms_to_dtd(version, exported, test_data):
    etree.DTD(test_data / "oewn-2021" / f"WN-LMF-{version}.dtd").assertValid(etree.parse(exported))


def test_wn_loads_export_and_finds_every_group(exported, project, tmp_path, monkeypatch):
    monkeypatch.setattr(wn.config, "data_directory", tmp_path / "wn")
    wn.add(exported, progress_handler=None)
    wordnet = wn.Wordnet("lexicon:0.1.0")
    first, _, use, alone = wordnet.synsets("abandon", "v")
    assert first.definition() == "final label 1"
    assert first.metadata()["identifier"] == "abandon-v.1"
    assert first.metadata()["source"].split() == list(resolve_keys(project, "abandon-v", "1 3"))
    assert first.metadata()["relation"] == "propbank:abandon.01"
    assert use.examples() == ["Abandon yourself."]
    assert alone.definition().startswith("leave someone who needs")
    assert wordnet.synsets("ferret", "v")[1].lemmas() == ["ferret", "ferret out"]
    assert len(wordnet.synsets("ferret out")) == 2
    assert wordnet.synsets("pull one's weight")
    assert wordnet.synsets("km/h", "n")
