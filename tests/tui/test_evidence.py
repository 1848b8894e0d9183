import re

import pytest

from lexgroup.tui.editor.screen import EditorScreen
from lexgroup.tui.tagging.screen import TaggingScreen
from tests.lexicons import write_final
from tests.tui.driving import run_screen


async def test_row_example_contains_the_verb(project):
    async with run_screen(EditorScreen.from_entry(project, "melt", "a"), (120, 50)) as ui:
        view_model, reordered_count = ui.screen.view_model, 0
        for row in view_model.build_ungrouped_rows():
            examples = ui.screen.evidence.sense(row.key).examples
            if row.kind == "example" and "melt" in " ".join(examples):
                assert "melt" in view_model.render_row(row).plain
                reordered_count += "melt" not in examples[0]
        assert reordered_count


async def test_evidence_has_related_words_and_expands_to_all_sentences(project):
    async with run_screen(EditorScreen.from_entry(project, "open", "a"), (160, 50)) as ui:
        assert re.search(r"Antonyms +close", ui.text)
        assert "opener (noun)" in ui.text
        count = len(project.workspace.resources.semcor.uses(ui.screen.row.key))
        await ui.type("*")
        assert f"open#1 · {count} sentences" in ui.text


@pytest.mark.parametrize("group_count", [9, 12, 20, 35])
async def test_tagging_screen_shows_every_key_at_80_by_24(project, group_count):
    singletons = " | ".join(map(str, range(1, group_count)))
    write_final(project, "hold-v", f"{singletons} | {' '.join(map(str, range(group_count, 37)))}")
    project.sample("hold", size=2)
    async with run_screen(TaggingScreen(project, project.tagging("hold", "ana"))) as ui:
        for inputs in ("", "<end>", "m"):
            await ui.type(inputs)
            assert len(ui.screen.keys) == group_count + 2
            for tag in ui.screen.keys:
                assert ui.screen.render_tag_row(tag).plain[:10] in ui.text
