import pytest

from lexgroup.compare.versions import SenseMatch, SenseMatcher
from lexgroup.resources import Resources
from lexgroup.resources.install import Installer
from tests.benchmarks.migrate_quality import PUBLISHED, measure_quality
from tests.workflow.migration.miniature import install_wordnets


def test_matches_cover_every_kind_of_sense_change(isolated_data_directory):
    install_wordnets(isolated_data_directory)
    matcher = SenseMatcher(*map(Resources().get_wordnet, ("m1", "m2")))
    assert list(matcher.match_entry("ring-v").values()) == [
        SenseMatch("ring%2:39:00::", "ring%2:39:00::"),
        SenseMatch("ring%2:32:00::", "ring%2:41:03::"),
        SenseMatch("ring%2:42:00::", "ring%2:42:00::", offshoots=("ring%2:35:05::",)),
        SenseMatch("ring%2:35:00::", None),
        SenseMatch("ring%2:39:01::", "ring%2:39:00::", certain=False, merged=True),
        SenseMatch("ring%2:39:02::", "ring%2:39:02::", certain=False),
        SenseMatch("ring%2:35:01::", "ring%2:35:01::"),
    ]
    assert matcher.find_new_keys("ring-v") == ("ring%2:35:00::", "ring%2:35:05::")
    assert matcher.map_key("no such key") is None


def test_an_interlingual_id_matches_a_sense_that_was_rewritten(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXGROUP_DATA", str(tmp_path))
    for version, key, gloss in (("a", "32.00", "telephone"), ("b", "41.01", "dial a number")):
        (tmp_path / f"{version}.xml").write_text(
            f"""<LexicalResource><Lexicon id="x"><LexicalEntry id="x-ring-v">
            <Lemma writtenForm="ring" partOfSpeech="v"/>
            <Sense id="oewn-ring__2.{key}.." synset="s"/>
            </LexicalEntry><Synset id="s" ili="i7" partOfSpeech="v"><Definition>{gloss}</Definition>
            </Synset></Lexicon></LexicalResource>"""
        )
        Installer().add("wordnet", version, tmp_path / f"{version}.xml")
    matcher = SenseMatcher(*map(Resources().get_wordnet, "ab"))
    assert matcher.match("ring%2:32:00::") == SenseMatch("ring%2:32:00::", "ring%2:41:01::")


def test_a_key_whose_meaning_changed_is_no_match(add_wordnet, resources):
    matcher = SenseMatcher(add_wordnet("1.7"), resources.wordnet)
    assert resources.wordnet.get_sense("shrive%2:32:00::")
    assert matcher.map_key("shrive%2:32:00::") is None
    assert matcher.map_key("stuff%2:30:02::") == "stuff%2:30:12::"


@pytest.mark.parametrize(("version", "share"), [("1.7", 0.98), ("2.1", 0.996)])
def test_matches_agree_with_the_published_maps(add_wordnet, resources, test_data, version, share):
    old, new = add_wordnet(version), resources.wordnet
    result = measure_quality(old, new, PUBLISHED[version](test_data / "wordnet-maps", old, new))
    assert result.matched / result.senses >= share
    assert result.agreeing / result.checked >= 0.995
