"""A small, valid, hand-written trial, and a case that violates each trial rule."""

from tests.validation.valid_project import HEADER, replace_text, write_file

SAMPLE, TAGS = "trials/leave-v/1/sample.toml", "trials/leave-v/1/ana.toml"


def add_trial(project):
    group = '[[group]]\nid = "1"\nsenses = [1, 5]\n'
    use = '[[use]]\nid = "s1"\ntext = "She left."\ntarget = [4, 8]\n'
    write_file(project, SAMPLE, HEADER + group + use)
    write_file(
        project, TAGS, f'{HEADER}annotator = "ana"\n[[use]]\nid = "s1"\ntags = ["leave-v.1", 2]\n'
    )


def add_invalid_trial(project, path, old, new):
    add_trial(project)
    replace_text(project, path, old, new)


TRIAL_CASES = [
    (code, (add_invalid_trial, path, old, new), path, excerpt)
    for code, path, old, new, excerpt in [
        ("unknown-tag", TAGS, "leave-v.1", "leave-v.9", "leave-v.9"),
        ("unknown-use", TAGS, "s1", "s2", "s2"),
        ("repeated-use", TAGS, "2]\n", '2]\n[[use]]\nid = "s1"\n', "s1"),
        ("misplaced-word", SAMPLE, "[4, 8]", "[4, 80]", "80"),
        ("wrong-annotator", TAGS, '"ana"', '"ben"', "ben"),
        ("wrong-trial-wordnet", TAGS, '"3.0"', '"9.9"', "9.9"),
    ]
]
