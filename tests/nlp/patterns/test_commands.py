import pytest

from lexgroup.project import Project
from tests.lexicons import read_project_files, resolve_keys, write_pass
from tests.nlp.patterns.conftest import PARTITION
from tests.taggers import build_conllu, needs_parser, write_lexical_sample
from tests.trials import start_trial, tag_as
from tests.validation.valid_project import CONFIG, append_text

pytestmark = needs_parser

INDUCED = [("serve-v.1", "obj=[Institution]"), ("serve-v.2", "obj=[Food]")]


def list_rules(report):
    return [
        (pattern["group"], pattern["pattern"])
        for entry in report["entries"]
        for pattern in entry["patterns"]
    ]


def read_stored_patterns(project):
    return [
        group.patterns for group in project.workspace.get_entry_files("serve-v").final.value.groups
    ]


def test_induce_writes_nothing_by_default(project, final, train, patterns, run, tmp_path):
    final()
    work, food = resolve_keys(project, "serve-v", "2 5")
    instances = [
        (food, "We [served] pizza."),
        (food, "We [served] the club."),
        (work, "I [served]."),
    ]
    test = write_lexical_sample(tmp_path / "test.xml", {"serve.v": instances})
    before = read_project_files(project, "*")
    report = patterns("induce", "--train", train, "--test", test)
    assert list_rules(report) == INDUCED
    assert [(p["support"], p["precision"]) for p in report["entries"][0]["patterns"]] == [
        (5, 1)
    ] * 2
    assert (report["overall"]["precision"], report["overall"]["coverage"]) == (0.5, 2 / 3)
    text = run("patterns", "induce", "serve", "--train", train).stdout
    assert "serve-v.2 “final label 2”, 5 instances\n  obj=[Food]\n    support 5" in text
    assert read_project_files(project, "*") == before


def test_write_is_idempotent_and_keeps_existing_patterns(project, final, train, run):
    path = final(["prep_as=[Human]"], ["OBJ = [food]"])
    path.write_text(path.read_text().replace('id = "2"', '# Ana doubts this.\nid = "2"'))
    assert "Added 1 pattern" in run("patterns", "induce", "--train", train, "--write").stderr
    assert read_stored_patterns(project) == [
        ("prep_as=[Human]", "obj=[Institution]"),
        ("OBJ = [food]",),
        (),
    ]
    assert "Ana doubts this." in path.read_text()
    assert "nothing was written" in run("patterns", "induce", "--train", train, "--write").stderr
    assert project.validate().errors == 0


def test_a_blind_grouper_sees_only_their_own_pass(project, final, train, run):
    final(["prep_as=secret"])
    write_pass(project, "serve-v", "a", "5 6 | 2 7 14", status="draft")
    write_pass(project, "serve-v", "b", PARTITION)
    for words in (["check"], ["check", "serve"], ["match", train], ["induce", "serve", "--write"]):
        result = run("patterns", *words, "--as", "a")
        assert (result.exit_code, "secret" in result.output) == (2, False)
    unsaved = run("patterns", "induce", "serve", "--train", train, "--as", "a")
    assert "serve-v.1" not in unsaved.output
    assert (
        run("patterns", "induce", "--train", train, "--pass", "--write", "--as", "a").exit_code == 0
    )
    actual = project.workspace.get_entry_files("serve-v").round.read_pass("a").value
    assert [group.patterns for group in actual.groups] == [("obj=[Food]",), ("obj=[Institution]",)]
    assert actual.used_suggestions
    assert read_stored_patterns(project)[0] == ("prep_as=secret",)
    checked = project.check_patterns(corpus=train, passes=True, user="a")
    assert checked.overall.precision == 1


def test_check_measures_patterns_and_finds_overlaps(final, train, patterns, run):
    final(["obj=*"], ["obj=soup|bread", "subj=[Human]"], ["clause=to"])
    (entry,) = patterns("check", "--test", train)["entries"]
    figures = [(p["matches"], p["precision"], p["coverage"]) for p in entry["patterns"]]
    assert figures == [(10, 0.5, 1), (2, 1, 0.4), (10, 0.5, 1), (0, None, None)]
    assert [(o["uses"], o["winner"]) for o in entry["overlaps"]] == [(2, "serve-v.2"), (10, None)]
    assert (entry["answered"], entry["right"]) == (2, 2)
    result = run("patterns", "check", "--test", train)
    assert (result.exit_code, "Neither wins" in result.stdout) == (0, True)
    assert run("patterns", "check", "--test", train, "--strict").exit_code == 1


def test_match_gives_the_senses_of_fillers(final, patterns, run, tmp_path):
    final(["subj=[Human] obj=[Institution]"], ["obj=[Food]"])
    text = tmp_path / "story.txt"
    text.write_text(
        "The chicken was served cold. Mary Smith serves the company. "
        "His serve was weak. They served up the soup. Nothing happened."
    )
    chicken, company, phrasal = patterns("match", text)["matches"]
    assert (chicken["group"], company["group"], phrasal["group"]) == (
        "serve-v.2",
        "serve-v.1",
        None,
    )
    assert chicken["fillers"] == [
        {"slot": "obj", "word": "chicken", "type": "Food", "senses": ["chicken%1:13:00::"]}
    ]
    assert company["fillers"][0] == {"slot": "subj", "word": "Smith", "type": "Human", "senses": []}
    result = run("patterns", "match", text)
    assert "chicken%1:13:00::  the flesh of a chicken" in result.stdout
    assert "resolve 2 of 3 instances" in result.stderr


@pytest.mark.parametrize(
    ("pattern", "rest"),
    [
        ("clause=to", "to/to/PART/TO/4/mark warn/warn/VERB/VB/2/xcomp"),
        ("prt=up obj=-", "up/up/ADP/RP/2/compound:prt"),
        ("adj=cold", "it/it/PRON/PRP/2/obj cold/cold/ADJ/JJ/2/xcomp"),
        ("prep_as=[Office]", "as/as/ADP/IN/4/case mayor/mayor/NOUN/NN/2/obl"),
    ],
)
def test_every_slot_kind_matches_in_conllu_parse(project, final, tmp_path, pattern, rest):
    append_text(project, CONFIG, '[types.Office]\nhypernyms = ["civil_authority%1:18:00::"]')
    final([pattern])
    opening = "They/they/PRON/PRP/2/nsubj served/serve/VERB/VBD/0/root"
    (tmp_path / "own.conllu").write_text(build_conllu(f"{opening} {rest}", opening))
    matches = Project(project.root).match_patterns(tmp_path / "own.conllu")
    assert [match.group for match in matches] == ["serve-v.1", None]


def test_sense_map_patterns_round_trip_through_csv(project, train, patterns, run, tmp_path):
    work, head, food = resolve_keys(project, "serve-v", "7 5 6")
    (sensemap := tmp_path / "sensemap").write_text(f"{food} 2 {head}\n")
    output_path, groups = tmp_path / "serve.csv", ("--sensemap", sensemap)
    induced = list_rules(patterns("induce", "--train", train, *groups, "--out", output_path))
    assert dict(induced) == {head: "obj=[Food]", work: "obj=[Institution]"}
    output_path.write_bytes(
        b"\xef\xbb\xbf\r\n" + output_path.read_bytes().upper().replace(b",", b";")
    )
    checked = patterns("check", "--test", train, *groups, "--patterns", output_path)
    assert (list_rules(checked), checked["overall"]["right"]) == (induced, 10)
    assert len(patterns("match", train, "--patterns", output_path)["matches"]) == 10
    assert "Give --replace" in run("patterns", "induce", "--out", output_path).stderr


def test_invalid_patterns_and_types_are_rejected_with_location(
    project, final, train, run, tmp_path
):
    final(["obj=[Fod]"])
    (file := tmp_path / "typed").write_text("entry,group,pattern\nserve,1,obj=\n")
    assert "typed:2: “obj=” needs" in run("patterns", "check", "--patterns", file).stderr
    file.write_text("entry,group,pattern\nserve,9,obj=*\n")
    assert "no group 9" in run("patterns", "check", "--patterns", file, "--test", train).stderr
    stderr = run("patterns", "match", train).stderr
    assert "final.toml:" in stderr
    assert "Did you mean Food" in stderr
    append_text(project, CONFIG, '[types.Fod]\nhypernyms = ["fodder#2"]')
    assert "Did you mean fodder%1:13:00::" in run("patterns", "match", train).stderr


def test_types_are_listed_and_looked_up(project, patterns):
    append_text(project, CONFIG, '[types.Piece]\nwords = ["Rook"]')
    assert list(patterns("types")["types"])[::-1][:2] == ["Piece", "Abstract"]
    words = patterns("types", "rook", "Violins")["words"]
    assert words["rook"]["Piece"] == []
    assert words["Violins"]["Instrument"] == ["violin%1:06:00::"]


def test_induction_includes_semcor_instances_of_grouped_phrases(project):
    write_pass(project, "wash-v", "a", "1 2 | wash_up#1 wash_out#1 wash_away#1", status="draft")
    base_count = len(project.workspace.resources.semcor.get_entry_instances("wash-v"))
    assert (
        project.induce_patterns(["wash"], passes=True, user="a").overall.instance_count > base_count
    )


def test_gold_group_tags_train_final_but_not_pass(project, patterns):
    start_trial(project, size=8)
    tags = "g2 " * 7 + "none"
    tag_as(project, ana=tags, ben=tags)
    options = "induce", "--train", "trials", "--min-support", 1, "--min-precision", 0.4
    report = patterns(*options)
    assert report["overall"]["uses"] == 8
    assert {group for group, _ in list_rules(report)} == {"shake-v.2"}
    write_pass(project, "shake-v", "a", "1 | 2 3 4 5 6 7 8 9")
    actual = patterns(*options, "--pass", "--as", "a")
    assert list_rules(actual) == []
    assert "left out 7 instances" in actual["notes"][0]


def test_ungrouped_test_verbs_are_reported(project, final, train, patterns, tmp_path):
    final()
    [food], [start] = resolve_keys(project, "serve-v", "5"), resolve_keys(project, "begin-v", "1")
    instances = {"serve.v": [(food, "We [served] pizza.")], "begin.v": [(start, "It [began].")]}
    test = write_lexical_sample(tmp_path / "test.xml", instances)
    notes = patterns("induce", "--train", train, "--test", test)["notes"]
    assert notes == ["Left out, having no groups: begin-v."]
