"""OntoNotes' real inventories, and small ones for what they do not show."""

import shutil
from collections import Counter

import pytest
from lxml import etree

from lexgroup.formats.import_issues import IssueKind
from lexgroup.formats.ontonotes_xml import read_inventory
from lexgroup.resources import NONE
from tests.benchmarks.link_quality import read_linked_groups
from tests.formats.import_helpers import read_final, read_links, write_inventory_file
from tests.lexicons import (
    create_test_project,
    format_partition,
    list_validation_errors,
    read_project_files,
    resolve_keys,
)
from tests.resource_fixtures import NEWEST_PINS

AWKWARD = (
    *("add", "blow", "break", "break-vpc", "call", "chatter", "chop", "comb", "foot", "lodge"),
    *("kick", "move", "put-vpc", "raise", "sign", "take", "take-vpc"),
)


@pytest.fixture(scope="module")
def full_import(tmp_path_factory, test_data, newest_resources):
    project = create_test_project(tmp_path_factory.mktemp("whole"), **NEWEST_PINS)
    directories = [test_data / "ontonotes", test_data / "ontonotes-nouns"]
    return project, project.import_files("ontonotes", directories)


@pytest.fixture
def irregular_inventories(test_data):
    verbs = [test_data / "ontonotes" / f"{name}-v.xml" for name in AWKWARD]
    return [*verbs, test_data / "ontonotes-nouns"]


def filter_issues(report, kind, entry=None):
    return [c for c in report.cases if c.kind is kind and entry in (None, c.entry)]


def test_the_files_have_the_known_groups_overlaps_and_gaps(test_data, resources):
    directory, wordnet = test_data / "ontonotes", resources.wordnet
    senses = [sense for path in directory.glob("*.xml") for sense in read_inventory(path).senses]
    assert len(senses) == 6336
    assert sum(not any(cited.parse_numbers() for cited in s.citations) for s in senses) == 374

    groups = iter(read_linked_groups(directory, wordnet))
    overlapping = leaving_out = 0
    for path in sorted(directory.glob("*.xml")):
        own = [next(groups) for _ in read_inventory(path).senses]
        base = set(wordnet.get_sense_keys(own[0].entry))
        # The known values count only the phrases' senses in a file of phrasal senses.
        uncounted = base if "-vpc-" in path.name else set()
        placed = Counter(key for group in own for key in set(group.keys) - uncounted)
        overlapping += any(times > 1 for times in placed.values())
        leaving_out += not placed.keys() >= base - uncounted
    assert (overlapping, leaving_out) == (127, 122)


def test_senseless_and_emptied_groups_are_distinguished(full_import):
    project, report = full_import
    assert (
        sum(case.entry.endswith("-v") for case in filter_issues(report, IssueKind.NO_SENSE)) == 374
    )
    empty = sum(not g.senses for entry in report.entries for g in read_final(project, entry).groups)
    assert (
        len(filter_issues(report, IssueKind.NO_SENSE))
        + len(filter_issues(report, IssueKind.EMPTIED))
        == empty
    )


def test_a_link_too_new_for_the_pins_waits_for_a_migration(project, newest_resources, tmp_path):
    path = write_inventory_file(tmp_path, "beckon-v", "1 2 3", rolesets=["beckon.01"])
    notes = project.import_files("ontonotes", path).notes
    assert any("lexgroup migrate --propbank 3.4" in note for note in notes)
    assert [(k.status, k.candidates) for k in read_links(project, "beckon-v")] == [
        ("unresolved", ())
    ]
    project.migrate(propbank="3.4")
    assert [k.status for k in read_links(project, "beckon-v")] == ["unreviewed"]


def test_every_stale_link_is_reported(full_import):
    stale = [
        *filter_issues(full_import[1], IssueKind.LINK_REPAIRED),
        *filter_issues(full_import[1], IssueKind.LINK_UNRESOLVED),
    ]
    of_verbs = Counter(case.message.split()[0] for case in stale if case.entry.endswith("-v"))
    # Counts of 468 and 179 take 15 and 16 lower-case placeholders, `np` and `nm`, for ids.
    assert of_verbs == {"PropBank": 644, "VerbNet": 468 - 15, "FrameNet": 179 - 16}
    assert len(filter_issues(full_import[1], IssueKind.LINK_REPAIRED)) >= 0.75 * len(stale)


def test_the_result_validates_and_compiles(full_import, tmp_path):
    project, report = full_import
    assert list_validation_errors(project) == []
    summary = project.compile(tmp_path)
    assert (summary.entries, summary.groups) == (len(report.entries), 6336 + 409)
    listed = [line for line in report.report.read_text().splitlines() if line[:1] not in "#"]
    assert len(listed) == len(report.cases)


def test_no_word_of_a_name_commentary_or_example_is_lost(full_import, test_data):
    for path in test_data.glob("ontonotes*/*.xml"):
        root = etree.parse(path).getroot()
        made = read_final(full_import[0], path.stem.replace("-vpc", ""))
        said = [made.note, *made.origin.values()]
        for group in made.groups:
            said += [group.label, group.note, *(example.text for example in group.examples)]
        written = root.xpath("//commentary/text() | //examples/text() | //@name | //@authors")
        assert not Counter(" ".join(written).split()) - Counter(" ".join(said).split()), path


def test_call_includes_phrases_and_first_group_gets_shared_sense(full_import):
    project = full_import[0]
    call = read_final(project, "call-v")
    phrasal, shared = resolve_keys(project, "call-v", "call_off#2 23")
    assert call.group_of(phrasal).id == "1"
    assert call.group_of(shared).id == "2"
    assert call.group("3").also == (shared,)
    wrapped = "I love when Henry calls the square dance; he calls off all the best moves."
    assert wrapped in [example.text for example in call.group("1").examples]


def test_a_second_file_joins_the_entry_and_takes_no_sense_from_the_first(full_import):
    project = full_import[0]
    (base,) = resolve_keys(project, "break-v", "11")
    merged = read_final(project, "break-v")
    assert not merged.group_of(base).id.startswith("vpc")
    assert base in merged.group("vpc6").also
    put = read_final(project, "put-v")
    assert put.group_of(*resolve_keys(project, "put-v", "put_across#1")).id == "vpc1"
    assert put.ungrouped == project.workspace.resources.wordnet.get_sense_keys("put-v")
    assert "break-vpc-v" not in project.entries()


def test_wrong_lemmas_and_repeated_number_are_fixed_and_reported(full_import):
    project, report = full_import
    assert {case.entry for case in filter_issues(report, IssueKind.WRONG_LEMMA)} == {
        "foot-v",
        "chatter-v",
    }
    assert [group.id for group in read_final(project, "foot-v").groups] == ["1", "2"]
    assert [group.id for group in read_final(project, "raise-v").groups][-2:] == ["10", "10b"]
    assert [case.group for case in filter_issues(report, IssueKind.OTHER_ID)] == ["10b"]


def test_other_versions_are_never_read_as_the_projects_in_silence(full_import):
    project, report = full_import
    assert len(filter_issues(report, IssueKind.ASSUMED_VERSION)) == 42
    assert read_final(project, "drum-v").group("1").senses == resolve_keys(project, "drum-v", "1")

    newer = project.workspace.resources.get_wordnet("3.1").get_sense_keys("take-v")
    required = read_final(project, "take-v").group("2")
    assert {newer[1], newer[13]} <= set(required.senses)
    assert ("WordNet 3.1", "2,14") in [
        (reference.source, reference.senses) for reference in required.references
    ]
    assert filter_issues(report, IssueKind.OTHER_VERSION, "take-v")

    nouns = [g for e in report.entries if e[-1] == "n" for g in read_final(project, e).groups]
    sources = Counter(reference.source for group in nouns for reference in group.references)
    assert (sources["MAC"], sources["WordNet 2.0"]) == (33, 59)
    cited_only = [group for group in nouns if {r.source for r in group.references} == {"MAC"}]
    assert any(not group.senses for group in cited_only)


def test_numbers_of_another_version_are_looked_up_in_it(project, tmp_path):
    project.import_files("ontonotes", write_inventory_file(tmp_path, "ask-v", "2", version="3.1"))
    assert format_partition(project, read_final(project, "ask-v")) == "3"


def test_stale_links_are_repaired_with_their_old_ids_on_record(full_import):
    project, report = full_import
    every = [link for entry in report.entries for link in read_links(project, entry)]
    repairs = {(old, link.target) for link in every for old in link.formerly}
    assert {("add.04", "add_up.04"), ("Sign_agreemen", "Sign_agreement")} <= repairs
    assert {("judgement-33", "judgment-33.1"), ("judgement-33", "judgment-33.1-1")} <= repairs
    assert not {link.target.lower() for link in every} & {"nm", "np", "none"}
    assert any(link.status == "unresolved" and link.candidates for link in every)


def test_an_export_is_valid_and_importing_it_changes_nothing(full_import, test_data, tmp_path):
    project, first = full_import
    project.export("ontonotes", tmp_path / "out")
    dtd = etree.DTD(test_data / "ontonotes" / "inventory.dtd")
    exported = sorted((tmp_path / "out").iterdir())
    assert [p.name for p in exported] == sorted(p.name for p in test_data.glob("ontonotes*/*.xml"))
    assert all(dtd.validate(etree.parse(path)) for path in exported)

    again = project.import_files("ontonotes", tmp_path / "out", report=tmp_path / "report")
    assert again.entries == dict.fromkeys(first.entries, "unchanged")
    assert again.files == ()


@pytest.mark.parametrize("kind", ["csv", "clusters", "sensemap"])
def test_other_formats_round_trip(kind, project, irregular_inventories, test_data, tmp_path):
    # One of its groups gives the same example twice.
    project.import_files(
        "ontonotes", [*irregular_inventories, test_data / "ontonotes" / "advise-v.xml"]
    )
    project.export(kind, tmp_path / "out")
    assert set(project.import_files(kind, tmp_path / "out").entries.values()) == {"unchanged"}


@pytest.mark.parametrize(
    "pins",
    [NEWEST_PINS, {}, dict.fromkeys(("propbank", "verbnet", "framenet"), NONE), {"wordnet": "3.1"}],
    ids=["newest", "nltk", "none", "wordnet-3.1"],
)
def test_any_pins_give_no_error_and_an_export_that_rebuilds_the_project(
    pins, irregular_inventories, newest_resources, tmp_path
):
    project, copy = (create_test_project(tmp_path / name, **pins) for name in ("first", "second"))
    assert project.import_files("ontonotes", irregular_inventories).totals["links"] > 300
    assert list_validation_errors(project) == []
    project.export("ontonotes", tmp_path / "out")
    copy.import_files("ontonotes", tmp_path / "out")
    assert read_project_files(copy) == read_project_files(project)


@pytest.mark.parametrize("first", ["break-v.xml", "break-vpc-v.xml"])
def test_two_files_of_a_verb_import_separately(first, project, test_data, tmp_path):
    both = [shutil.copy(path, tmp_path) for path in test_data.glob("ontonotes/break-v*.xml")]
    together = create_test_project(tmp_path / "together")
    together.import_files("ontonotes", both)
    project.import_files("ontonotes", tmp_path / first)
    for path in both:
        project.import_files("ontonotes", path, replace=True)
    made, expected = read_final(project, "break-v"), read_final(together, "break-v")
    assert format_partition(project, made) == format_partition(together, expected)
    assert len(read_links(project, "break-v")) >= len(read_links(together, "break-v"))
    assert list_validation_errors(project) == []


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("<inventory lemma='leave-v'>\n<sense>\n</inventory>", 3, "malformed XML"),
        ("\n<frameset/>", 2, "no OntoNotes inventory"),
        ("<inventory lemma='leave-v'/>", 1, "no <sense>"),
        ("<inventory>\n<?lexgroup [?><sense/></inventory>", 2, "damaged"),
    ],
)
def test_one_bad_file_stops_the_whole_import(text, line, reason, project, run, tmp_path):
    write_inventory_file(tmp_path, "abandon-v", "1 2 | 3 4 5")
    (tmp_path / "leave-v.xml").write_text(text)
    result = run("import", "ontonotes", tmp_path)
    assert result.exit_code == 2
    assert f"leave-v.xml:{line}" in result.stderr
    assert reason in result.stderr
    assert project.entries() == []


def test_an_export_does_not_write_over_someones_own_inventory(run, tmp_path):
    original = write_inventory_file(tmp_path, "abandon-v", "1 2 | 3 4 5")
    before = original.read_bytes()
    run("import", "ontonotes", original)
    assert run("export", "ontonotes", "--out", tmp_path).exit_code == 2
    assert original.read_bytes() == before
    assert run("export", "ontonotes", "--out", tmp_path, "--replace").exit_code == 0
    assert run("export", "ontonotes", "--out", tmp_path).exit_code == 0


def test_noun_citation_of_verbs_only_wordnet_reports_missing_pos(run_json, add_wordnet, tmp_path):
    add_wordnet("2.1")
    report = run_json("import", "ontonotes", write_inventory_file(tmp_path, "teapot-n", "1", "2.1"))
    messages = {case["kind"]: case["message"] for case in report["cases"]}
    assert messages["missing-pos"].startswith("This copy of WordNet 2.1 has no nouns.")
    assert "unknown-sense" not in messages
