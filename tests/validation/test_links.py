import pytest

from tests.validation.valid_project import LINK_FILE, append_text, replace_text


def validate_role_row(project, row, fields=""):
    """Add `row` to the link to leave.01, and return each finding's severity and message."""
    replace_text(
        project, LINK_FILE, '"leave.01"\n', f'"leave.01"\n{fields}\nroles = [{{ {row} }}]\n'
    )
    return [(finding.severity, finding.message) for finding in project.validate().findings]


@pytest.mark.parametrize(
    ("row", "suggestion"),
    [
        ('propbank = "Agr0"', "Arg0"),
        ('propbank = "Arg0", verbnet = "Thme"', "Theme"),
        ('propbank = "Arg1", framenet = "Sorce"', "Source"),
    ],
)
def test_misspelt_role_fails_compile(project, run, row, suggestion):
    [(severity, message)] = validate_role_row(project, row)
    assert (severity, f"Did you mean {suggestion}" in message) == ("error", True)
    assert run("compile").exit_code == 1


@pytest.mark.parametrize(
    ("row", "fields", "severities"),
    [
        ('propbank = "Arg0", verbnet = "Theme", framenet = "Theme"', "", []),
        ('propbank = "ArgM-TMP", framenet = "Time"', "", []),
        ('propbank = "ARG0"', "", ["warning"]),
        ('propbank = "Arg9"', 'source = "imported"', ["warning"]),
        ('propbank = "Arg9"', 'source = "derived"\nstatus = "accepted"', ["warning"]),
        ('propbank = "Arg9"', 'source = "derived"', []),
        ('propbank = "Arg9"', 'status = "rejected"', []),
    ],
)
def test_role_rows_without_errors(project, row, fields, severities):
    assert [severity for severity, _ in validate_role_row(project, row, fields)] == severities


def test_role_row_stays_valid_after_its_frame_is_rejected(project):
    append_text(project, LINK_FILE, 'status = "rejected"')
    assert validate_role_row(project, 'propbank = "Arg1", framenet = "Source"') == []
