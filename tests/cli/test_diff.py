import json
import shutil

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt
from rich.cells import cell_len

from lexgroup.cli.main import cli
from lexgroup.model import Criterion, edits
from tests.lexicons import resolve_keys, write_final, write_pass

# *abandon* has five senses, and *found* three.
ENTRY = "abandon-v"


@pytest.fixture
def passes(project):
    return [
        write_pass(project, ENTRY, "a", "1 2 | 3 | 4 5"),
        write_pass(project, ENTRY, "b", "5 4 | 2 3 | 1"),
    ]


def run_diff_json(run, *arguments):
    return json.loads(run("diff", *arguments, "--format", "json").stdout)


def test_a_dispute_is_shown_with_glosses_labels_and_criteria(project, run, passes):
    result = run("diff", "Abandon")
    assert result.exit_code == 1
    disputed, agreed = result.stdout.split("Same group, different reasons")
    for text in ("move: senses 1, 2, 3", "forsake, leave behind", "b label 2", "a reason 1"):
        assert text in disputed
    assert "a reason 3" in agreed
    assert "b reason 1" in agreed
    data = run_diff_json(run, "abandon")
    assert [(d["kind"], d["senses"]) for d in data["disputes"]] == [
        ("move", list(resolve_keys(project, ENTRY, "1 2 3")))
    ]
    assert data["moves"] == 1
    assert data["agreement"] == pytest.approx({"ari": 0.375, "pairwise_f1": 0.5, "b_cubed_f1": 0.8})


def test_ids_order_and_criteria_cause_no_dispute(project, run, passes):
    write_pass(project, ENTRY, "b", "5 4 | 3 | 2 1")
    assert run("diff", "abandon").exit_code == run("diff", "--all").exit_code == 0
    same = [item.same_reasons for item in project.diff("abandon").agreed]
    assert same == [False, False, False]


def test_three_passes_report_pairwise_and_mean_agreement(project, run, passes):
    write_pass(project, ENTRY, "c", "1 2 | 3 | 4 5")
    data = run_diff_json(run, "abandon")
    assert [pair["agreement"]["ari"] for pair in data["pairs"]] == [0.375, 1, 0.375]
    assert data["agreement"]["ari"] == pytest.approx(1.75 / 3)
    assert "a and c" in run("diff", "abandon").stdout


def test_phrase_included_by_one_pass_is_disputed_without_lowering_agreement(project, run):
    write_pass(project, "ask-v", "a", "1 2 3 4 5 6 7 ask_for#1")
    write_pass(project, "ask-v", "b", "1 2 3 4 5 6 7")
    data = run_diff_json(run, "ask")
    assert [dispute["kind"] for dispute in data["disputes"]] == ["scope"]
    assert (data["moves"], data["agreement"]["ari"]) == (0, 1)
    assert "not included" in run("diff", "ask").stdout


def test_agreement_uses_the_first_submitted_partition(project, run, passes):
    first = passes[1].value.blocks()
    write_pass(project, ENTRY, "b", "1 2 | 3 | 4 5", first_partition=first, used_suggestions=True)
    result = run("diff", "abandon")
    assert result.exit_code == 0
    for text in ("index 0.38", "b's pass changed after submitting", "b's pass used machine"):
        assert text in result.stdout
    assert "b (changed, suggestions)" in run("diff", "--all").stdout


def test_a_ruling_is_shown_under_its_dispute(project, run, passes):
    project.adjudicate("abandon", "b", "Both are about places.", "c")
    assert "Ruled by c: (1) (2, 3). Both are about places." in run("diff", "abandon").stdout


@pytest.mark.parametrize("fields", [{"status": "draft"}, {"machine_made": True}])
def test_nothing_is_shown_until_the_entry_is_ready(project, run, passes, fields):
    write_pass(project, ENTRY, "b", "1 2 3 4 5", **fields)
    result = run("diff", "abandon")
    assert (result.exit_code, result.stdout) == (2, "")
    assert run_diff_json(run, "--all")["not_ready"] == [ENTRY]


def test_diff_is_hidden_from_a_grouper_with_a_draft(project, run, passes, tmp_path):
    own_path = write_pass(project, ENTRY, "c", "1 2", status="draft").path
    copy = shutil.copy(project.root / passes[0].path, tmp_path / "mailed.toml")
    final = write_final(project, ENTRY, "1 2 3 4 5").path
    for arguments in (["abandon"], [own_path, passes[0].path], [own_path, copy], [final, own_path]):
        result = run("diff", *arguments, "--as", "c")
        assert (result.exit_code, result.stdout) == (2, "")
        assert "submit your own pass" in result.stderr
        assert run("diff", *arguments, "--as", "d").exit_code == 1
    assert run("diff", own_path, own_path, "--as", "c").exit_code == 0
    table = run_diff_json(run, "--all", "--as", "c")
    assert (table["entries"], table["hidden"], table["agreement"]) == ([], [ENTRY], None)


@pytest.mark.parametrize(
    ("sense", "code"), [("abandon%2:99:00::", "unknown-sense"), ("3", "repeated-sense")]
)
def test_a_bad_sense_is_an_error_at_its_line(project, run, passes, sense, code):
    path = project.root / passes[0].path
    text = path.read_text().replace("senses = [\n", f'senses = [\n"{sense}",\n', 1)
    path.write_text(text)
    for arguments in (["abandon"], ["--all"], [passes[0].path, passes[1].path]):
        result = run("diff", *arguments)
        assert result.exit_code == 2
        assert code in result.stderr
        line = result.stderr.partition("a.toml:")[2].partition(":")[0]
        assert text.splitlines()[int(line) - 1].strip().startswith('"abandon%')


def test_all_sorts_by_agreement_and_reports_invalid_files(project, run, passes):
    write_pass(project, "found-v", "a", "1 2 3")
    write_pass(project, "found-v", "b", "1 | 2 | 3")
    assert run("diff", "--all").exit_code == 1
    broken = write_pass(project, "saw-v", "a", "1")
    (project.root / broken.path).write_text("entry = ")
    data = run_diff_json(run, "--all")
    assert [(row["entry"], row["moves"]) for row in data["entries"]] == [
        ("found-v", 2),
        (ENTRY, 1),
    ]
    assert "saw-v/a.toml:1" in data["problems"]["saw-v"]


def test_compares_two_handwritten_files_outside_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    head = 'entry = "found"\nwordnet = "3.0"\n'
    (tmp_path / "one.toml").write_text(f'{head}grouper = "a"\n[[group]]\nid = 1\nsenses = [1, 2]')
    (tmp_path / "two.toml").write_text(f"{head}[[group]]\nid = 1\nsenses = [1, 2, 3]")
    result = CliRunner().invoke(cli, ["diff", "one.toml", "two.toml"], catch_exceptions=False)
    assert result.exit_code == 1
    assert "merge: senses 1, 2, 3" in result.stdout
    assert "(ungrouped)" in result.stdout


def test_incompatible_files_exit_2(project, run, passes):
    pass_path, other = passes[0].path, write_final(project, "found-v", "1 2 3").path
    newer = project.root / "newer.toml"
    newer.write_text(passes[0].text.replace('"3.0"', '"3.1"'))
    for arguments, cause in [
        ([pass_path, other], "of found-v"),
        ([pass_path, newer], "on 3.1"),
        ([pass_path, "nowhere.toml"], "no file"),
        ([pass_path, "groupings"], "not one of each"),
        ([pass_path], "two files"),
        (["abandon", "--all"], "two files"),
    ]:
        result = run("diff", *arguments)
        assert result.exit_code == 2
        assert cause in result.stderr


def test_build_diff_reports_broken_ids(project, run, tmp_path):
    write_final(project, ENTRY, "1 2 | 3 | 4 5")
    project.compile(tmp_path / "old")
    assert run("diff", tmp_path / "old", tmp_path / "old/hierarchy.xml").exit_code == 0
    write_final(project, ENTRY, "1 2 | 3 4 5")
    project.compile(tmp_path / "new")
    builds = tmp_path / "old", tmp_path / "new/hierarchy.json"
    result = run("diff", *builds)
    assert result.exit_code == 1
    assert "abandon-v.3 vanished without being retired" in result.stdout
    broken = [
        item["subject"] for item in run_diff_json(run, *builds)["changes"] if item["breaks_ids"]
    ]
    assert broken == ["abandon-v.3"]
    write_pass(project, ENTRY, "c", "1", status="draft")
    assert run_diff_json(run, *builds, "--as", "c") == {"changes": [], "hidden": [ENTRY]}


def set_group_label(project, document, text):
    criteria = (Criterion(kind="domain", value=text),)
    project.workspace.save(
        document, edits.update_group(document.value, "1", label=text, criteria=criteria)
    )


@pytest.mark.parametrize("width", [20, 80, 200])
def test_text_fits_the_width_in_any_script(project, run, passes, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    set_group_label(project, passes[0], "NP[/human] \x1b[2J " + "見捨てる" * 30)
    lines = run("diff", "abandon").stdout.splitlines()
    assert max(map(cell_len, lines)) <= width
    assert len({cell_len(line.partition("│")[0]) for line in lines if "│" in line}) <= 1
    assert any("NP[/human] \\x1b[2J" in line for line in lines)


@pytest.mark.parametrize(
    "text",
    [
        "NP1[agent] CALL [that S](x) | *a* _b_ ~~c~~ `d` &amp; \\",
        "<img src=x> ![i](y) </table> <!--",
        "@team fixes #12 :tada: $x$ https://example.org/a|b`c",
    ],
)
def test_markdown_keeps_a_label_as_text(project, run, passes, text):
    set_group_label(project, passes[0], text)
    source = run("diff", "abandon", "--format", "markdown").stdout
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(source)
    tokens = [token for block in blocks for token in block.children or ()]
    assert "".join(token.content for token in tokens).count(text) == 2
    assert {token.content for token in tokens if token.type == "html_inline"} == {"<br>"}
    texts = [token.content for token in tokens if token.type == "text"]
    assert not any(sign in item for item in texts for sign in ("@", "#12", "://", ":tada:", "$"))
