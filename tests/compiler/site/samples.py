"""A small lexicon with one of everything that a page can show."""

from lxml import html

from lexgroup.model import Criterion, Link, LinkFile
from lexgroup.model.grouping import Retired
from lexgroup.model.links import RoleRow
from lexgroup.store import layout
from lexgroup.store.document import Document
from tests.lexicons import build_groups, write_final, write_pass

MARKUP = """<b id="typed">NP[/human]</b> & {{ 1 }} "x" </style></script> é ##[y]"""
DEVELOP = {
    "ana": "1 2 13 | 3 4 | 5 9 20 | 6 8 12 | 7 19 21 | 10 11 14 | 15 | 16 | 17 18",
    "ben": "1 2 | 3 4 5 | 9 20 10 | 6 8 12 13 11 | 7 19 21 | 14 | 15 16 | 17 18",
    "cy": "1 2 7 | 3 4 | 5 9 20 10 14 | 6 8 12 13 11 | 19 21 | 15 | 16 | 17 18",
}


def write_leave(project):
    """Group 1 straddles, 3 has a phrase and no frameset, 4 has no sense, and 14 is ungrouped."""
    partition = "1 2 3 4 5 | 6 7 8 9 10 | 11 12 13 leave_off#1 | "
    first, second, third, fourth = build_groups(project, "leave-v", partition, "final")
    first = first.replace(
        label="go away",
        criteria=(Criterion(kind="subcategorization", value="NP V NP[place]", separates=("2",)),),
        also=second.senses[:1],
    )
    examples = [{"text": MARKUP}]
    fourth = type(fourth)(
        id="4", label=MARKUP, note=MARKUP, examples=examples, translations={"fr": (MARKUP,)},
        criteria=(Criterion(kind="domain", value=MARKUP),),
    )  # fmt: skip
    write_final(
        project,
        "leave-v",
        "1",
        groups=(first, second, third, fourth),
        ungrouped=project.workspace.resources.wordnet.get_sense_keys("leave-v")[13:],
        retired=(Retired(id="7", label="bequeath", successors=("2",)),),
        credit="model-labelled",
    )
    roles = (RoleRow(propbank="Arg0", verbnet="Agent", framenet="Donor"),)
    links = (
        Link(group="1", resource="propbank", target="leave.01", source="derived"),
        Link(group="1", resource="propbank", target="leave.02", source="derived"),
        Link(group="2", resource="propbank", target="leave.02", status="accepted", roles=roles),
        Link(group="2", resource="verbnet", target="future_having-13.3", source="imported"),
        Link(group="2", resource="framenet", target="Giving", status="accepted"),
        Link(group="3", resource="framenet", target="Quitting", status="rejected"),
    )
    link_file = LinkFile(entry="leave-v", wordnet="3.0", links=links)
    project.workspace.save(Document(layout.get_link_file_path("leave-v"), link_file), link_file)


def write_knit(project):
    """Two passes whose adjusted Rand index is -0.5, and their adjudication, with no links."""
    write_pass(project, "knit-v", "ana", "1 2 | 3")
    write_pass(project, "knit-v", "ben", "1 | 2 3")
    adjudication = project.adjudication("knit", "cy")
    adjudication.finish(adjudication.take(adjudication.document.value, "ben", "2 is no craft"))


def write_develop(project, *groupers):
    for grouper in groupers:
        write_pass(project, "develop-v", grouper, DEVELOP[grouper])


def read_files(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in files}


def parse_page(path):
    return html.fromstring(path.read_text("utf-8"))


def get_text(element):
    return " ".join(" ".join(element.itertext()).split())


def get_class_texts(element, name):
    return [get_text(child) for child in element.find_class(name)]
