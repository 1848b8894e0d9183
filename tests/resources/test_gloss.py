import pytest

from lexgroup.resources.gloss import split_gloss


@pytest.mark.parametrize(
    ("gloss", "parts"),
    [
        ("go; leave  ", ["go; leave"]),
        ('go; "go now"; "went; left";  ', ["go", "go now", "went; left"]),
        ('go:"go now" "he went"', ["go", "go now", "he went"]),
        ('go; e.g., "go now;" "he went', ["go", "go now", "he went"]),
        ('go; he went"', ["go", "he went"]),
        ('go (as in, "be gone"); "go"- A. Poet', ['go (as in, "be gone")', "go - A. Poet"]),
        ('say; "Go," he said', ["say", '"Go," he said']),
        ('go; "go now"; (archaic)', ["go; (archaic)", "go now"]),
    ],
)
def test_gloss_splits_into_definition_and_examples(gloss, parts):
    definition, examples = split_gloss(gloss)
    assert [definition, *examples] == parts


def test_real_glosses_with_a_stray_or_missing_mark(resources):
    side, drop = map(resources.wordnet.get_sense, ["side%2:33:00::", "drop%2:32:00::"])
    assert side.definition == "take sides for or against"
    assert side.examples[1] == "I'm siding against the current candidate"
    assert drop.definition == "utter with seeming casualness"
    assert drop.examples == ("drop a hint", "drop names")
