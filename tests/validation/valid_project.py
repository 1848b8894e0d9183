"""A small, valid, hand-written project, and functions that edit its files."""

from lexgroup.project import Project
from tests.lexicons import create_test_project

A, B = "groupings/leave-v/a.toml", "groupings/leave-v/b.toml"
RULINGS, FINAL = "groupings/leave-v/rulings.toml", "groupings/leave-v/final.toml"
LINK_FILE, CONFIG = "mappings/leave-v.toml", "lexgroup.toml"

HEADER = 'format = 1\nentry = "leave-v"\nwordnet = "3.0"\n'
PASS_A = f"""{HEADER}grouper = "a"
status = "submitted"

[[group]]
id = "1"
label = "go away"
senses = [1, 5, 8]
criteria = [{{ kind = "entailment", value = "changes location", separates = ["2"] }}]

[[group]]
id = "2"
label = "let remain"
senses = [2, 3, 4, 6, 7, 9, 10, 11, 12, 13, 14]
criteria = [{{ kind = "argument-class", value = "object is concrete" }}]
"""
PASS_B = PASS_A.replace('"a"', '"b"').replace("5, 8]", "5]").replace("7, 9", "7, 8, 9")
LINK = '\n[[link]]\ngroup = "{}"\nresource = "{}"\ntarget = "{}"\n'
LINKS = HEADER + LINK.format(1, "propbank", "leave.01") + LINK.format(1, "framenet", "Departing")


def create_unadjudicated_project(directory):
    project = create_test_project(directory)
    write_file(project, A, PASS_A)
    write_file(project, B, PASS_B)
    return project


def create_adjudicated_project(directory):
    project = create_unadjudicated_project(directory)
    project.adjudicate("leave", "a", "Sense 8 is a departure too.", "c")
    write_file(project, LINK_FILE, LINKS)
    return project


def read_file(project, path):
    return (project.root / path).read_text(encoding="utf-8")


def write_file(project, path, text):
    (project.root / path).parent.mkdir(parents=True, exist_ok=True)
    (project.root / path).write_bytes(text if isinstance(text, bytes) else text.encode())


def replace_text(project, path, old, new):
    text = read_file(project, path)
    assert old in text
    write_file(project, path, text.replace(old, new, 1))


def append_text(project, path, text):
    write_file(project, path, read_file(project, path) + text)


def remove_file(project, path):
    (project.root / path).unlink()


def list_finding_codes(project, *paths, **options):
    return [finding.code for finding in Project(project.root).validate(paths, **options).findings]
