import random
from contextlib import suppress

import pytest

from lexgroup import validation
from lexgroup.util.errors import WorkflowError
from lexgroup.validation.documents import BLOCKING_CODES
from tests.lexicons import write_final

KEYS = [
    *"nnnn11223A0. xdilce#tamb[]+urrfsyvz/ow-jjjkp?",
    *["<enter>"] * 8,
    *["<escape>"] * 6,
    *("<tab>", "<shift+tab>", "<left>", "<right>", "<right>", "<down>", "<up>", "<home>", "<end>"),
]


@pytest.mark.parametrize("seed", [1])
@pytest.mark.parametrize("final", [False, True])
async def test_file_matches_screen_after_random_keys(project, editor, seed, final):
    write_final(project, "wash-v", "1 2 3 | 4 5 | 6 7 8 9 | 10 11 12 13")
    async with editor("wash", final=final) as ui:
        session = ui.screen.session
        original = session.grouping
        await ui.type(*random.Random(seed).choices(KEYS, k=250))
        document = (project.open_final if final else project.open_pass)("wash", "a")
        assert session.history.has_saved
        assert [(g.id, g.label, {*g.senses}) for g in document.value.groups] == [
            (session.ids[g.id], g.label, {*g.senses}) for g in session.grouping.groups
        ]
        codes = {finding.code for finding in validation.check_document(project.workspace, document)}
        assert not codes & {*BLOCKING_CODES, "unknown-separates"}
        with suppress(WorkflowError):
            while True:
                session.history.undo()
    assert (project.open_final if final else project.open_pass)(
        "wash", "a"
    ).value.groups == original.groups
