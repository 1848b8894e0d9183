import shutil

from lxml import html

from tests.compiler.site.samples import MARKUP, get_class_texts, get_text, write_develop, write_knit
from tests.lexicons import build_groups, write_final, write_pass


def run_html_diff(run, *arguments, code=1):
    result = run("diff", *arguments, "--format", "html")
    assert result.exit_code == code
    assert result.stdout.isascii()
    return html.fromstring(result.stdout)


def get_svg_labels(page):
    return [svg.get("aria-label").strip() for svg in page.xpath("//svg[@role]")]


def test_ribbons_represent_senses_shared_by_two_groups(project, run):
    write_knit(project)
    page = run_html_diff(run, "knit")
    assert get_svg_labels(page) == [
        "From ana to ben. 1: from ana label 1 to ben label 1. 2: from ana label 1 to ben label 2. "
        "3: from ana label 2 to ben label 2."
    ]
    assert len(page.xpath("//svg/path")) == 3
    assert get_class_texts(page, "notice") == ["Ruled by cy: (1) (2, 3). 2 is no craft"]


def test_three_passes_have_adjacent_flows_and_complete_columns(project, run):
    write_develop(project, "ana", "ben", "cy")
    page = run_html_diff(run, "develop")
    assert {flow.partition(".")[0] for flow in get_svg_labels(page)} == {
        "From ana to ben",
        "From ben to cy",
    }
    for side in ("ana", "ben", "cy"):
        boxes = [box for box in page.find_class("box") if get_text(box).startswith(f"{side}:")]
        numbers = [int(n) for box in boxes for n in box.findtext("small").split(", ")]
        assert sorted(numbers) == list(range(1, 22))
    assert "ana and cy 5 0.46" in get_text(page)


def test_a_phrase_that_one_pass_left_out_flows_from_its_whole_group(project, run):
    write_pass(project, "wash-v", "ana", "1 2 3 wash_up#1 | 4 5 6 7 8 9 10 11 12 13 | ")
    write_pass(project, "wash-v", "ben", "1 2 3 | 4 5 6 7 8 9 10 11 12 13")
    page = run_html_diff(run, "wash")
    assert get_class_texts(page, "box")[:3] == [
        "ana: ana label 1 1, 2, 3, wash_up#1",
        "ben: ben label 1 1, 2, 3",
        "ben: (not included) wash_up#1",
    ]
    assert "extra open “ana label 3”" in get_text(page)


def test_two_files_may_be_a_final_and_an_unfinished_draft(project, run):
    final = write_final(project, "knit-v", "1 2 3").path
    draft = write_pass(project, "knit-v", "ana", "1 2", status="draft").path
    write_pass(project, "knit-v", "ben", "1 2 3")
    assert (
        "3: from final label 1 to (ungrouped)."
        in get_svg_labels(run_html_diff(run, final, draft, "--as", "ben"))[0]
    )
    assert (
        get_class_texts(run_html_diff(run, final, final, "--as", "ben", code=0), "kicker")[1]
        == "Agreed"
    )


def test_a_blind_grouper_gets_no_page(project, run):
    write_knit(project)
    write_pass(project, "knit-v", "dee", "1", status="draft")
    result = run("diff", "knit", "--format", "html", "--as", "dee")
    assert (result.exit_code, result.stdout) == (2, "")
    page = run_html_diff(run, "--all", "--as", "dee", code=0)
    assert get_class_texts(page, "notice") == [
        "Left out until you submit your pass or give --as NAME: knit-v."
    ]


def test_all_entries_are_a_chart_and_a_table_with_the_worst_first(project, run):
    write_develop(project, "ana", "ben")
    write_knit(project)
    page = run_html_diff(run, "--all")
    assert page.xpath("//th[@scope='row']/text()") == ["knit-v", "develop-v"]
    assert "Below 0: 1. From .4: 1." in get_svg_labels(page)[0]


def test_all_entries_page_links_to_open_disputes_and_lists_their_senses(project, run):
    write_develop(project, "ana", "ben")
    write_knit(project)
    adjudication = project.adjudication("develop", "cy")
    first_dispute, second_dispute = adjudication.disputes
    rulings = adjudication.document.value
    rulings = adjudication.rule(rulings, first_dispute, first_dispute.divisions["ana"], "one event")
    adjudication.save(
        adjudication.record_outcome(rulings, second_dispute, second_dispute.divisions["ana"])
    )
    page = run_html_diff(run, "--all")
    assert [get_text(cell) for cell in page.xpath("//tr/th[@scope='row']/../td[1]")] == [
        "All ruled",
        "1 open",
    ]
    [link] = page.find_class("open")
    details = page.get_element_by_id(link.get("href")[1:])
    assert get_class_texts(details, "part") == [
        "Dispute 2, merge: senses 15, 16 ana (15) (16) ben (15, 16)"
    ]
    headings = [
        get_text(heading) for heading in run_html_diff(run, "develop").xpath("//article[@id]/h3")
    ]
    assert [heading for heading in headings if " open " in heading] == [
        "Dispute 2, merge open senses 15, 16"
    ]


def test_a_later_rounds_agreement_is_labelled_and_round_1_stays_the_headline(project, run):
    write_knit(project)
    project.reopen("knit", user="cy")
    for grouper in ("ana", "ben"):
        write_pass(project, "knit-v", grouper, "1 | 2 3")
    for target in ("knit", "--all"):
        page = run_html_diff(run, target, code=0)
        assert "Rand index -0.50" in get_class_texts(page, "stats")[0]
        assert "round 2, starting from the final: ARI 1.00" in get_text(page)


def test_groupers_notes_are_shown_on_disputed_and_agreed_groups(project, run):
    notes = ("on a disputed group", "", "on an agreed group")
    noted_groups = [
        group.replace(note=note)
        for group, note in zip(build_groups(project, "knit-v", "1 | 2 | 3"), notes, strict=True)
    ]
    write_pass(project, "knit-v", "ana", "1", groups=tuple(noted_groups), note="on the entry")
    write_pass(project, "knit-v", "ben", "1 2 | 3")
    assert get_class_texts(run_html_diff(run, "knit"), "note") == [
        "ana’s note: on the entry",
        "note on a disputed group",
        "note on an agreed group",
    ]


def test_two_builds_list_their_changes(project, run, tmp_path):
    write_knit(project)
    project.compile(tmp_path / "old")
    shutil.rmtree(project.root / "groupings/knit-v")
    project.compile(tmp_path / "new")
    page = run_html_diff(run, tmp_path / "old", tmp_path / "new")
    assert "entry-removed knit-v was removed." in get_text(page)
    assert get_class_texts(page, "notice") == [
        "Tagged corpora would be misread at: knit-v.1 and knit-v.2."
    ]


def test_control_characters_and_ci_commands_are_escaped(project, run):
    label = f"{MARKUP}\n::warning::x \x1b[31m"
    [group] = build_groups(project, "knit-v", "1 2 3")
    write_pass(project, "knit-v", "ana", "1", groups=(group.replace(label=label),))
    write_pass(project, "knit-v", "ben", "1 | 2 3")
    printed = run("diff", "knit", "--format", "html").stdout
    assert not any(command in printed for command in ("\n::", "##[", "\x1b"))
    assert html.fromstring(printed).findtext(".//h4") == label.replace("\x1b", "\\x1b")
