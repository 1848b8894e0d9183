import pytest
from rich.cells import cell_len

from lexgroup.cli.views.table import print_table

HEADER = ("Entry", "Senses", "Label")


@pytest.mark.parametrize("max_width", [None, 50])
def test_cells_are_not_parsed_as_markup(capsys, max_width):
    label = "[b]NP[/human] :tada: \x1b[2J" + " word" * 20
    print_table(HEADER, [("call-v", "28", label)], (1,), max_width)
    assert "[b]NP[/human] :tada: \\x1b[2J" in capsys.readouterr().out


@pytest.mark.parametrize("max_width", [10, 40, 80])
def test_wrapping_keeps_all_text(capsys, max_width):
    print_table(HEADER, [("pull_one's_weight-v", "1234", "見" * 60)], (1,), max_width)
    text = capsys.readouterr().out
    assert "pull_one's_weight-v    1234  見" in text
    assert text.count("見") == 60
    assert max(map(cell_len, text.splitlines())) <= max(max_width, 41)


def test_columns_align_by_display_width(capsys):
    print_table(HEADER, [("見る", "1", "a"), ("see-v", "24", "")], (1,))
    lines = capsys.readouterr().out.splitlines()
    assert lines == ["Entry  Senses  Label", "見る        1  a", "see-v      24"]


def test_long_table_has_one_line_per_row(capsys):
    print_table(HEADER, [("call-v", "28", "word " * 20)] * 1000, (1,), 40)
    assert len(capsys.readouterr().out.splitlines()) == 1001
