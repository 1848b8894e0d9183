import os
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import pytest

from lexgroup.model import Link, LinkFile
from lexgroup.store import layout
from lexgroup.store.document import Document
from lexgroup.util.errors import FileError
from tests.compiler.site.samples import (
    MARKUP,
    get_class_texts,
    get_text,
    parse_page,
    read_files,
    write_develop,
    write_knit,
    write_leave,
)
from tests.lexicons import write_final, write_pass


@pytest.fixture
def build(project):
    write_leave(project)
    write_knit(project)
    project.compile(html=True)
    return project.root / "build"


def test_site_is_written_only_with_the_html_option(project, run):
    write_knit(project)
    run("compile")
    assert set(read_files(project.root / "build")) == {"hierarchy.json", "hierarchy.xml"}
    assert "index.html" in run("compile", "--html").stdout
    assert {"index.html", "entries/knit-v.html", "hierarchy.xml"} < set(
        read_files(project.root / "build")
    )


def test_an_empty_project_has_an_overview(project):
    assert "No entry has a final" in get_text(parse_page(project.compile(html=True).files[-1]))


def test_diagram_marks_straddling_and_unframed_groups(build):
    [diagram] = parse_page(build / "entries/leave-v.html").find_class("diagram")
    lines = {
        (line.get("data-from"), line.get("data-to")): line.get("class")
        for line in diagram.iter("path")
    }
    assert lines == {
        ("leave.01", "leave-v.1"): "straddles",
        ("leave.02", "leave-v.1"): "straddles",
        ("leave.02", "leave-v.2"): None,
    }
    assert "1 go away Straddles. Under leave.01, leave.02" in get_class_texts(diagram, "node")
    [unframed] = diagram.find_class("unframed")
    assert [box.get("data-box") for box in unframed.find_class("branch")] == [
        "leave-v.3",
        "leave-v.4",
        None,
    ]
    assert "leave off 1" in get_text(unframed)
    assert "leave.02 contains 1 and 2." in diagram.find(".//svg").get("aria-label")


def test_outline_nests_groups_under_all_their_framesets(build):
    [outline] = parse_page(build / "entries/leave-v.html").find_class("outline")
    assert {
        get_text(item[0]).split()[0]: get_class_texts(item, "node")[:2] for item in outline
    } == {
        "leave.01": ["1 go away Straddles. Under leave.01, leave.02"],
        "leave.02": [
            "1 go away Straddles. Under leave.01, leave.02. Senses listed above.",
            "2 final label 2 Under leave.02",
        ],
        "No": ["3 final label 3 No frameset", f"4 {MARKUP} No frameset"],
    }


def test_outline_replaces_a_diagram_with_many_edge_crossings(project):
    write_final(project, "leave-v", "1 2 3 4 5 | 6 7 8 9 10 | 11 12 13 14")
    links = [
        Link(group=group, resource="propbank", target=roleset)
        for group in "123"
        for roleset in ("leave.01", "leave.02", "leave.03")
    ]
    link_file = LinkFile(entry="leave-v", wordnet="3.0", links=links)
    project.workspace.save(Document(layout.get_link_file_path("leave-v"), link_file), link_file)
    page = parse_page(project.compile(html=True).files[-1].parent / "entries/leave-v.html")
    assert not page.find_class("diagram")
    assert len(page.find_class("outline")[0].find_class("node")) == 9


def test_a_frames_definition_is_shown_in_full(project, build):
    definition = project.workspace.resources.get_target_index("framenet").get("Giving").definition
    text = get_text(parse_page(build / "entries/leave-v.html"))
    assert " ".join(definition.split()) in text.replace(" The rest of the definition", "")


def test_an_entry_shows_its_groups_in_full(build):
    page = parse_page(build / "entries/leave-v.html")
    first, second = map(page.get_element_by_id, ("leave-v.1", "leave-v.2"))
    assert get_class_texts(first, "criteria") == [
        "subcategorization NP V NP[place] distinguishes from group 2"
    ]
    assert "go away from a place" in get_text(first.get_element_by_id("leave%2:38:01::"))
    assert get_class_texts(second, "tag") == [
        "manual, accepted",
        "imported, unreviewed",
        "manual, accepted",
    ]
    assert get_class_texts(second, "roles") == ["PropBank VerbNet FrameNet Arg0 Agent Donor"]
    assert "Arg0 giver" in get_text(second)
    assert (
        get_text(page.get_element_by_id("leave-v.7"))
        == "leave-v.7 bequeath leave-v.2 final label 2"
    )
    assert "model-labelled" in get_class_texts(page, "page-header")[0]
    assert "Quitting" not in get_text(page)


def test_the_overview_charts_agreement_and_coverage(build):
    page = parse_page(build / "index.html")
    assert "Below 0: 1." in page.find_class("histogram")[0].get("aria-label")
    for expected in (
        "mean adjusted Rand index is -0.50",
        "Groups 6",
        "Verbs with several senses 2 of 5,252",
        "Verb senses in a group 17 of 25,047",
        "To PropBank 2 of 6",
        "Inside one frameset, if in any 1 of 2",
        "WordNet 3.0, by Princeton University",
    ):
        assert expected in get_text(page)


def test_links_resolve_for_lemmas_with_special_characters(project, build):
    for entry in ("o.k.-v", "con-v", "pull_one's_weight-v", "km/h-n", "9/11-n", ".22-n"):
        senses = len(project.workspace.resources.wordnet.get_sense_keys(entry))
        write_final(project, entry, " ".join(map(str, range(1, senses + 1))))
    project.compile(html=True)
    assert {"entries/km%2Fh-n.html", "entries/%2E22-n.html", "letters/other.html"} < set(
        read_files(build)
    )
    pages = {path: parse_page(path) for path in build.rglob("*.html")}
    reached = set()
    for path, page in pages.items():
        ids = page.xpath("//@id")
        assert len(ids) == len(set(ids))
        for address in map(urlsplit, page.xpath("//a/@href | //script/@src")):
            assert not address.scheme
            target = (path.parent / unquote(address.path)).resolve() if address.path else path
            assert target.is_file()
            assert not address.fragment or unquote(address.fragment) in pages[target].xpath("//@id")
            reached.add(target)
    assert reached >= set(pages)


def test_passes_that_are_not_adjudicated_change_nothing(project, build):
    before = read_files(build)
    write_develop(project, "ana", "ben")
    write_pass(project, "knit-v", "dee", "1 2 3", status="draft")
    (project.root / "groupings/knit-v/eve.toml").write_text("[[group")
    project.compile(html=True)
    assert read_files(build) == before
    project.reopen("knit", user="cy")
    for grouper in ("ana", "ben"):
        write_pass(project, "knit-v", grouper, "1 | 2 | 3")
    project.compile(html=True)
    assert read_files(build) == before


@pytest.mark.parametrize("change", [("submitted", "draft"), ("[[group]]", "[[group")])
def test_withdrawn_or_invalid_pass_only_omits_agreement(project, build, change):
    path = project.root / "groupings/knit-v/ana.toml"
    path.write_text(path.read_text().replace(*change))
    project.compile(html=True)
    assert "no agreement to report" in get_text(parse_page(build / "index.html"))
    assert "Rand" not in get_text(parse_page(build / "entries/knit-v.html"))


def test_site_is_reproducible_across_users_and_directories(project, build, tmp_path):
    write_pass(project, "leave-v", "dee", "1 2", status="draft")
    command = [sys.executable, "-m", "lexgroup", "-C", project.root, "compile", "--html"]
    other = {**os.environ, "PYTHONHASHSEED": "7", "LEXGROUP_USER": "dee"}
    subprocess.run(
        [*command, "--include-hidden", "--out", tmp_path / "again"], env=other, check=True
    )
    assert read_files(tmp_path / "again") == read_files(build)


def test_stale_pages_are_deleted_and_user_files_are_kept(project, build):
    user_files = {
        "CNAME": b"example",
        "entries/about.html": b"<p>Mine",
        "entries/copy-v.html": (build / "entries/knit-v.html").read_bytes(),
    }
    for name, content in user_files.items():
        (build / name).write_bytes(content)
    (project.root / "groupings/knit-v/final.toml").unlink()
    project.compile(html=True)
    after = read_files(build)
    assert not {"entries/knit-v.html", "letters/k.html"} & set(after)
    assert user_files.items() <= after.items()


def test_a_users_own_index_is_not_overwritten(project, run, tmp_path):
    write_knit(project)
    (out := tmp_path / "out").mkdir()
    (out / "index.html").write_text("Mine")
    result = run("compile", "--html", "--out", out)
    assert result.exit_code == 2
    assert "lexgroup did not write this file" in result.stderr
    assert read_files(out) == {"index.html": b"Mine"}


def test_failed_rename_restores_the_previous_site(project, build, monkeypatch):
    before, real_replace = read_files(build), os.replace
    (project.root / "groupings/knit-v/final.toml").unlink()
    write_final(project, "con-v", "1 2")
    for name in ("con-v.html", "index.js", "index.html", "hierarchy.json"):

        def replace_or_fail(source, target, name=name):
            if target.name == name and not str(source).endswith(".old"):
                raise OSError(28, "No space left on device")
            real_replace(source, target)

        monkeypatch.setattr(os, "replace", replace_or_fail)
        with pytest.raises(FileError, match="No space"):
            project.compile(html=True)
        assert read_files(build) == before
