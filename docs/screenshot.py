"""Generate docs/editor.svg from the running editor: `python docs/screenshot.py`.

It groups part of *call* as in the starter lexicon, in a temporary project.
"""

import asyncio
import os
import re
import shutil
import tempfile
from pathlib import Path

from lexgroup.model import edits
from lexgroup.project import Project
from lexgroup.tui.app import LexgroupApp
from lexgroup.tui.editor.screen import EditorScreen
from lexgroup.util.files import get_bundled_path

SIZE = (156, 38)
FINISHED_GROUP_COUNT = 4
OUTPUT_PATH = Path(__file__).with_name("editor.svg")


def create_partial_project(directory: Path) -> Project:
    settings = get_bundled_path("lexgroup.toml")
    shutil.copy(settings, directory)
    project = Project(directory)
    final = Project(settings.parent).open_final("call", "ana").value
    document = project.open_pass("call", "ana")
    draft = document.value.replace(groups=final.groups, ungrouped=())
    for group in final.groups[FINISHED_GROUP_COUNT:]:
        draft = edits.delete_group(draft, group.id)
    for group in draft.groups:
        draft = edits.update_group(draft, group.id, also=())
    draft = edits.move(
        draft,
        [project.workspace.resources.wordnet.get_sense_keys("call-v")[6]],
        draft.groups[-1].id,
    )
    # The commonest sense has the most evidence to show.
    project.save_pass(document, edits.unplace(draft, final.groups[0].senses[:1]))
    return project


async def capture_screenshot(project: Project) -> str:
    app = LexgroupApp(EditorScreen.from_entry(project, "call", "ana"))
    async with app.run_test(size=SIZE) as pilot:
        await pilot.pause(0.5)
        return app.export_screenshot(title="lexgroup edit call")


def make_self_contained(svg: str) -> str:
    """Remove external fonts, which GitHub blocks, and the ids that differ between runs."""
    svg = re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code,", "Menlo, Consolas, DejaVu Sans Mono,")
    # Some viewers would drop the spaces that a run of text begins with.
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r"terminal-\d+", "terminal", svg)


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        os.environ["XDG_CONFIG_HOME"] = directory
        svg = asyncio.run(capture_screenshot(create_partial_project(Path(directory))))
    OUTPUT_PATH.write_text(make_self_contained(svg), encoding="utf-8")


if __name__ == "__main__":
    main()
