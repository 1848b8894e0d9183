"""PropBank, VerbNet, FrameNet and SemLink, on their real files and on miniatures."""

import zipfile

import pytest

from lexgroup.resources import Resources
from lexgroup.resources.framenet import FrameNet
from lexgroup.resources.propbank import PropBank
from lexgroup.resources.semlink import SemLink
from lexgroup.resources.targets import is_placeholder
from lexgroup.resources.verbnet import VerbNet
from lexgroup.util.errors import FileError


def build_index(kind, tmp_path, files, version="9"):
    with zipfile.ZipFile(tmp_path / "source.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    kind.build(tmp_path / "index", tmp_path / "source.zip", version)
    return kind(tmp_path / "index", version)


def test_malformed_frame_files_are_reported_and_recovered(newest_resources):
    propbank = newest_resources.propbank
    malformed = {(d.path, d.line) for d in propbank.list_defects() if "malformed" in d.message}
    assert malformed == {("check.xml", 304), ("rend.xml", 38)}
    for roleset in ("check.01", "check_in.02", "check_in.04", "check_up.06", "rend.01"):
        assert propbank.get(roleset).roles
    assert propbank.has_member("check_up.06", "check_up-v")


@pytest.mark.parametrize("damage", ["</roleset></predicate></frameset>", "<roles>", "<a b=>", "&"])
def test_malformed_roleset_does_not_hide_others(tmp_path, damage):
    text = f"""<frameset><predicate lemma="zip"><roleset id="zip.01" name="close">{damage}</roleset>
        </predicate><predicate lemma="zip_up"><roleset id="zip.02" name="shut"/></predicate>
        </frameset>"""
    propbank = build_index(PropBank, tmp_path, {"frames/zip.xml": text, "frames/empty.xml": ""})
    assert propbank.get_entry_target_ids("zip-v") == ("zip.01",)
    assert propbank.get_entry_target_ids("zip_up-v") == ("zip.02",)
    assert {defect.path for defect in propbank.list_defects()} == {"zip.xml", "empty.xml"}


def test_rolesets_are_read_from_other_lemmas_files(newest_resources):
    propbank = newest_resources.propbank
    assert "burgle.02" in propbank.get_entry_target_ids("burgle-v")
    assert "call_up.08" in propbank.get_entry_target_ids("call_up-v")
    assert "call_up.08" in [target.id for target in propbank.get_phrase_targets("call-v")]
    assert not propbank.has_member("call_up.08", "call-v")


def test_a_roleset_defined_twice_is_one_target_and_a_defect(newest_resources):
    propbank = newest_resources.propbank
    assert propbank.get_entry_target_ids("overhang-v").count("overhang.01") == 1
    assert [(d.path, d.line) for d in propbank.list_defects() if "overhang.01" in d.message] == [
        ("overhang.xml", 5)
    ]


def test_propbank_records_former_ids_and_releases(newest_resources):
    propbank = newest_resources.propbank
    assert propbank.find_renamed_rolesets("add.04") == ("add_up.04",)
    assert propbank.find_renamed_rolesets("call.08") == ("call_up.08",)
    assert "1.0" in propbank.get_releases("add.01") - propbank.get_releases("add_up.04")


def test_propbank_1_aligns_arguments_with_verbnet(resources):
    claims = {claim.target: claim for claim in resources.propbank.get_assertions("leave.02")}
    assert claims["13.3"].roles == (("Arg0", "Agent"), ("Arg1", "Theme"), ("Arg2", "Recipient"))
    assert resources.propbank.get("leave.02").roles[0] == ("Arg0", "giver / leaver")


def test_member_keys_are_normalized_and_keep_uncertainty(newest_resources):
    verbnet = newest_resources.verbnet
    (murder,) = [m for m in verbnet.get_sense_members("murder%2:41:00::") if m.entry == "murder-v"]
    assert (murder.target.startswith("murder-42.1"), murder.uncertain) == (True, ())
    assert [m.uncertain for m in verbnet.get_sense_members("knit%2:35:00::")] == [
        ("knit%2:35:00::",)
    ]


def test_ten_keys_of_verbnet_3_4_resolve_nowhere(newest_resources):
    wordnet = newest_resources.wordnet
    known = {
        key
        for entry in wordnet.list_entry_summaries("v")
        for key in wordnet.get_sense_keys(entry.id)
    }
    defects = newest_resources.verbnet.find_unknown_keys(known.__contains__)
    assert len({defect.message.split()[2] for defect in defects}) == 10
    assert all(defect.path.endswith(".xml") and defect.line for defect in defects)


def test_placeholders_are_never_targets(newest_resources):
    assert all(map(is_placeholder, ["None", "NM", "nm", "NP", "best_guess", "expired"]))
    propbank, verbnet = newest_resources.propbank, newest_resources.verbnet
    named = {
        claim.target
        for name in propbank.list_target_ids()
        for claim in propbank.get_assertions(name)
    }
    named |= {frame for member in verbnet.get_entry_members("leave-v") for frame in member.frames}
    assert "Departing" in named
    assert not any(map(is_placeholder, named))


def test_bare_class_numbers(newest_resources):
    verbnet = newest_resources.verbnet
    assert verbnet.locate("114-1", "act-v") == ("act-114-1-1",)
    assert verbnet.locate("9.10", "pocket-v")[0].startswith("pocket-9.10")
    assert verbnet.locate("9.1", "pocket-v") == ()
    assert "93" in dict(newest_resources.semlink.get_roleset_classes("adopt.01"))
    assert verbnet.locate("93", "adopt-v") == ("adopt-93.1",)


def test_a_subclass_inherits_and_its_members_belong_to_its_class(resources):
    verbnet = resources.verbnet
    top, subclass = verbnet.get("give-13.1"), verbnet.get("give-13.1-1")
    assert subclass.parent == top.id
    assert set(top.frames) < set(subclass.frames)
    assert dict(subclass.roles)["Agent"] == "+animate | +organization"
    assert verbnet.has_member(top.id, "give-v")
    assert not verbnet.has_member(subclass.id, "lend-v")


def test_hyphens_and_underscores_are_one_spelling(resources):
    assert (
        resources.verbnet.get_entry_target_ids("turn_down-v")
        == resources.verbnet.get_entry_target_ids("turn-down-v")
        != ()
    )


def test_frames(resources):
    framenet = resources.framenet
    giving = framenet.get("Giving")
    assert giving.definition.startswith("A Donor transfers a Theme")
    assert giving.examples[0] == "Barney gave the beer to Moe."
    core = giving.roles[: framenet.count_core_elements("Giving")]
    assert [role.name for role in core] == ["Donor", "Recipient", "Theme"]
    assert framenet.get_member_gloss("Giving", "leave-v") == "bequeath"
    assert framenet.has_member("Giving", "hand_out-v")
    assert framenet.has_member("Giving", "gift-n")
    assert len(framenet.list_target_ids()) == 1221


def test_the_oldest_versions():
    oldest = Resources({"verbnet": "2.1", "framenet": "1.5"})
    assert len(oldest.framenet.list_target_ids()) == 1019
    assert oldest.verbnet.has_member("escape-51.1-1", "climb-v")


def test_search_puts_ids_and_words_first(resources):
    assert resources.framenet.search("giving")[0].id == "Giving"
    assert resources.propbank.search("Leave")[0].id == "leave.01"
    assert resources.verbnet.search("9.10")[0].id == "pocket-9.10"
    assert resources.propbank.search("%") == resources.propbank.search(" ") == ()


def test_semlink(newest_resources):
    semlink = newest_resources.semlink
    assert ("Arg2", "goal") in dict(semlink.get_roleset_classes("leave.02"))["13.3"]
    assert ("51.2-1", "Departing") in semlink.get_member_frames("leave-v")
    assert ("Agent", "Donor") in dict(semlink.get_frame_roles("Giving"))["13.3"]


def test_only_the_requested_version_of_a_repository_is_read(tmp_path):
    def format_class(name):
        return f'<VNCLASS ID="{name}"><MEMBERS><MEMBER name="zip" wn=""/></MEMBERS></VNCLASS>'

    files = {
        "repo/verbnet3.3/zip.xml": format_class("zip-1"),
        "repo/verbnet3.4/zip.xml": format_class("zip-1.1"),
        "repo/verbnet3.4/drafts/zip.xml": format_class("zip-2"),
    }
    assert build_index(VerbNet, tmp_path, files, "3.4").list_target_ids() == ("zip-1.1",)


@pytest.mark.parametrize("kind", [PropBank, VerbNet, FrameNet, SemLink])
def test_a_source_of_another_kind_is_refused(tmp_path, kind):
    with pytest.raises(FileError, match="there is no"):
        build_index(kind, tmp_path, {"notes.xml": "<notes/>"})
